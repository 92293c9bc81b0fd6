"""Reading traits as people type or paste them: `Str 3, dex=2; Brawl ••• (Claws), Armor 2/3`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.refusal import Refusal
from rules.engine.text import quoted, tidy

TEXT_LIMIT = 6000

_FULL_DOTS = "•●⬤∙·*⚫◉"
_EMPTY_DOTS = "○◦◯⚪"
_PHRASE = re.compile(r"(?:\([^()\n]*\)|[^,;|\n\r])+")
_RATED = re.compile(
    rf"""(?<![^\W\d_]) (?=[^\W\d_]) (?P<name>[^\d(){_FULL_DOTS}{_EMPTY_DOTS}=]{{1,200}}?)
    \s* (?:\((?P<before>[^()]*)\))? [\s:=]*
    (?: (?P<number>[+-]?\d{{1,9}}) (?!\d|\.\d|d\d) \s*%? (?:\s*/\s*(?P<second>\d{{1,9}}))?
      | (?P<dots>(?:[{_FULL_DOTS}{_EMPTY_DOTS}]\ ?)+) )
    (?:\s*\((?P<after>[^()]*)\))? [\s.]*""",
    re.VERBOSE,
)


@dataclass
class Entry:
    """One thing on a sheet. `Armor 2/3` has a `second` number; `Clan: Daeva` has none at all."""

    name: str
    number: int | None = None
    second: int | None = None
    brackets: tuple[str, ...] = ()


def entries(text: str) -> Iterator[Entry]:
    if len(text) > TEXT_LIMIT:
        raise Refusal(f"That sheet has {len(text):,} characters; the limit is {TEXT_LIMIT:,}.")
    for found in _PHRASE.finditer(text):
        # A leading dot or dash is a list's bullet, not a rating.
        yield from _phrase(tidy(found[0]).lstrip(f"-{_FULL_DOTS} "))


def _phrase(phrase: str) -> Iterator[Entry]:
    position = 0
    while found := _RATED.match(phrase, position):
        position = found.end()
        dots = found["dots"]
        yield Entry(
            found["name"].strip(" :."),
            sum(dot in _FULL_DOTS for dot in dots) if dots else int(found["number"]),
            int(found["second"]) if found["second"] else None,
            _listed(f"{found['before'] or ''},{found['after'] or ''}"),
        )
    rest = phrase[position:].strip(" .")
    if rest and not rest[0].isalpha():
        raise Refusal(f"I cannot read {quoted(phrase)}. Write a name, then a rating: Brawl 3.")
    # What ends in a colon is a heading, such as "Skills:".
    if rest and not rest.endswith(":"):
        bracketed = re.fullmatch(r"([^()]*)\(([^()]*)\)", rest)
        yield (
            Entry(bracketed[1].strip(), brackets=_listed(bracketed[2]))
            if bracketed
            else Entry(rest)
        )


def _listed(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split("[,;]", text))))
