"""Weapons and armor, and who carries them."""

from dataclasses import dataclass
from typing import ClassVar

from msgspec import Struct

from rules.engine.character import Character
from rules.engine.documents import Part
from rules.engine.hooks import Question
from rules.engine.table import Table
from rules.engine.text import fold
from rules.wod.health.boxes import BASHING, LETHAL

WHOLE_BODY = 5


class Weapon(Struct, frozen=True, omit_defaults=True):
    name: str
    rating: int = 0
    type: str = LETHAL
    skill: str = "Weaponry"
    tags: tuple[str, ...] = ()
    """What its attacks and hits are: `firearm`, `automatic`, `blunt`, `bite`, `claws`."""
    again: int = 10
    piercing: int = 0
    source: str = ""
    """What its wounds come from, if that is not mundane: `silver`, `fire`, `magic`."""
    needs_hold: bool = False

    @property
    def is_ranged(self) -> bool:
        return self.skill in ("Firearms", "Athletics")

    @property
    def figures(self) -> str:
        """`4 lethal, 9-again`."""
        parts = [
            f"{self.rating} {self.type}",
            f"{self.again}-again" if self.again != 10 else "",
            f"piercing {self.piercing}" if self.piercing else "",
            "thrown" if self.skill == "Athletics" else "",
            self.source if self.source not in fold(self.name) else "",
            "needs a hold" if self.needs_hold else "",
        ]
        return ", ".join(filter(None, parts))


class Armor(Struct, frozen=True, omit_defaults=True):
    name: str
    general: int = 0
    ballistic: int = 0
    size: int = 3
    """From 1 for a helmet to 5 for the whole body."""
    bulletproof: bool = False
    defense: int = 0
    speed: int = 0

    @property
    def structure(self) -> int:
        return self.general + self.ballistic + self.size


class Gear(Part):
    KIND: ClassVar[str] = "wod-gear"
    PORTABLE: ClassVar[bool] = True

    weapons: list[Weapon] = []
    armor: Armor | None = None


@dataclass
class NaturalWeapons(Question[Weapon]):
    """What a character fights with unarmed. A later answer replaces one of the same name."""

    table: Table
    character: Character


def natural(
    name: str, rating: int = 0, kind: str = LETHAL, *, needs_hold: bool = False, source: str = ""
) -> Weapon:
    """Teeth or claws. Their name is a tag of their attacks."""
    return Weapon(name, rating, kind, "Brawl", (name,), source=source, needs_hold=needs_hold)


UNARMED = Weapon("unarmed", 0, BASHING, "Brawl", ("unarmed", "blunt"))


def carried(table: Table, character: Character) -> Gear:
    """To read only: a character who has nothing is given no document."""
    return table.get(Gear, character.id) or Gear()


def weapons_of(table: Table, character: Character) -> dict[str, Weapon]:
    """Everything that a character can attack with now, what they carry first."""
    own = {weapon.name: weapon for weapon in carried(table, character).weapons}
    born = {weapon.name: weapon for weapon in table.rules.ask(NaturalWeapons(table, character))}
    return own | {name: weapon for name, weapon in born.items() if name not in own}
