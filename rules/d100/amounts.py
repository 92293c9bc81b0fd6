"""Parses and rolls small dice amounts: a weapon's `1d8+1`, or one side of a SAN loss."""

import re
from collections.abc import Sequence

from rules.dice import expression
from rules.dice.evaluate import roll_expression
from rules.engine.context import Context
from rules.engine.refusal import Refusal
from rules.engine.text import fold, quoted

_DICE = r"([1-9][0-9]?)?d[1-9][0-9]{0,2}"
AMOUNT = rf"[0-9]{{1,3}}|{_DICE}(\+{_DICE})?([+-][0-9]{{1,3}})?"


class _FixedDice:
    """Dice that all show their lowest face, or all their highest."""

    def __init__(self, *, highest: bool) -> None:
        self._highest = highest

    def die(self, sides: int) -> int:
        return sides if self._highest else 1

    def card(self, ranks: Sequence[int]) -> int:
        raise AssertionError("an amount draws no cards")


def amount(typed: str) -> str:
    """The amount as it is stored, or a refusal."""
    text = fold(typed).replace(" ", "")
    if not re.fullmatch(AMOUNT, text):
        raise Refusal(f"I cannot read {quoted(typed)} as an amount. Write it like 2, 1d6 or 1d8+1.")
    return text


def roll_amount(ctx: Context, text: str) -> int:
    return max(0, roll_expression(expression.parse(text), ctx.chance).total)


def extreme(text: str, *, highest: bool) -> int:
    return max(0, roll_expression(expression.parse(text), _FixedDice(highest=highest)).total)
