"""Mends the words and lines that a PDF's columns broke."""

import re
from collections.abc import Iterable, Mapping

from rules.characters.parse_traits import DOTS, is_rating
from rules.characters.prose import LABELED, is_heading, is_paragraph, is_sentence
from rules.characters.traits import Trait
from rules.engine.text import fold

_HYPHENATED = re.compile(r"\b([^\W\d_]{2,30})-([ \n])(?!(?:and|or|to)\b)([^\W\d_]{2,30})")
_KEEP_HYPHEN = frozenset({"flat", "half", "low", "mind", "non", "off", "one", "self", "two"})
_RUNS_ON = re.compile(r"\b(?:an|and|at|by|damage|for|from|in|of|or|plus|the|to|with)$")
_FIGURE = re.compile(r"\d*[dD]\d|\d+%?\.(?: |$)|\d+%,")
_TAIL = 300
"""How much of the end of a joined line is looked at, so that a long one costs no more."""


def rejoin_words(text: str, known: Mapping[str, Trait]) -> str:
    """`Fire- arms` is Firearms, whether its line break was kept or became a space."""
    words = {word for name in known for word in name.split()} if "-" in text else set()

    def mended(found: re.Match[str]) -> str:
        head, gap, tail = found.groups()
        line = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
        if line.count('"') % 2:
            return found[0]
        if fold(f"{head}-{tail}") in words:
            return f"{head}-{tail}"
        if fold(head + tail) in words:
            return head + tail
        # In `Virtue- hope` the hyphen stands for a colon.
        if fold(head) in known or (gap == " " and not tail.islower()):
            return found[0]
        is_compound = fold(head) in _KEEP_HYPHEN or head[-1].islower() != tail[0].islower()
        return f"{head}-{tail}" if is_compound else head + tail

    return _HYPHENATED.sub(mended, text)


def rejoin_lines(lines: Iterable[str], known: Mapping[str, Trait]) -> list[str]:
    joined: list[str] = []
    in_paragraph = False
    for line in lines:
        if (
            joined
            and not joined[-1].endswith('"')
            and (
                _continues_paragraph(joined[-1], line, known)
                if in_paragraph
                else _is_broken_entry(joined[-1], line, known)
                or _is_wrapped(joined[-1], line, known)
            )
        ):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
            in_paragraph = False
        in_paragraph = in_paragraph or is_paragraph(joined[-1][:_TAIL], known)
    return joined


def _continues_paragraph(above: str, line: str, known: Mapping[str, Trait]) -> bool:
    if (LABELED.match(line) and not line[0].islower()) or is_heading(line):
        return False
    if is_sentence(line) or _RUNS_ON.search(above[-20:]):
        return True
    is_open = not above.endswith(tuple(".!?”"))
    ends_it = line.endswith((".", "!", "?")) and not _opens_with_trait(line, known)
    return is_open and (ends_it or _is_mostly_words(line))


def _is_broken_entry(above: str, line: str, known: Mapping[str, Trait]) -> bool:
    """Whether a line was broken inside brackets, inside a name, or before a rating."""
    last = _last_phrase(above)
    joined = fold(f"{last} {line.split()[0]}")
    is_figure = is_rating(re.split("[,;]", line)[0]) or _FIGURE.match(line)
    return bool(
        (above.count("(") > above.count(")") and ")" in line)
        or line.startswith("(")
        or (is_figure and not last.endswith((*DOTS, *"0123456789%")))
        or joined in known
        or joined in ("armor piercing", "armour piercing")
    )


def _is_wrapped(above: str, line: str, known: Mapping[str, Trait]) -> bool:
    """Whether a line ran out of room among words: `…packed mud and`, `…Haven 2, Striking`."""
    if not above[-1].isalpha() or LABELED.match(line) or _opens_with_trait(line, known):
        return False
    if _RUNS_ON.search(above[-20:]) and line[0].islower():
        return True
    label = LABELED.match(above)
    if label is None or not re.search(r"\d", above):
        return False
    if line[0].islower() and (line.endswith(".") or _is_mostly_words(line)):
        return True
    is_list = is_heading(label[1]) and not re.match("gear|equipment|weapon", fold(label[1]))
    is_half_a_name = re.fullmatch(r"[A-Z][^\d()]*", _last_phrase(above))
    return bool(is_list and is_half_a_name and re.match(rf"[^,;]*[\d{DOTS}]", line))


def _is_mostly_words(line: str) -> bool:
    """More small words than a list of traits or items has for its commas."""
    words = sum(word.islower() for word in re.sub(r"\([^()]*\)", "", line).split())
    return words > 2 + line.count(",") + len(re.findall(rf"\d+|[{DOTS}]+", line))


def _last_phrase(line: str) -> str:
    return re.split("[,;:|]", line[-_TAIL:].removesuffix(":"))[-1].strip()


def _opens_with_trait(line: str, known: Mapping[str, Trait]) -> bool:
    return fold(re.split(rf"[\d(:=+{DOTS}]", line[:_TAIL])[0]) in known
