"""The Vitae that each night's waking costs."""

from collections.abc import Iterator
from typing import ClassVar

from rules.characters.pools import left, pool_text, set_left, spend
from rules.characters.privacy import say_about
from rules.engine.character import Character
from rules.engine.choices import Option
from rules.engine.context import Context
from rules.engine.documents import Document
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.text import count
from rules.language.evaluate import Figure
from rules.language.vocabulary import Trigger
from rules.model.effects import remove_effect
from rules.model.events import fire, inflict
from rules.model.limits import check_limit, count_use
from rules.model.periods import Period, PeriodEnded
from rules.time.clock import Provisos, Skipping
from rules.wod.health.track import incapacity
from rules.wod.vampires.blood.hunger import HUNGRY, hunger
from rules.wod.vampires.blood.vitae import UNHURRIED, VITAE
from rules.wod.vampires.body.torpor import IN_TORPOR, TORPOR, helplessness, is_torpid
from rules.wod.vampires.traits import acting_vampire, is_vampire

WAKING = Rule(
    "waking",
    "Waking",
    "Rising for the night costs 1 Vitae. The players' vampires pay as the clock moves to a new "
    "night; /blood wake pays for a night that the clock has not charged, such as the first.",
    ruleset="wod",
    book=True,
    rulings=(
        "The clock does not charge NPCs or characters who are away: they feed offstage.",
        "A vampire with no Vitae to wake on lies in torpor, until they have some and wake.",
        "When several nights pass, the ST can press Everyone fed. Waking then costs nothing, and "
        "nobody who is awake is left hungry.",
    ),
)

COST = Figure("Waking cost", 1, "The Vitae that rising for the night takes.")
WAKING.provides(COST, Trigger("wakes", "A vampire has risen for the night."))
_FED = Option("Everyone fed", value="Everyone fed")
"""Open choices store its value, which stays as it is if the label changes."""


class SkippedNights(Document):
    """Exists only while the clock skips nights, and so is never stored."""

    KIND: ClassVar[str] = "meanwhile"

    vitae: dict[str, int] = {}
    """What each vampire who wakes by the clock began with."""
    nights: dict[str, int] = {}


def wake(ctx: Context, who: str | None, force: bool) -> None:
    WAKING.require(ctx.table)
    ctx.force(force)
    vampire = acting_vampire(ctx, who, "rise for the night")
    if (state := incapacity(ctx.table, vampire)).helpless:
        ctx.limit(f"{vampire.name} is {state.word}, and cannot wake with those wounds.")
    refusal = (
        f"{vampire.name} has already paid {COST.of(ctx.table, vampire)} Vitae to wake tonight."
    )
    check_limit(ctx, vampire, WAKING.id, Period.NIGHT, refusal)
    _rise(ctx, vampire)
    ctx.result.title(f"{vampire.name} wakes")


@WAKING.on(PeriodEnded, order=10)
def _charge_each_night(ended: PeriodEnded) -> None:
    ctx, vampire = ended.ctx, ended.character
    if ended.period is not Period.NIGHT or not _wakes_by_the_clock(ctx.table, vampire):
        return
    if ctx.proviso == _FED.value or left(ctx.table, vampire, VITAE) >= COST.of(ctx.table, vampire):
        if skip := ctx.table.get(SkippedNights):
            skip.nights[vampire.id] = skip.nights.get(vampire.id, 0) + 1
        else:
            say_about(ctx, vampire, f"{vampire.name} wakes.", seen_by="table")
        _rise(ctx, vampire)
    elif inflict(ctx, vampire, helplessness(TORPOR.id, IN_TORPOR.word, WAKING)):
        if (skip := ctx.table.get(SkippedNights)) and skip.nights.get(vampire.id):
            return
        text = f"{vampire.name} has no Vitae to wake on, and lies in torpor."
        say_about(ctx, vampire, text, seen_by="table")


def _rise(ctx: Context, vampire: Character) -> None:
    with ctx.aside() as paid:
        if ctx.proviso != _FED.value and (cost := COST.of(ctx.table, vampire)) > 0:
            spend(ctx, vampire, VITAE, cost, UNHURRIED)
    if ctx.table.get(SkippedNights) is None:
        ctx.result.absorb(paid)
    count_use(ctx.table, vampire, WAKING.id, Period.NIGHT)
    remove_effect(ctx.table, vampire, TORPOR.id)
    fire(ctx, "wakes", vampire)


def _wakes_by_the_clock(table: Table, character: Character) -> bool:
    if not is_vampire(character) or character.is_npc or character.away:
        return False
    return not (is_torpid(table, character) or incapacity(table, character).helpless)


def _sleepers(table: Table, period: Period, steps: int) -> list[Character]:
    """Those who would wake more than once."""
    is_long = period is Period.MONTH or (period is Period.NIGHT and steps > 1)
    return [one for one in table.all(Character) if _wakes_by_the_clock(table, one)] * is_long


@WAKING.adds(Provisos)
def _offer_feeding(asked: Provisos) -> Iterator[Option]:
    if _sleepers(asked.table, asked.period, asked.steps):
        yield _FED


@WAKING.on(Skipping)
def _sum_up_the_nights(skipping: Skipping) -> None:
    ctx, table = skipping.ctx, skipping.ctx.table
    if not skipping.is_over:
        if sleepers := _sleepers(table, skipping.period, skipping.steps):
            table.put(SkippedNights({one.id: left(table, one, VITAE) for one in sleepers}))
        return
    if (skip := table.get(SkippedNights)) is None:
        return
    for vampire in (one for one in table.all(Character) if one.id in skip.vitae):
        if not (nights := skip.nights.get(vampire.id, 0)):
            continue
        span = f"on {count(nights, 'night')}" if skipping.period is Period.NIGHT else "anew"
        woke = f"{vampire.name} wakes {span}"
        if is_torpid(table, vampire):
            woke += ", and then lies in torpor"
        elif ctx.proviso == _FED.value:
            woke += ", and feeds"
            sated = max(left(table, vampire, VITAE), HUNGRY.of(table, vampire) + 1)
            set_left(ctx, vampire, VITAE, sated)
        pangs = f", {level.label}" if (level := hunger(table, vampire)) else ""
        state = f"{pool_text(table, vampire, VITAE)} (was {skip.vitae[vampire.id]}){pangs}"
        say_about(ctx, vampire, f"{woke}: {state}", f"{woke}.")
    table.drop(SkippedNights)
