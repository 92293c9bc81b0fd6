"""`/odds` for a pool: the chance of each outcome under the table's rules."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from msgspec import structs

from rules.characters.lookup import by_id
from rules.dice.roll import Request
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.messages import Message
from rules.engine.refusal import Refusal
from rules.engine.text import Text, bold, count, joined
from rules.odds.distributions import Chances, at_least, gathered, mean
from rules.odds.forecast import ODDS, Chart, Forecast, chart_of, percent
from rules.wod.odds.successes import FULL_DECK, Throw, with_cards, with_dice
from rules.wod.pools.book import POOLS
from rules.wod.pools.card_draw import CARD_DRAW, RESHUFFLE, RUNNING, Deck
from rules.wod.pools.cards import DECK_SIZE, RANKS, face_of
from rules.wod.pools.display import cap_remark, size
from rules.wod.pools.figures import DRAMATIC
from rules.wod.pools.parse import read_pool
from rules.wod.pools.pool import Face, Outcome, Pool, Throwing, Thrown
from rules.wod.pools.roll import build, scored
from rules.wod.willpower import WILLPOWER_DICE


class Pile(NamedTuple):
    ranks: tuple[int, ...] = FULL_DECK
    reshuffle: bool = False


@dataclass
class PoolOdds:
    """The chances of each of a pool's outcomes."""

    pool: Pool
    successes: Chances
    exceptional: float
    dramatic: float

    @property
    def success(self) -> str:
        return percent(at_least(self.successes, 1))

    def __str__(self) -> str:
        average = mean(self.successes)
        return f"{self.success}, exceptional {percent(self.exceptional)}, mean {average:.2f}"


def _pile(pool: Pool) -> Pile:
    """What an open draw of this pool would be dealt from."""
    table = pool.table
    if not CARD_DRAW.holds_at(table):
        return Pile()
    left = tuple(face_of(card).rank for card in table.one(Deck).pile())
    is_running = RUNNING.of(table) and len(left) >= pool.size
    return Pile(left if is_running else FULL_DECK, RESHUFFLE.of(table))


def pool_odds(ctx: Context, pool: Pool) -> PoolOdds:
    """Of a built pool. Rules react to each outcome, so `ctx` must be a rehearsal."""
    throw = Throw(pool.size, pool.again, pool.rote, pool.is_chance, pool.ones_cancel, pool.hits_on)
    pile = _pile(pool) if pool.cards else Pile()
    fallen = with_cards(throw, *pile) if pool.cards else with_dice(throw)
    fallen = gathered((max(0, hits), chance) for hits, chance in fallen.items())
    first_is_one = pile.ranks.count(1) / len(pile.ranks) if pool.is_chance else 0.0
    fallen[0] = fallen.get(0, 0.0) - first_is_one
    # One set of faces stands for all those with as many successes.
    cases = [([RANKS] * hits, chance) for hits, chance in fallen.items()] + [([1], first_is_one)]
    outcomes = [(_outcome(ctx, pool, faces), chance) for faces, chance in cases if chance > 0]
    return PoolOdds(
        pool,
        gathered((outcome.total, chance) for outcome, chance in outcomes),
        sum(chance for outcome, chance in outcomes if outcome.exceptional),
        sum(chance for outcome, chance in outcomes if outcome.dramatic),
    )


def _outcome(ctx: Context, pool: Pool, faces: list[int]) -> Outcome:
    return ctx.table.rules.emit(Thrown(ctx, scored(pool, [list(map(Face, faces))]))).outcome


def _rehearse(
    ctx: Context, character: Character | None, request: Request, *, swapped: bool = False
) -> PoolOdds:
    """On a copy of the table, where the roll is paid for, or refused, as it would really be."""
    trial = ctx.rehearsal()
    roller = by_id(trial, character.id) if character else None
    pool = build(read_pool(trial.table, roller, request))
    trial.table.rules.emit(Throwing(trial, pool))
    return pool_odds(trial, replace(pool, cards=pool.cards != swapped))


@POOLS.fills(ODDS)
def _odds(ctx: Context, character: Character | None, request: Request) -> Forecast:
    own = _rehearse(ctx, character, request)
    other = _rehearse(ctx, character, request, swapped=True)
    figures = [
        f"Exceptional {percent(own.exceptional)}",
        f"dramatic failure {percent(own.dramatic)}",
        f"mean {mean(own.successes):.2f}",
    ]
    details = Message().say(joined(figures)).say(_with_willpower(ctx, character, request, own.pool))
    details.say(bold(f"With {_medium(other.pool).lower()}"), f" {other}")
    details.note(_working(ctx, own.pool)).note(joined(_remarks(own.pool)))
    return Forecast(f"{own.success} to succeed", _chart(own, other), details, own.successes)


def _with_willpower(
    ctx: Context, character: Character | None, request: Request, pool: Pool
) -> Text:
    if pool.willpower or pool.is_unmodified or pool.chance:
        return ""
    if character is None:
        dice = pool.figure(WILLPOWER_DICE).total
        request = structs.replace(request, text=f"{request.text} + {dice}")
    else:
        request = structs.replace(request, willpower=True)
    try:
        return [bold("With Willpower"), f" {_rehearse(ctx, character, request)}"]
    except Refusal as refusal:
        return [bold("No Willpower"), " ", refusal.text]


def _medium(pool: Pool) -> str:
    return "Cards" if pool.cards else "Dice"


def _working(ctx: Context, pool: Pool) -> str:
    is_bare = not any(term.label for term in pool.dice) and len(pool.dice.terms) <= 1
    return size(pool) if is_bare else f"{size(pool)} = {pool.dice.shown(to_st=ctx.caller.is_st)}"


def _remarks(pool: Pool) -> list[str]:
    remarks = list(pool.remarks)
    if DRAMATIC.is_changed(pool.table):
        remarks.append("Not counted: any dramatic failure that this table reads from the faces")
    if automatic := pool.automatic.total:
        remarks.append(count(automatic, "automatic success", "automatic successes"))
    if pool.cap is not None:
        remarks.append(cap_remark(pool.cap))
    if pool.cards and (left := len(_pile(pool).ranks)) < DECK_SIZE:
        remarks.append(f"From the {count(left, 'card')} left in the table's deck")
    return remarks


def _chart(*both: PoolOdds) -> Chart:
    chart = chart_of(
        f"Successes: {size(both[0].pool)}", {_medium(one.pool): one.successes for one in both}
    )
    if any(dramatic := [one.dramatic for one in both]):
        plain = [max(0.0, one.successes.get(0, 0.0) - one.dramatic) for one in both]
        chart.rows = {"Dramatic": dramatic} | chart.rows | {"0": plain}
    return chart
