"""Rolls a parsed dice expression, and writes out its working."""

from collections import Counter
from dataclasses import replace

from rules.dice.expression import Chain, Expression, Group, Labeled, Number, throws
from rules.dice.throw import Dice, Rolled, throw
from rules.engine.chance import Chance
from rules.engine.refusal import Refusal
from rules.engine.text import MINUS, Text, joined, numeral, plain, spans, strike

TOTAL_LIMIT = 10**15


def roll_expression(expression: Expression, chance: Chance) -> Rolled:
    match expression:
        case Number(value, label):
            return Rolled(value, spans(f"{label} {numeral(value)}".strip()))
        case Dice():
            return throw(expression, chance)
        case Labeled(operand, label):
            part = roll_expression(operand, chance)
            return replace(
                part, shown=spans([part.shown, f" [{label}]"]), parts={label: part.total}
            )
        case Group(members, selection):
            return _selected([roll_expression(member, chance) for member in members], selection)
        case Chain(links, bracketed, rounding):
            total = 0
            shown: list[Text] = []
            parts = []
            for sign, operand in links:
                parts.append(part := roll_expression(operand, chance))
                total = combine(total, sign, part.total, rounding)
                shown += [f" {sign} " if shown else sign, part.shown]
            faces = [face for part in parts for face in part.faces]
            shown = [f"{rounding}(", shown, ")"] if bracketed else shown
            return Rolled(total, spans(shown), faces, _by_label(expression, parts))


def _selected(members: list[Rolled], selection: Dice) -> Rolled:
    kept = selection.positions_kept([member.total for member in members])
    shown: list[Text] = []
    for at, member in enumerate(members):
        total = numeral(member.total)
        working: Text = [member.shown, " = "] if plain(member.shown) != total else ""
        shown.append([working, total if at in kept else strike(total)])
    return Rolled(
        sum(selection.worth(members[at].total) for at in kept),
        spans(["{", joined(shown, "; "), "}", selection.modifiers]),
        [face for member in members for face in member.faces],
    )


def _by_label(chain: Chain, rolled: list[Rolled]) -> dict[str, int]:
    """A label covers the terms since the last one, which must have dice: `1d8+3 slashing`."""
    totals: Counter[str] = Counter()
    waiting, has_throw = 0, False
    for (sign, operand), part in zip(chain.links, rolled, strict=True):
        waiting = combine(waiting, sign, part.total, chain.rounding)
        has_throw |= bool(throws(operand))
        if part.parts:
            if not has_throw or len(part.parts) > 1:
                return {}
            totals[next(iter(part.parts))] += waiting
            waiting, has_throw = 0, False
    return dict(totals) if rolled[-1].parts else {}


def combine(total: int, sign: str, operand: int, rounding: str = "") -> int:
    if sign == "÷":
        if not operand:
            raise Refusal("That roll divides by zero.")
        if rounding == "round":
            return (2 * total + operand) // (2 * operand)
        return -(-total // operand) if rounding == "ceil" else total // operand
    total = total * operand if sign == "×" else total + (-operand if sign == MINUS else operand)
    if abs(total) > TOTAL_LIMIT:
        raise Refusal(f"That total is too large; the limit is {TOTAL_LIMIT:,}.")
    return total
