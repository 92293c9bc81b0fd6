"""Splits a text file into stat blocks, and finds the name of each."""

import re
from itertools import pairwise

from rules.characters.clean_pasted import strip_markup
from rules.characters.parse_traits import DOTS, QUOTED, check_length, in_quotes
from rules.characters.prose import is_heading
from rules.engine.refusal import Refusal
from rules.engine.text import fold
from rules.importing.draft import (
    ALIASES,
    ENTRY_LIMIT,
    EXTRAS,
    OWN,
    Draft,
    Known,
    assembled,
    check_count,
    own_field,
)

_LABEL = re.compile(
    rf"(?:^|[,;|] ?)({'|'.join([*ALIASES, *OWN])}) ?[:=] ?"
    r'("(?:[^"]|"")*"|\{.*|[^,;|]*)'
    # A note's words are matched only to be passed over.
    rf"|[:=] ?(?:{QUOTED})",
    re.IGNORECASE,
)
_PARTICULAR = re.compile(
    r"((?:apparent |real )?age|born|embraced?|height|weight|experience):? (\d[^,;|:]*)", re.I
)
_CHALLENGE = re.compile(r"([^:]+?),? CR [\d/]+")


def stat_blocks(text: str, stem: str, known: Known) -> list[Draft]:
    """A block starts at its `Name:` line; without one, its first line or the file names it."""
    if text.count("\n") > ENTRY_LIMIT:
        raise Refusal(f"That file has more than {ENTRY_LIMIT:,} lines, which is the limit.")
    blocks: list[tuple[int, dict[str, str], list[str]]] = []
    for line in (written := text.splitlines()):
        if not line.startswith(f'{EXTRAS.title()}: {{"'):
            check_length(line)
    plain = [strip_markup(line) for line in written]
    titles = _titles(plain)
    for number, line in enumerate(plain, 1):
        if not line:
            continue
        own = _own_fields(line)
        if not blocks or number in titles or ("name" in own and "name" in blocks[-1][1]):
            blocks.append((number, {}, []))
            check_count(len(blocks))
        _, fields, lines = blocks[-1]
        if "name" in own:
            # What stands above the name is the file's title.
            lines[:] = [above for above in lines if not _is_title(above)]
        fields |= own
        rest = _LABEL.sub(lambda found: "" if found[1] else found[0], line)
        lines += filter(None, [rest.strip(" ,;") if own else line])
    for _, fields, lines in blocks:
        if "name" not in fields:
            fields["name"] = _take_title(lines, known) or stem
        # An age is no rating, unless an export says that it was one.
        if EXTRAS not in fields:
            lines[:] = map(_particular_as_note, lines)
    return [assembled(f"From line {number}", fields, lines) for number, fields, lines in blocks]


def _own_fields(line: str) -> dict[str, str]:
    return {own_field(label): _unquoted(value) for label, value in _LABEL.findall(line) if label}


def _titles(lines: list[str]) -> set[int]:
    """Where blocks with no `Name:` start: a gap, a title, and the trait that opened the first."""
    if any("name" in _own_fields(line) for line in lines):
        return set()
    titles, title, opening = set(), 0, ""
    for number, (above, line) in enumerate(pairwise(["", *lines]), 1):
        if line and not above and not title and (_is_title(line) or _CHALLENGE.fullmatch(line)):
            title = number
        elif rated := re.match(rf"[^\d{DOTS}]+(?=[\d{DOTS}])", line):
            if title and fold(rated[0]) == opening:
                titles.add(title)
            title, opening = 0, opening or fold(rated[0])
    return titles


def _take_title(lines: list[str], known: Known) -> str:
    """The name over a block from a book. A line that says who they are becomes a note."""
    if lines and (rated := _CHALLENGE.fullmatch(lines[0])):
        return rated[1]
    if not lines or not _is_title(lines[0]):
        return ""
    title, below = lines.pop(0), lines[0] if len(lines) > 1 else ""
    names_a_trait = known.keys() & re.findall(r"[^\W\d]+", fold(below))
    if below and _is_title(below.partition(",")[0]) and not names_a_trait:
        lines[0] = f"Concept: {in_quotes(below)}"
    return title


def _particular_as_note(line: str) -> str:
    found = _PARTICULAR.fullmatch(line)
    is_alone = found and not re.search(r"[A-Za-z]{3} \d", found[2])
    return f"{found[1]}: {in_quotes(found[2])}" if found and is_alone else line


def _is_title(line: str) -> bool:
    return not is_heading(line) and not re.search(rf"[\d:={DOTS}]", line)


def _unquoted(value: str) -> str:
    return value[1:-1].replace('""', '"') if re.fullmatch('".*"', value) else value
