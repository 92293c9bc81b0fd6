"""Healing, first aid and rest."""

from rules.characters.pools import left, pool_text, set_left
from rules.characters.privacy import is_private, say_about
from rules.combat.health import HEAL, MINUTES, REST, STABILIZE
from rules.combat.trait_damage import heal_traits
from rules.d20.checks import roll_trait
from rules.d20.damage import NONLETHAL
from rules.d20.health.bleeding import stop_bleeding, worst_bleed
from rules.d20.health.changes import watching_health
from rules.d20.health.dying import stabilize
from rules.d20.health.hit_points import (
    DYING,
    HIT_POINTS,
    State,
    Vitals,
    is_unhurt,
    state,
    visible_health,
)
from rules.d20.traits import HP, is_mindless, is_undead
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.hooks import CharacterEvent
from rules.engine.ledger import Term
from rules.engine.refusal import Refusal
from rules.engine.text import code, count, numeral
from rules.language.evaluate import Figure
from rules.model.effects import remove_effects
from rules.model.events import happening, with_amount

FIRST_AID_DC = Figure(
    "First aid DC", 15, "The DC of a Heal check on the dying or bleeding.", sees_target=True
)
SLEEP = Figure("Hours of sleep", 8, "How long a night's rest takes.")
NIGHT = Figure("Night healing", "Character level", "The hit points that a night's rest heals.")
DAY = Figure("Bed rest healing", "2 * Night healing", "The hit points that a day in bed heals.")
HOUR = Figure("Nonlethal healing", "Character level", "The nonlethal damage that an hour heals.")
ABILITY = Figure("Ability healing", 1, "The ability damage that a night heals; a day, twice that.")
HIT_POINTS.provides(FIRST_AID_DC, SLEEP, NIGHT, DAY, HOUR, ABILITY)


class Slept(CharacterEvent):
    """A character has had at least a night's rest."""


def restore(
    ctx: Context, character: Character, amount: int, *tags: str, lethal: bool = True
) -> str:
    """Heal hit points and as much nonlethal damage. Returns the outcome, as anyone could see it."""
    healing = with_amount(ctx, "heals", character, amount, *tags)
    with watching_health(ctx, character), happening(healing) as event:
        return _restore(ctx, character, event.amount, lethal)


def _restore(ctx: Context, character: Character, amount: int, lethal: bool) -> str:
    table = ctx.table
    vitals = table.one(Vitals, character.id)
    mended = min(vitals.nonlethal, amount)
    vitals.nonlethal -= mended
    if lethal:
        mended = max(mended, set_left(ctx, character, HP, left(table, character, HP) + amount))
        vitals.stable = bool(DYING.of(table, character))
        remove_effects(table, character, lambda effect: effect.key == "condition:stable")
        stop_bleeding(ctx, character)
    say_about(ctx, character, f"{character.name}: {pool_text(table, character, HP)}", style="note")
    # What was really mended would tell how hurt a private sheet was.
    told = amount if is_private(table, character) else mended
    healed = str(told) if lethal else f"{told} {NONLETHAL}"
    return f"{character.name} heals {healed}: {visible_health(table, character)}"


def _require_alive(ctx: Context, character: Character) -> None:
    if (now := state(ctx.table, character)).is_gone:
        raise Refusal(
            f"{character.name} is {now}. To bring them back, set their HP with ",
            code("/character set"),
            ".",
        )


@HIT_POINTS.fills(HEAL)
def _heal(
    ctx: Context, character: Character, amount: int, kind: str, tags: tuple[str, ...]
) -> None:
    _require_alive(ctx, character)
    if is_unhurt(ctx.table, character) and not worst_bleed(ctx.table, character):
        raise Refusal(f"{character.name} is unhurt.")
    ctx.result.title(restore(ctx, character, amount, *tags, lethal=kind != NONLETHAL), tone="good")


@HIT_POINTS.fills(STABILIZE)
def _first_aid(ctx: Context, medic: Character, patient: Character, modifier: int) -> None:
    dying = state(ctx.table, patient) is State.DYING
    if not dying and not worst_bleed(ctx.table, patient):
        raise Refusal(f"{patient.name} is neither bleeding nor dying.")
    if (own := state(ctx.table, medic)).is_down:
        raise Refusal(f"{medic.name} is {own}, and cannot tend anyone.")
    dc = FIRST_AID_DC.of(ctx.table, medic, other=patient)
    outcome = roll_trait(ctx, medic, "Heal", "first aid", extra=Term(modifier, "modifier"), dc=dc)
    ctx.result.add(outcome.working("Heal"))
    roll = f"Heal {numeral(outcome.total)} against DC {dc}"
    if not outcome.meets(dc):
        ctx.result.title(f"{medic.name} cannot help {patient.name}: {roll}", tone="bad")
        return
    if dying:
        stabilize(ctx, patient)
    stop_bleeding(ctx, patient)
    verb = "stabilizes" if dying else "patches up"
    ctx.result.title(f"{medic.name} {verb} {patient.name}: {roll}", tone="good")


@HIT_POINTS.fills(REST)
def _rest(ctx: Context, character: Character, minutes: int) -> None:
    table = ctx.table
    _require_alive(ctx, character)
    if state(table, character) is State.DYING or worst_bleed(table, character):
        raise Refusal(
            f"{character.name} needs first aid before rest: ", code("/health stabilize"), "."
        )
    if is_undead(character) and is_mindless(character):
        raise Refusal(f"Rest does nothing for {character.name}. An Inflict spell would.")
    (days, over), sleep = divmod(minutes, MINUTES["days"]), SLEEP.of(table, character)
    slept, hours = over >= sleep * MINUTES["hours"], minutes // MINUTES["hours"]
    vitals = table.one(Vitals, character.id)
    vitals.nonlethal = max(0, vitals.nonlethal - hours * max(0, HOUR.of(table, character)))
    rates = [*[DAY] * days, *[NIGHT] * slept]
    amount, healed = sum(rate.of(table, character) for rate in rates), 0
    if amount > 0:
        healing = with_amount(ctx, "heals", character, amount, "rest")
        with watching_health(ctx, character), happening(healing) as event:
            healed = set_left(ctx, character, HP, left(table, character, HP) + event.amount)
    ctx.result.title(f"{character.name} rests: {visible_health(table, character)}", tone="good")
    say_about(ctx, character, f"Heals {healed}: {pool_text(table, character, HP)}")
    if days or slept:
        heal_traits(ctx, character, (2 * days + slept) * ABILITY.of(table, character))
        table.rules.emit(Slept(ctx, character))
    else:
        ctx.result.note(f"Hit points come back after {count(sleep, 'hour')}.")
