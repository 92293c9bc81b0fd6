"""What `/gear` asks of each game. Every slot writes the result itself."""

from dataclasses import dataclass

from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.hooks import Question, Slot
from rules.engine.table import Table

EQUIP: Slot[[Context, Character, str], None] = Slot("gear")
"""Gives a character an item, named or written out as it would be on a sheet."""

UNEQUIP: Slot[[Context, Character, str], None] = Slot("gear")

REPAIR: Slot[[Context, Character, str], None] = Slot("repairs")


@dataclass
class Carried(Question[str]):
    """The names of what a character carries."""

    table: Table
    character: Character


@dataclass
class Stocked(Question[tuple[str, str]]):
    """What can be had by name, each with its figures: `("knife", "1 lethal")`."""

    table: Table
