"""`/odds` at a d20 table."""

from rules.d20.checks import Outcome
from rules.d20.parse_roll import ParsedRoll, read_roll
from rules.d20.roll import CHECKS
from rules.d20.swings import CONFIRMING_BONUS, CONFIRMS, NEEDS_CONFIRMING, THREATENS
from rules.dice.expression import Chain
from rules.dice.roll import Request
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.text import MINUS
from rules.odds.distributions import at_least, combined
from rules.odds.forecast import ODDS, Forecast, percent
from rules.odds.general_dice import chances_of, of_totals


@CHECKS.fills(ODDS)
def _odds(ctx: Context, character: Character | None, request: Request) -> Forecast:
    asked = read_roll(ctx.table, character, request)
    signed = tuple(("+" if sign > 0 else MINUS, dice) for sign, dice in asked.dice)
    extras = chances_of(Chain(signed))
    naturals = {asked.taken: 1.0} if asked.taken else _naturals(asked)
    fallen = Outcome if asked.taken else Outcome.of
    outcomes = [(fallen(asked.check, natural, asked.dc), p) for natural, p in naturals.items()]
    totals: dict[int, float] = {}
    for one, chance in outcomes:
        totals[one.total] = totals.get(one.total, 0) + chance
    forecast = of_totals(combined(totals, extras))
    if (dc := asked.dc) is not None:
        hits = [(one, chance * _success(one, dc, extras)) for one, chance in outcomes]
        forecast.headline = f"{percent(sum(chance for _, chance in hits))} to meet DC {dc}"
        if asked.check.weapon and not signed:
            forecast.details.note(f"{percent(_critical(asked, outcomes))} for a critical hit")
    if signed:
        forecast.details.note("With ", " ".join(f"{sign}{dice}" for sign, dice in signed))
    if asked.check.bonus.terms:
        forecast.details.note(f"Bonus: {asked.check.bonus.shown(to_st=ctx.caller.is_st)}")
    return forecast


def _naturals(asked: ParsedRoll) -> dict[int, float]:
    once = chances_of(asked.check.dice)
    if not (edge := asked.check.edge(asked.advantage)):
        return dict(once)
    worse = {face: sum(p for f, p in once.items() if (face - f) * edge > 0) for face in once}
    return {face: chance * (chance + 2 * worse[face]) for face, chance in once.items()}


def _success(outcome: Outcome, dc: int, extras: dict[int, float]) -> float:
    if outcome.automatic is not None:
        return outcome.automatic
    return at_least(extras, dc - outcome.total)


def _critical(asked: ParsedRoll, outcomes: list[tuple[Outcome, float]]) -> float:
    check, total = asked.check, 0.0
    for threat, chance in outcomes:
        if threat.meets(asked.dc or 0) and check.figure(THREATENS, threat.facts):
            more = check.figure(CONFIRMING_BONUS, threat.facts)
            seconds = ((one.with_total(one.total + more, ""), p) for one, p in outcomes)
            confirmed = sum(p for one, p in seconds if check.figure(CONFIRMS, one.facts))
            total += chance * (confirmed if check.figure(NEEDS_CONFIRMING, threat.facts) else 1)
    return total
