"""Strips Markdown, PDF line breaks and column layout from a pasted stat block."""

import re
from collections.abc import Iterator, Mapping

from rules.characters.parse_traits import DOTS, in_quotes, is_rating
from rules.characters.prose import LABELED, is_heading, is_paragraph
from rules.characters.rejoin_lines import rejoin_lines, rejoin_words
from rules.characters.traits import Trait
from rules.engine.text import fold, tidy

_MARKUP = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"^```\w*$|`|^(?:#{1,6}|-#|>+|\d{1,2}[.)]) |^[-=_*~|:+ ]{3,}$", ""),
        (r"(?<![\w*])(\*{1,3}|_{1,3})([^\W\d_][^*_]{0,80})(?<! )\1(?!\w)", r"\2"),
        (r"(\*\*|__)([+-]?\d+%?)\1", r"\2"),
        (r"(?<=[^\W\d_]) ?(?:[._…]{2,}|…| -) ?(?=[ \d])(?<!-(?=\d))", " "),
        (r"\[ ?([+-]?\d+%?) ?\]", r"\1"),
        (r"(?<=\)) (?=[A-Za-z][A-Za-z ]{0,30}:)", ", "),
        (rf"\(([{DOTS}]{{1,10}})\)", r"\1"),
        (r"(?<=[^\W\d])\), \((?=[^\W\d])", ", "),
        (r"(?<=\d) of (?=\d)", "/"),
    ]
]
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_BEFORE_LABEL = re.compile(
    r"(?<=[\d%)]) (?=[A-Z][A-Z' -]{3,40}: [^\W\d])|(?<=[\w%)]\.) (?=[A-Z][A-Za-z' -]{2,40}: )"
    r"| (?=(?:Mental|Physical|Social) (?:Attributes|Skills):)"
)
_BULLET = re.compile(r"\b(([A-Za-z]{1,20}): [^\d:•·]{1,60}) [•·] (?=([A-Za-z]{1,20}):|[A-Za-z])")


def clean_pasted(text: str, known: Mapping[str, Trait]) -> str:
    """The same sheet with no markup, and each name on one line with its rating."""
    text = rejoin_words("\n".join(filter(None, map(strip_markup, text.splitlines()))), known)
    lines = [part for line in text.splitlines() for part in _split_at_labels(line, known) if part]
    lines = rejoin_lines(_pair_columns(lines, known), known)
    return "\n".join(_labeled(line, known) for line in lines)


def strip_markup(line: str) -> str:
    # A soft hyphen shows only at the end of a line.
    line = re.sub("\xad$", "-", line.rstrip()).translate(_LIGATURES)
    # What is in quotes is somebody's own words.
    line, quote, words = tidy(line).partition('"')
    for markup, replacement in _MARKUP:
        line = markup.sub(replacement, line)
    if line.startswith("|"):
        line = re.sub(r" ?\| ?(?=\W{0,9}\d|[•●○])", " ", line.strip("| "))
    return (line + quote + words).strip()


def _pair_columns(lines: list[str], known: Mapping[str, Trait]) -> Iterator[str]:
    """A row of names over a row of ratings."""
    taken = False
    for line, below in zip(lines, [*lines[1:], ""], strict=False):
        names, ratings = re.findall(r"[^\s|]+", line), re.findall(r"\S+(?: \([^()]*\))?", below)
        if taken:
            taken = False
        elif (
            len(names) == len(ratings) > 1
            and all(fold(name) in known for name in names)
            and all(map(is_rating, ratings))
        ):
            taken = True
            yield ", ".join(map(" ".join, zip(names, ratings, strict=True)))
        else:
            yield line


def _split_at_labels(line: str, known: Mapping[str, Trait]) -> list[str]:
    """Put back the breaks before labels, which a paste into one line or a bullet stands for."""

    def is_worded(label: str) -> bool:
        return fold(label) in known and known[fold(label)].role == "word"

    def parted(found: re.Match[str]) -> str:
        is_bullet = not is_heading(found[2]) and (is_worded(found[2]) or is_worded(found[3] or ""))
        return f"{found[1]}\n" if is_bullet else found[0]

    line, quote, words = line.partition('"')
    line = _BULLET.sub(parted, _BEFORE_LABEL.sub("\n", line))
    return (line + quote + words).split("\n")


def _labeled(line: str, known: Mapping[str, Trait]) -> str:
    """A heading gets its colon, and a paragraph its quotes, so that its commas part nothing."""
    if re.fullmatch(r"[^\d:,;]+", line) and is_heading(line) and fold(line) not in known:
        return line if line.endswith(tuple(DOTS)) else f"{line}:"
    if is_paragraph(line, known) and (found := LABELED.fullmatch(line)):
        return f"{found[1]}: {in_quotes(found[2].strip())}"
    return line
