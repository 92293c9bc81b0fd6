"""Renown: the Gifts that it allows and grants, and a werewolf's standing among spirits."""

from collections.abc import Iterator
from typing import ClassVar

from rules.characters.privacy import say_about
from rules.characters.sheet import Section, SheetSections
from rules.characters.traits import dots
from rules.engine.character import Character
from rules.engine.documents import Part
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.text import code, listing
from rules.language.evaluate import Figure
from rules.language.vocabulary import Reading
from rules.wod.chronicle.buying import BuyingDot
from rules.wod.chronicle.prices import has_affinity
from rules.wod.werewolves.traits import MOONS, auspice_of, is_werewolf

RENOWN = Rule(
    "renown",
    "Renown",
    "A werewolf's primary Renown are those of their auspice and their tribe. They can learn no "
    "Gift above the higher of the two, and none from another auspice's moon. Each dot of Renown "
    "bought earns a free Gift of that level from an affinity list. Among spirits a werewolf has an "
    "honorary Rank of 2, and 1 more for every 8 dots of Renown, up to 5; that is unconfirmed.",
    ruleset="wod",
    book=True,
    rulings=("A sheet with no primary Renown on it sets no limit to Gifts.",),
)
_KINDS = ("Cunning", "Glory", "Honor", "Purity", "Wisdom")


class FreeGifts(Part):
    KIND: ClassVar[str] = "free-gifts"

    levels: list[int] = []


def _primary(table: Table, wolf: Character) -> int:
    own = (dots(table, wolf, kind) for kind in _KINDS if has_affinity(table, wolf, kind))
    return max(own, default=0)


HIGHEST_GIFT = Figure("Highest Gift", "primary Renown", "The highest level that can be learned.")
RANK = Figure("Honorary Rank", f"min(5, 2 + ({' + '.join(_KINDS)}) / 8)", "Among spirits.")
RENOWN.provides(
    HIGHEST_GIFT,
    RANK,
    Reading("primary Renown", "The higher of the auspice's and the tribe's.", _primary),
)


@RENOWN.on(BuyingDot)
def _limit_gifts(buying: BuyingDot) -> None:
    ctx, wolf, item = buying.ctx, buying.character, buying.item
    if item.sort != "Gift":
        return
    moons = {f"{moon.title()} Moon": auspice for auspice, moon in MOONS.items()}
    if auspice_of(wolf) and moons.get(item.family, auspice_of(wolf)) != auspice_of(wolf):
        ctx.limit(f"{item.family} Gifts are for the {moons[item.family]} alone.")
    if 0 < (most := HIGHEST_GIFT.of(ctx.table, wolf)) < buying.dot:
        ctx.limit(f"That Gift takes primary Renown {buying.dot}, and {wolf.name} has {most}.")


@RENOWN.on(BuyingDot)
def _free_gifts(buying: BuyingDot) -> None:
    ctx, wolf, item, dot = buying.ctx, buying.character, buying.item, buying.dot
    owed = ctx.table.one(FreeGifts, wolf.id).levels
    if item.sort == "Renown":
        owed.append(dot)
        earned = f"That earns a free affinity Gift of level {dot}: take it with "
        say_about(ctx, wolf, [earned, code("/xp buy"), "."], style="note")
    elif item.sort == "Gift" and dot in owed and has_affinity(ctx.table, wolf, item.family):
        owed.remove(dot)
        buying.price.add(-buying.price.total, "{} earned by Renown", RENOWN.id)


@RENOWN.adds(SheetSections)
def _on_the_sheet(sheet: SheetSections) -> Iterator[Section]:
    table, wolf = sheet.table, sheet.character
    if is_werewolf(wolf) and any(dots(table, wolf, kind) for kind in _KINDS):
        yield Section("Honorary Rank", str(RANK.of(table, wolf)))
    if (owed := table.get(FreeGifts, wolf.id)) and owed.levels:
        yield Section("Free Gifts", f"of level {listing(map(str, sorted(owed.levels)))}")
