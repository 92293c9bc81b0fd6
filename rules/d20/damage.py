"""Parses and rolls d20 damage: dice and a flat bonus, which criticals treat separately."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from rules.dice import expression
from rules.dice.evaluate import roll_expression
from rules.dice.expression import Chain, Dice, Expression, Number
from rules.engine.chance import Chance
from rules.engine.ledger import Term
from rules.engine.refusal import Refusal
from rules.engine.text import MINUS, quoted

PHYSICAL = ("slashing", "piercing", "bludgeoning")
ENERGY = ("fire", "cold", "acid", "electricity", "sonic", "force", "positive", "negative")
MAGIC = "magic"
NONLETHAL = "nonlethal"

DICE = r"\d{0,3}d\d{1,3}(?!\d)"
"""A pattern for one throw."""

MOST = 999
"""The most that one damage roll can be written to do."""


@dataclass(frozen=True)
class Damage:
    dice: tuple[Dice, ...] = ()
    flat: int = 0

    @property
    def dice_maximum(self) -> int:
        return sum(dice.count * dice.sides for dice in self.dice)

    @property
    def maximum(self) -> int:
        return self.dice_maximum + self.flat

    @property
    def average(self) -> float:
        return sum(dice.count * (dice.sides + 1) / 2 for dice in self.dice) + self.flat

    @property
    def dice_only(self) -> "Damage":
        return Damage(self.dice)

    def throw(self, chance: Chance) -> int:
        return sum(roll_expression(dice, chance).total for dice in self.dice) + self.flat

    def terms(self, chance: Chance) -> list[Term]:
        """`5 on 1d8` and `3`."""
        thrown = [Term(self.dice_only.throw(chance), f"{{}} on {self.dice_only}")]
        return [term for term in [*thrown, Term(self.flat)] if term.amount]

    def __str__(self) -> str:
        dice = "+".join(map(str, self.dice))
        return f"{dice}{self.flat:+}" if dice and self.flat else dice or str(self.flat)


@lru_cache(maxsize=1024)
def read_damage(text: str) -> Damage:
    dice, flat = [], 0
    for sign, part in _parts(expression.parse(text)):
        if isinstance(part, Number) and sign in ("", "+", MINUS):
            flat += -part.value if sign == MINUS else part.value
        elif isinstance(part, Dice) and sign in ("", "+") and part == Dice(part.count, part.sides):
            dice.append(part)
        else:
            raise Refusal(f"Damage is plain dice and a bonus, such as 1d8+3, not {quoted(text)}.")
    damage = Damage(tuple(dice), flat)
    if max(damage.dice_maximum + abs(flat), damage.maximum) > MOST:
        raise Refusal(f"{quoted(text)} is too much damage; the limit is {MOST} in one roll.")
    return damage


def _parts(parsed: Expression) -> Iterator[tuple[str, Expression]]:
    yield from parsed.links if isinstance(parsed, Chain) else [("", parsed)]
