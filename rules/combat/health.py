"""`/health` in any game."""

from dataclasses import dataclass

from rules.characters.lookup import acting, by_id, find
from rules.combat.attack import use_action
from rules.combat.blows import BY_HAND, EXACT, TYPE_GIVEN, Blow, deal_blow, needs_consent
from rules.dice.amounts import roll_amount
from rules.engine.character import Character
from rules.engine.confirmations import confirmation
from rules.engine.context import Context
from rules.engine.hooks import Slot
from rules.engine.ledger import Ledger, Term
from rules.engine.names import pick, suggest
from rules.engine.refusal import Refusal, within
from rules.engine.replay import replayable
from rules.engine.text import count
from rules.model.events import Facts, fire
from rules.time.clock import keeps_time, pass_minutes

MOST_DAMAGE = 9999


@dataclass(frozen=True)
class DamageType:
    """The first that a game provides is its default."""

    name: str


@dataclass(frozen=True)
class DamageSource:
    name: str
    type: str = ""
    """What it deals if no type is given, in place of the game's default."""


HEAL: Slot[[Context, Character, int, str, tuple[str, ...]], None] = Slot("healing")
"""Heals an amount of a type, or with no type of whatever heals first. Writes the result."""

STABILIZE: Slot[[Context, Character, Character, int], None] = Slot("first aid")
"""A medic tends a patient, with a modifier to the roll. Writes the result."""

REST: Slot[[Context, Character, int], None] = Slot("healing by rest")
"""A character rests for so many minutes. Writes the result."""

MINUTES = {"minutes": 1, "hours": 60, "days": 24 * 60, "weeks": 7 * 24 * 60}
SINGULAR = {"minutes": "minute", "hours": "hour", "days": "day", "weeks": "week"}


def type_named(ctx: Context, typed: str) -> str:
    return pick(typed, ctx.table.rules.provided(DamageType), "type of damage").name


def damage(
    ctx: Context,
    amount: int | str,
    kind: str | None,
    source: str | None,
    who: str | None,
    force: bool,
) -> None:
    ctx.force(force)
    amount, dice = roll_amount(ctx, amount, 1, MOST_DAMAGE)
    rules = ctx.table.rules
    target = find(ctx, who) if who else acting(ctx, None)
    blow = Blow(ctx.new_id(), target.id, Ledger([Term(amount)]), tags=[BY_HAND])
    usual = next(iter(rules.provided(DamageType)), "")
    if source:
        cause = pick(source, rules.provided(DamageSource), "source of damage")
        blow.source, usual = cause.name, cause.type or usual
    blow.type = type_named(ctx, kind) if kind else usual
    if kind and blow.source != EXACT:
        blow.tags.append(TYPE_GIVEN)
    ctx.result.add(*dice)
    blow.needs_consent = needs_consent(ctx, None, target)
    _by_hand(ctx, blow)


@replayable("damage")
def _by_hand(ctx: Context, blow: Blow) -> None:
    deal_blow(ctx, blow)


def heal(ctx: Context, amount: int | str, kind: str | None, who: str | None) -> None:
    amount, dice = roll_amount(ctx, amount, 1, MOST_DAMAGE)
    character, kind = acting(ctx, who), type_named(ctx, kind) if kind else ""
    _heal.request(ctx, (character.id, amount, kind), f"{character.name} would heal {amount}.")
    ctx.result.add(*dice)


@confirmation("health.heal", tuple[str, int, str])
@replayable("heal")
def _heal(ctx: Context, healing: tuple[str, int, str]) -> None:
    ctx.table.rules[HEAL](ctx, by_id(ctx, healing[0]), healing[1], healing[2], ())


def stabilize(ctx: Context, target: str | None, who: str | None, modifier: int) -> None:
    medic = acting(ctx, who)
    patient = find(ctx, target) if target else medic
    ctx.table.rules[STABILIZE](ctx, medic, patient, within("The modifier", modifier, -100, 100))
    use_action(ctx, medic)


def rest(ctx: Context, length: int, unit: str, who: str | None) -> None:
    character, minutes = acting(ctx, who), within("The length", length, 1, 999) * MINUTES[unit]
    gist = f"{character.name} would rest for {count(length, SINGULAR[unit])}."
    _rest.request(ctx, (character.id, minutes), gist)


@confirmation("health.rest", tuple[str, int])
def _rest(ctx: Context, resting: tuple[str, int]) -> None:
    character, minutes = by_id(ctx, resting[0]), resting[1]
    facts: Facts = {"amount": minutes // MINUTES["hours"]}
    with ctx.aside() as besides:
        pass_minutes(ctx, character, minutes)
        fire(ctx, "rests", character, facts=facts)
    try:
        ctx.table.rules[REST](ctx, character, minutes)
    except Refusal:
        # With no wound to heal, a rest is still good for whatever else it did.
        if not (besides or keeps_time(ctx, character)):
            raise
        ctx.result.title(f"{character.name} rests")
    ctx.result.absorb(besides)


def suggest_types(ctx: Context, typed: str) -> list[str]:
    return suggest(typed, ctx.table.rules.provided(DamageType))


def suggest_sources(ctx: Context, typed: str) -> list[str]:
    return suggest(typed, ctx.table.rules.provided(DamageSource))
