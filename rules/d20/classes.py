"""Class levels: how they are typed, the BAB and saves that they give, and their daily uses."""

import re
from collections.abc import Iterator

from msgspec import Struct

from rules.characters.adjustments import ImpliedRating
from rules.characters.edit_sheet import SheetTyped
from rules.characters.traits import Stat, adds_to, dots
from rules.d20.health.healing import Slept
from rules.d20.health.hit_points import EDITION
from rules.d20.traits import SAVES, SHEETS, ability_terms, modifier_of
from rules.engine.character import Character
from rules.engine.data_files import read_data
from rules.engine.ledger import Term
from rules.engine.table import Table
from rules.language.data_rule import DataRule
from rules.language.pools import refill
from rules.model.periods import Period


class _Class(Struct):
    attack: int
    good: list[str]
    good_in_third_edition: list[str] = []


class _Book(Struct):
    races: list[str]
    classes: dict[str, _Class]


_BOOK = read_data(__file__, "classes.toml", _Book)
CLASS_TRAITS = {name.removesuffix(" level"): name for name in _BOOK.classes}
_TYPED = re.compile(
    r"(?:class: ?)?(?:(?:level|lvl) (?P<level>\d\d?) |(?P<nth>\d\d?)(?:st|nd|rd|th)[- ]level )?"
    rf"(?:(?P<race>{'|'.join(_BOOK.races)}) )?(?P<name>{'|'.join(CLASS_TRAITS)})"
    r"(?: (?P<last>\d\d?))?",
    re.IGNORECASE,
)


def _from_classes(table: Table, character: Character, name: str) -> int:
    """BAB, or a save before its ability."""
    total = 0
    for trait, known in _BOOK.classes.items():
        if level := character.traits.get(trait, 0):
            good = (EDITION.of(table) == "3.5" and known.good_in_third_edition) or known.good
            save = 2 + level // 2 if name in good else level // 3
            total += level * known.attack // 4 if name == "BAB" else save
    return total


def _has_grace(character: Character, name: str) -> bool:
    return name in SAVES and character.traits.get("Paladin", 0) >= 2


def _unless_written(asked: Stat) -> Iterator[Term]:
    table, character, name = asked.table, asked.character, asked.name
    if name not in character.traits and (base := _from_classes(table, character, name)):
        yield Term(base, name)
    if name not in character.traits and _has_grace(character, name):
        charisma = ability_terms(table, character, "Charisma")
        if sum(term.amount for term in charisma) > 0:
            yield from (Term(term.amount, "divine grace", veil=term.veil) for term in charisma)


for _name in ("BAB", *SAVES):
    adds_to(SHEETS, _name)(_unless_written)


@SHEETS.adds(ImpliedRating, order=-10)
def _implied(asked: ImpliedRating) -> Iterator[int]:
    """What `Fort +=1` starts from."""
    table, character, name = asked.table, asked.character, asked.name

    def own(ability: str) -> int:
        return modifier_of(dots(table, character, ability) or 10)

    if name in SAVES:
        grace = max(own("Charisma"), 0) * _has_grace(character, name)
        yield _from_classes(table, character, name) + own(SAVES[name]) + grace


@SHEETS.on(SheetTyped, order=5)
def _read_classes(typed: SheetTyped) -> None:
    typed.text = "; ".join(map(_as_traits, typed.phrases))


def _as_traits(phrase: str) -> str:
    """Of `human paladin 5`, `5th-level rogue` or `fighter 2/rogue 3`. Any other is left alone."""
    traits = []
    for part in phrase.split("/"):
        found = _TYPED.fullmatch(part.strip())
        if not found or not (level := found["level"] or found["nth"] or found["last"]):
            return phrase
        traits += [f"Race: {found['race'].lower()}"] if found["race"] else []
        traits.append(f"{found['name']} {level}")
    return "; ".join(traits)


@SHEETS.on(Slept)
def _regain_daily_uses(slept: Slept) -> None:
    """A night's rest brings back rage, smites and the like without the ST's moving the clock."""
    for data in slept.ctx.table.rules.provided(DataRule).values():
        if data.definition.refill == Period.NIGHT and data.is_from_book:
            refill(slept.ctx, slept.character, data.title)
