"""Reads spell slots as players type them: `1st level slots 4`, `Spells per day 4/3/2`."""

import re

from rules.characters.edit_sheet import SheetTyped
from rules.d20.spells.casting import CASTING, SLOTS
from rules.engine.refusal import Refusal
from rules.engine.text import code, quoted

_COUNT = r"\d\d?(?: ?\+ ?\d)?"
"""A cleric writes the domain's slot apart: `3+1`."""
_ONE_LEVEL = re.compile(
    r"(?:(\d)(?:st|nd|rd|th)?[- ]level|level (\d)) (?:spell slots|slots|spells)[: ]+"
    rf"({_COUNT}(?:/\d\d?)?)",
    re.IGNORECASE,
)
_ALL_LEVELS = re.compile(
    rf"(?:spells (?:per|a) day|spells/day|(?:spell )?slots)[: ]+({_COUNT}(?:/{_COUNT}){{0,9}})",
    re.IGNORECASE,
)
_LAGS = {"Cleric level": 0, "Druid": 0, "Wizard": 0, "Sorcerer": 1}
"""By how many levels a class is late in reaching each level of spells."""


@CASTING.on(SheetTyped, order=15)
def _read_slots(typed: SheetTyped) -> None:
    phrases = typed.phrases
    for at, phrase in enumerate(phrases):
        if one := _ONE_LEVEL.fullmatch(phrase):
            points = "/".join(str(_added_up(part)) for part in one[3].split("/"))
            phrases[at] = f"{SLOTS[int(one[1] or one[2])]} {points}"
        elif every := _ALL_LEVELS.fullmatch(phrase):
            counts = [_added_up(part) for part in every[1].split("/")]
            levels = enumerate(counts, _lowest_level(typed, phrase, len(counts)))
            phrases[at] = "; ".join(f"{SLOTS[level]} {size}/{size}" for level, size in levels)
    typed.text = "; ".join(phrases)


def _added_up(count: str) -> int:
    return sum(map(int, count.split("+")))


def _lowest_level(typed: SheetTyped, phrase: str, listed: int) -> int:
    """A list may start at level 0 or at 1. The highest level that the class has tells which."""
    for name, lag in _LAGS.items():
        written = re.search(rf"(?i)\b{name.split()[0]}(?: level)? (\d\d?)\b", typed.text)
        if level := int(written[1]) if written else typed.character.traits.get(name, 0):
            highest = max(1, min((level + 1 - lag) // 2, max(SLOTS)))
            if listed - highest in (0, 1):
                return highest + 1 - listed
    raise Refusal(
        f"I cannot tell at which level {quoted(phrase)} starts. Name each, as in ",
        code("1st level slots 4, 2nd level slots 3"),
        ".",
    )
