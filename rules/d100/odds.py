"""`/odds` and `/stats` for a percentile test."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.characters.pools import left, pool_text
from rules.d100.checks.bonus_dice import FACES, likelihood
from rules.d100.checks.book import TESTS, tested_mind
from rules.d100.checks.check import CheckRolled, Roll
from rules.d100.checks.parse import read_check
from rules.d100.checks.roll import build
from rules.d100.sanity.losses import sanity_check
from rules.d100.sanity.parse_loss import is_loss, read_loss
from rules.d100.sheets.traits import WP
from rules.d100.willpower.low_willpower import state_of
from rules.d100.willpower.pushing import PUSHING, price, why_cannot_push
from rules.dice.roll import Request
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.table import Table
from rules.engine.text import bold, joined, numeral
from rules.odds.distributions import moments
from rules.odds.forecast import ODDS, Chart, Forecast, percent
from rules.odds.luck import Sample

_ROWS = {"exceptional": "Critical", "success": "Success", "failure": "Failure", "botch": "Fumble"}


def _chance(rolls: Iterable[Roll], bonus_dice: int) -> float:
    return round(sum(likelihood(roll.face, bonus_dice) for roll in rolls), 9)


def _add_series(chart: Chart, name: str, rolls: list[Roll], bonus_dice: int) -> None:
    chart.series.append(name)
    for verdict, row in _ROWS.items():
        alike = (roll for roll in rolls if roll.verdict == verdict)
        chart.rows.setdefault(row, []).append(_chance(alike, bonus_dice))


@TESTS.fills(ODDS)
def _odds(ctx: Context, character: Character | None, request: Request) -> Forecast:
    if is_loss(request.text):
        check = build(
            sanity_check(ctx.table, tested_mind(character), read_loss(ctx.table, request.text))
        )
    else:
        check = build(read_check(ctx.table, character, request))
    rolls, bonus_dice = [check.rolled(face) for face in range(1, FACES + 1)], check.bonus_dice
    chart = Chart(f"A d100 against {check.goal}%", [], {})
    _add_series(chart, "As rolled", rolls, bonus_dice)
    success = _chance((roll for roll in rolls if roll.succeeds), bonus_dice)
    forecast = Forecast(f"{percent(success)} to succeed", chart)
    critical = percent(_chance((roll for roll in rolls if roll.is_critical), bonus_dice))
    fumble = percent(_chance((roll for roll in rolls if roll.is_fumble), bonus_dice))
    forecast.details.say(joined([f"Critical {critical}", f"fumble {fumble}", check.fails]))
    if character is not None and PUSHING.holds_at(ctx.table):
        _with_willpower(forecast, ctx.table, character, rolls, bonus_dice)
    if any(term.label for term in check.percent):
        terms = check.percent.shown(to_st=ctx.caller.is_st)
        forecast.details.note(f"{numeral(terms.total)}% = {terms}")
    return forecast


def _with_willpower(
    forecast: Forecast, table: Table, character: Character, rolls: list[Roll], bonus_dice: int
) -> None:
    """Add what spending WP could make of the hundred rolls."""
    details = forecast.details
    buyable = [roll for roll in rolls if not why_cannot_push(table, character, roll)]
    if not buyable:
        if nearest := next((roll for roll in rolls if roll.verdict == "failure"), None):
            details.say(why_cannot_push(table, character, nearest))
        return

    prices = {roll.face: price(table, character, roll) for roll in buyable}

    def chance(points: int) -> str:
        saved = (r for r in rolls if r.succeeds or prices.get(r.face, points + 1) <= points)
        return percent(_chance(saved, bonus_dice))

    has, dearest = left(table, character, WP), max(prices.values())
    low = max(
        (points for points in range(has + 1) if state_of(table, character, points)), default=0
    )
    safe = has - low - 1
    steps = [
        f"{chance(points)} for {'up to ' * (points > 1)}{points} WP"
        + (f", which can leave {low} or fewer" if points > safe else "")
        for points in sorted({1, min(max(safe, 1), dearest), dearest})
    ]
    details.say(bold(f"With {pool_text(table, character, WP)}"), ": ", joined(steps))
    pushed = [replace(roll, ruled="success") if roll.face in prices else roll for roll in rolls]
    _add_series(forecast.chart, f"With up to {dearest} WP", pushed, bonus_dice)


def samples(fact: CheckRolled) -> Iterator[Sample]:
    """As the dice fell, before any Willpower."""
    expected = moments({1: fact.goal / FACES, 0: 1 - fact.goal / FACES})
    yield Sample("test", fact.player, fact.face <= fact.goal, expected)
