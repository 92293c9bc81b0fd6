"""Wound penalties, and the wounds that count toward them."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.cache import cached
from rules.engine.character import Character
from rules.engine.hooks import CharacterQuestion
from rules.engine.ledger import Term
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.language.evaluate import Figure
from rules.language.vocabulary import Reading
from rules.wod.health.boxes import Box
from rules.wod.health.track import wounds
from rules.wod.pools.pool import Pool

PAIN = Rule(
    "pain",
    "Wound penalties",
    "A wound in the third box from the end costs 1 die on every roll, in the second 2, and in the "
    "last 3. Defense and rolls to resist never suffer.",
    ruleset="wod",
    book=True,
)


@dataclass
class WoundIsPainless(CharacterQuestion[bool]):
    """Whether a marked box counts as open, as far as wound penalties go."""

    box: Box


def _felt(table: Table, character: Character) -> int:
    boxes = wounds(table, character)
    return sum(not any(table.rules.ask(WoundIsPainless(table, character, box))) for box in boxes)


PAINFUL = Figure(
    "Painful wounds",
    "felt wounds",
    "The wounds that count toward penalties.",
    sees_tags=True,
    sees_target=True,
)
PENALTY = Figure(
    "Wound penalty",
    "max(0, Painful wounds + 3 - Health)",
    "The dice that a character with painful wounds loses, except on rolls to resist.",
    sees_tags=True,
    sees_target=True,
)
PAIN.provides(
    PAINFUL, PENALTY, Reading("felt wounds", "Wounds, less those that dead flesh ignores.", _felt)
)


@cached
def wound_penalty(table: Table, character: Character) -> int:
    """The dice that wounds add to a roll: none, or fewer."""
    if not wounds(table, character) or PAINFUL.of(table, character) <= 0:
        return 0
    return -max(0, PENALTY.of(table, character))


@PAIN.adds(Pool, order=10)
def _fewer_dice(pool: Pool) -> Iterator[Term]:
    table, roller = pool.table, pool.character
    if roller is None or pool.tags.has("resistance"):
        return
    if PENALTY.is_changed(table) and wounds(table, roller) and PAINFUL.of(table, roller) > 0:
        # A rule may change it for some rolls alone.
        yield Term(-max(0, PENALTY.of(table, roller, pool.facts, pool.tags, pool.target)), "wounds")
    else:
        yield Term(wound_penalty(table, roller), "wounds")
