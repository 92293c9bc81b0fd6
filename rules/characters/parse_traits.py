"""Parses traits as people type or paste them: `Str 3, dex=2; Brawl ••• (Claws)`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rules.engine.refusal import Refusal
from rules.engine.text import quoted, split_list, tidy

TEXT_LIMIT = 12_000

_FULL_DOTS = "•●⬤∙·*⚫◉■★"
_EMPTY_DOTS = "○◦◯⚪□☐☆"
DOTS = _FULL_DOTS + _EMPTY_DOTS

QUOTED = r'"(?:[^"\n]|"")*"|“[^“”\n]*”'
_PIECE = re.compile(rf".{{1,{TEXT_LIMIT}}}(?:\n|\Z)|[^\n]+", re.DOTALL)
_NOTE_WORDS = re.compile(rf"(?<=[:=])( ?(?:{QUOTED}))")
_PHRASE = re.compile(rf"(?:[:=] *(?:{QUOTED})|\([^()\n]*\)|[^,;|\n\r])+")
_WORDS = re.compile(rf"(?P<label>[^:=]+?) ?[:=] ?(?P<words>{QUOTED})\.?")
_RATING = re.compile(
    rf"(?:[+-]?\d{{1,9}}(?:\.0+)? ?%?(?: ?(?:/|of) ?\d{{1,9}})?|[{DOTS}][{DOTS} ]*)"
    r" ?(?:\([^()]*\))?"
)
_RATED = re.compile(
    rf"""(?<![^\W\d_]) (?=[^\W\d_]) (?P<name>[^\d(){DOTS}=]{{1,200}}?)
    \s* (?:\((?P<before>[^()]*)\))? [\s:=]{{0,8}}
    (?: (?P<number>(?:[+-]=?)?\d{{1,9}}) (?:\.0+)? (?!\d|\.\d|d\d) \s*%?
        (?:\s*/\s*(?P<second>\d{{1,9}}))? (?:\ ?(?:ft|feet|yards|dots?)\b)?
      | (?P<dots>(?:[{DOTS}]\ ?)+ (?:[oO]+\b)?) )
    (?:\s*\((?P<after>[^()]*)\))? [\s.·•/&]* (?:and\ )?""",
    re.VERBOSE,
)
_NUMBER_FIRST = re.compile(r"(\d{1,3}%?) (?:dots? (?:in |of )?)?([^\W\d_][^\d:=]*)")
_BRACKETED_NUMBER = re.compile(r"([^\d()]+)\(([+-]?\d{1,9}%?)\)")


@dataclass
class Entry:
    """One thing on a sheet. `Armor 2/3` has a `second` number; `Clan: Daeva` has none at all."""

    name: str
    number: int | None = None
    second: int | None = None
    brackets: tuple[str, ...] = ()
    is_quoted: bool = False
    """It is `Label: "words"`, and its name holds both, to be taken as they are."""
    is_signed: bool = False
    adjusts: bool = False
    """The number is added to what the sheet has. `+=2` always is; `+2` is in an edit."""
    stops_at_bounds: bool = False
    """It is `+=2`, as rolled dice become. To refuse those would grant a second roll."""

    def applied_to(self, old: int, least: int, most: int) -> int:
        """The rating that this entry asks for."""
        assert self.number is not None
        if not self.adjusts:
            return self.number
        if not self.stops_at_bounds:
            return old + self.number
        return max(min(old, least), min(old + self.number, max(old, most)))


def check_length(text: str) -> None:
    if len(text) > TEXT_LIMIT:
        raise Refusal(f"That sheet has {len(text):,} characters; the limit is {TEXT_LIMIT:,}.")


def pieces(text: str) -> list[str]:
    """A longer sheet, such as an export, in runs of whole lines that could each be typed."""
    return _PIECE.findall(text)


def outside_quotes(rewrite: Callable[[str], str], text: str) -> str:
    """Rewrite all but the words of notes, which are somebody's own."""
    parts = _NOTE_WORDS.split(text)
    parts[::2] = map(rewrite, parts[::2])
    return "".join(parts)


def is_rating(text: str) -> bool:
    """`3`, `50%`, `4/5`, `••• (Claws)`."""
    return bool(_RATING.fullmatch(tidy(text)))


def in_quotes(words: str) -> str:
    return '"{}"'.format(words.replace('"', '""'))


def entries(text: str) -> Iterator[Entry]:
    for found in _PHRASE.finditer(text):
        # A leading dot or dash is a list's bullet, not a rating.
        phrase = tidy(found[0]).lstrip(f"-+{DOTS} ").removeprefix("and ")
        if quote := _WORDS.fullmatch(phrase):
            words = quote["words"][1:-1].replace('""', '"')
            yield Entry(f"{quote['label']}: {words}", is_quoted=True)
        elif turned := _NUMBER_FIRST.fullmatch(phrase):
            yield from _phrase(f"{turned[2]} {turned[1]}")
        elif bracketed := _BRACKETED_NUMBER.fullmatch(phrase):
            yield from _phrase(f"{bracketed[1]} {bracketed[2]}")
        else:
            yield from _phrase(phrase)


def _phrase(phrase: str) -> Iterator[Entry]:
    position = 0
    while found := _RATED.match(phrase, position):
        position = found.end()
        dots = found["dots"]
        is_relative = not dots and "=" in found["number"]
        yield Entry(
            found["name"].strip(" :."),
            sum(dot in _FULL_DOTS for dot in dots)
            if dots
            else int(found["number"].replace("=", "")),
            int(found["second"]) if found["second"] else None,
            _listed(f"{found['before'] or ''},{found['after'] or ''}"),
            is_signed=not dots and found["number"][0] in "+-",
            adjusts=is_relative,
            stops_at_bounds=is_relative,
        )
    rest = phrase[position:].strip(" .")
    if rest and not rest[0].isalpha():
        raise Refusal(f"I cannot read {quoted(phrase)}. Write a name, then its rating.")
    # What ends in a colon is a heading, such as "Skills:".
    if rest and not rest.endswith(":"):
        bracketed = re.fullmatch(r"([^()]*)\(([^()]*)\)", rest)
        yield (
            Entry(bracketed[1].strip(), brackets=_listed(bracketed[2]))
            if bracketed
            else Entry(rest)
        )


def _listed(text: str) -> tuple[str, ...]:
    return tuple(split_list(text))
