"""Signed numbers and dice in a typed sheet: `SAN +1`, `Search +1d4`, `Fort +=1`."""

import re
from dataclasses import dataclass

from msgspec.structs import replace

from rules.characters.parse_traits import Entry
from rules.characters.traits import Trait, custom_traits, dots, rating, spellings
from rules.engine.chance import AverageChance
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.hooks import CharacterQuestion
from rules.engine.names import nearest, unknown
from rules.engine.refusal import within
from rules.engine.table import Table
from rules.engine.text import fold, signed

MOST_DICE = 100
MOST_SIDES = 1000

_AMOUNT = (
    r"(?P<sign>[+-])=? ?"
    r"(?:(?P<count>\d{0,9})[dD](?P<sides>\d{1,9})(?P<plus> ?[+-] ?\d{1,6})?|(?P<flat>\d{1,9}))"
)
_LAST_AMOUNT = re.compile(rf"{_AMOUNT}$")
_NAME = r"[^\W\d_][^\d,;|\n+=:\"]{0,60}?"
# One in quotes is matched only to be passed over.
_ADJUSTMENT = re.compile(
    rf'"[^"\n]*+"|“[^“”\n]*+”|(?<![^,;|\n\d%])(?P<name> ?{_NAME})[ :]{{0,3}}{_AMOUNT}'
    r"(?=[%.]? ?(?:[,;|\n]|$)| [^\W\d_][^\d,;|\n]{0,60}[+-])"
)
_SIGNED_IN_BLOCKS = "Initiative"


@dataclass
class ImpliedRating(CharacterQuestion[int]):
    """What a trait that the sheet leaves out would say if it were written down."""

    name: str


def written_rating(table: Table, character: Character, name: str) -> int:
    """What an adjustment starts from: the sheet's figure, or the one that stands in for it."""
    if name in character.traits:
        return character.traits[name]
    for implied in table.rules.ask(ImpliedRating(table, character, name)):
        return implied
    # A rule may add to a trait only while it is unwritten, as Dexterity does to AC.
    usual = dots(table, character, name)
    written = replace(character, traits=character.traits | {name: usual})
    return usual + rating(table, character, name) - rating(table, written, name)


def mark_adjustments(
    table: Table, character: Character, typed: list[Entry], remarks: list[str]
) -> None:
    """In an edit, a signed number adjusts, unless sheets write that trait with its sign."""
    known = _traits(table, character)
    has_bonuses = any(trait.is_bonus for trait in known.values())
    is_block = not all(entry.is_signed for entry in typed)
    stated = []
    for entry in typed:
        if not entry.is_signed or entry.adjusts or entry.second is not None:
            continue
        meant = _meant(known, entry.name)
        is_custom = not meant or fold(meant[0].name) not in spellings(table.rules)
        if has_bonuses if is_custom else all(trait.is_bonus for trait in meant):
            stated.append(entry)
        elif not (is_block and meant and meant[0].name == _SIGNED_IN_BLOCKS):
            entry.adjusts = True
    if stated and not is_block:
        name, number = stated[0].name, stated[0].number or 0
        relative = f"{'-' if number < 0 else '+'}={abs(number)}"
        remarks.append(
            f"{name} {signed(number)} is read as the whole bonus. To adjust it: {name} {relative}."
        )


def roll_adjustments(ctx: Context, character: Character, text: str, remarks: list[str]) -> str:
    """`Search +1d4` becomes `Search +=3`, before a game can take it for a weapon."""
    known = _traits(ctx.table, character)
    numeric = [trait.name for trait in known.values() if trait.role != "word"]

    def rewritten(found: re.Match[str]) -> str:
        name = (found["name"] or "").strip()
        if not name or (found["flat"] and " " not in found[0][found.end("sign") - found.start() :]):
            return found[0]
        meant = _meant(known, name) or _meant(known, name.partition("(")[0])
        if meant and any(trait.role != "word" for trait in meant):
            return f"{found['name']} {_amount(ctx, name, found, remarks)}"
        if not meant and found["sides"] and nearest(name, numeric):
            raise unknown(name, numeric, "trait")
        return found[0]

    return _ADJUSTMENT.sub(rewritten, text)


def roll_last_amount(ctx: Context, phrase: str, remarks: list[str]) -> str:
    """The same for something that is no trait, and that a game reads itself: `Ellen -1d4`."""
    found = _LAST_AMOUNT.search(phrase)
    if found is None or found["flat"]:
        return phrase
    name = phrase[: found.start()].strip()
    return f"{name} {_amount(ctx, name, found, remarks)}"


def _amount(ctx: Context, name: str, found: re.Match[str], remarks: list[str]) -> str:
    sign = found["sign"]
    if found["flat"]:
        return f"{sign}{'=' * (f'{sign}=' in found[0])}{found['flat']}"
    count = within("The number of dice", int(found["count"] or 1), 1, MOST_DICE)
    sides = within("A die's sides", int(found["sides"]), 1, MOST_SIDES)
    plus = int((found["plus"] or "0").replace(" ", ""))
    # An ST who is asked to approve an edit has to see all of it, so its preview draws no dice.
    chance = AverageChance() if ctx.is_rehearsal else ctx.chance
    faces = [chance.die(sides) for _ in range(count)]
    # The sign covers the whole roll: `-1d4+1` loses from 2 to 5.
    total = max(0, sum(faces) + plus)
    dice, extra = f"{count}d{sides}", f" {signed(plus)}" if plus else ""
    remarks.append(
        f"{name}: {dice}{extra} is rolled on approval, and this is only its average."
        if ctx.is_rehearsal
        else f"{name}: {dice} ({', '.join(map(str, faces))}){extra} = {total}"
    )
    return f"{sign}={total}"


def _traits(table: Table, character: Character) -> dict[str, Trait]:
    own = {fold(trait.name): trait for trait in custom_traits(table, character)}
    return spellings(table.rules) | own


def _meant(known: dict[str, Trait], name: str) -> list[Trait]:
    """The trait of that name, or else those that it begins."""
    typed = fold(name)
    if typed in known:
        return [known[typed]]
    return [trait for spelling, trait in known.items() if spelling.startswith(typed)]
