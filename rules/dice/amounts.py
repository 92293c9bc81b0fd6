"""Reads an `amount` option, which is a number or dice such as `2d6+3`."""

import re

from rules.dice import expression
from rules.dice.evaluate import roll_expression
from rules.dice.roll import DiceRolled
from rules.engine.context import Context
from rules.engine.messages import Line
from rules.engine.refusal import Refusal, within
from rules.engine.text import numeral, quoted, spans, tidy


def roll_amount(ctx: Context, typed: int | str, least: int, most: int) -> tuple[int, list[Line]]:
    """The amount, and the line that shows its dice if it has any."""
    text = tidy(str(typed))
    if re.fullmatch(r"[+-]?\d{1,20}", text):
        return within("The amount", int(text), least, most), []
    expression.check_size(text)
    # A type among the dice would be taken for a label, and meet no resistance.
    if not text or re.search(r"\[|[^\W\d]{4}|\d [^\W\d]{3}", text):
        raise Refusal(
            f"I cannot read {quoted(text)} as an amount. Give only a number or dice, "
            "such as 7 or 2d6+3; a type of damage has its own option."
        )
    rolled = roll_expression(expression.parse(text), ctx.chance)
    ctx.record(DiceRolled(rolled.faces, ctx.player_of(None)))
    # Low dice are raised and not refused, which would be a free reroll.
    amount = within("The amount", max(rolled.total, least), least, most)
    raised = f", raised to {amount}" if amount > rolled.total else ""
    return amount, [Line(spans([rolled.shown, f" = {numeral(rolled.total)}{raised}"]), "note")]
