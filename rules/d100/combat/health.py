"""Hit points: damage, healing, rest and first aid."""

from collections.abc import Iterator
from enum import StrEnum

from rules.characters.lookup import by_id
from rules.characters.pools import left, pool_text, set_left
from rules.characters.privacy import is_private, say_about, working
from rules.characters.sheet import CONDITION, Condition, hurt_word
from rules.characters.traits import rating, stat
from rules.combat.blows import BY_HAND, EXACT, HARM, UNHARM, Blow, Landed
from rules.combat.damage_events import taking_damage
from rules.combat.health import HEAL, MINUTES, REST, STABILIZE, DamageSource
from rules.d100.amounts import amount, roll_amount
from rules.d100.checks.check import Check, Roll
from rules.d100.checks.last_roll import if_pushed
from rules.d100.checks.roll import roll_check
from rules.d100.sheets.traits import HP
from rules.engine.cache import cached
from rules.engine.character import Character
from rules.engine.choices import decision
from rules.engine.context import Context
from rules.engine.ledger import Ledger, Term
from rules.engine.refusal import Refusal
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.tags import Tags
from rules.engine.text import code
from rules.language.evaluate import Figure
from rules.language.vocabulary import Reading
from rules.model.effects import (
    Effect,
    add_effect,
    find_effect,
    has_condition,
    remove_effect,
    remove_effects,
)
from rules.model.events import Facts, RuleEvent, fire, happening, with_amount
from rules.model.periods import Period
from rules.model.scene import Skip, SkipReason

KILLING = "Lethality"
"""The type of a blow that kills outright, unless `/fix` has given it an amount."""
_TREATED, _HOLDING_ON = "first-aid", "holding-on"

HEALTH = Rule(
    "d100-health",
    "Hit points",
    "Armor comes off damage. At 2 HP or fewer a character is unconscious, and at 0 dead. A First "
    "Aid test heals 1d4, doubled on a critical, and each day of rest heals one.",
    ruleset="d100",
    book=True,
    rulings=(
        "Armor does not stop a Lethality roll that kills.",
        "First Aid is tried once, succeed or fail, until the patient is hurt again.",
        "A day's rest takes no CON test, though the book asks for one.",
    ),
)
FIRST_AID = HEALTH.setting("first-aid", "1d4", "The HP that First Aid heals.", check=amount)
DAILY = HEALTH.setting("hp-a-day", 1, "The HP that a day of rest heals.")
DIES = Figure("Dies", "HP <= 0", "Whether a character is dead.")
# A rat with 2 HP in all is not born unconscious.
PASSES_OUT = Figure("Passes out", "HP <= 2 and HP < HP.max", "Whether a character is unconscious.")
SOAK = Figure(
    "Soak", "min(amount, armor)", "What armor takes off a hit.", ("amount", "damage", "weapon")
)
FIRST_AID_HEALS = Figure(
    "First Aid healing",
    "amount * if(outcome is critical, 2, 1)",
    "What First Aid heals. The amount is rolled on the table's first-aid dice.",
    ("amount", "roll"),
    sees_target=True,
)
REST_HEALS = Figure(
    "Rest healing",
    "amount",
    "What a rest of so many `days` heals. The amount is that many times the table's hp-a-day.",
    ("amount",),
)
HEALTH.provides(
    DIES,
    PASSES_OUT,
    SOAK,
    FIRST_AID_HEALS,
    REST_HEALS,
    Reading("days", "In Rest healing: how long the rest is.", needs="amount"),
    Reading("armor", "The armor that a hit meets, less the weapon's AP.", needs="damage"),
)


@cached
def _hit_points(table: Table, character: Character) -> tuple[int, int]:
    most = rating(table, character, HP)
    return min(character.pools.get(HP, most), most), most


class State(StrEnum):
    UP = ""
    UNCONSCIOUS = "unconscious"
    DEAD = "dead"


@cached
def unconscious_or_dead(table: Table, character: Character) -> State:
    return _state(table, character, *_hit_points(table, character))


def _state(table: Table, character: Character, points: int, most: int) -> State:
    facts: Facts = {"hp": points, "hp.max": most}
    if DIES.of(table, character, facts):
        return State.DEAD
    is_out = PASSES_OUT.of(table, character, facts) and not find_effect(
        table, character, _HOLDING_ON
    )
    is_out = is_out or has_condition(table, character, State.UNCONSCIOUS)
    return State.UNCONSCIOUS if is_out else State.UP


@HEALTH.fills(CONDITION)
def _condition(table: Table, character: Character) -> Condition:
    points, most = _hit_points(table, character)
    state = _state(table, character, points, most)
    return Condition(
        state.value,
        state.value or hurt_word(points, most),
        is_dead=state is State.DEAD,
        is_down=bool(state),
        is_unconscious=state is State.UNCONSCIOUS,
    )


@HEALTH.adds(SkipReason)
def _no_turn(skipped: SkipReason) -> Iterator[Skip]:
    if state := unconscious_or_dead(skipped.table, skipped.character):
        yield Skip(state.value, is_helpless=True, is_in_status=True)


HEALTH.provides(DamageSource(EXACT))


@HEALTH.fills(HARM)
def _harm(ctx: Context, target: Character, blow: Blow) -> Landed:
    table = ctx.table
    kills = blow.type == KILLING and BY_HAND not in blow.tags
    damage = (
        Ledger([Term(left(table, target, HP))]) if kills else _through_armor(table, target, blow)
    )
    was = unconscious_or_dead(table, target)
    with taking_damage(ctx, target, blow, damage):
        what = _lose_hit_points(ctx, target, blow, damage, kills=kills)
        if (state := unconscious_or_dead(table, target)) and state != was:
            _fall(ctx, target, state, blow)
    now = _condition(table, target)
    return Landed(f"{what}: {now.word}", now.is_dead and was is not State.DEAD)


def _fall(ctx: Context, target: Character, state: State, blow: Blow) -> None:
    """A rule that cancels a death leaves 1 HP. One that cancels a faint lasts until a new wound."""
    attacker = ctx.table.get(Character, blow.attacker)
    with happening(RuleEvent(ctx, target, f"becomes {state}", attacker)) as event:
        if event.is_canceled and state is State.DEAD:
            blow.data["dealt"] -= set_left(ctx, target, HP, max(1, left(ctx.table, target, HP)))
        elif event.is_canceled:
            awake = Effect(_HOLDING_ON, "holding on", HEALTH.id, seen_by="table")
            add_effect(ctx.table, target, awake.lasting(1, Period.SCENE))


def _lose_hit_points(
    ctx: Context, target: Character, blow: Blow, damage: Ledger, *, kills: bool
) -> str:
    table, before, lost = ctx.table, left(ctx.table, target, HP), damage.total
    what = "a killing blow" if kills and lost >= before else f"{lost or 'no'} damage"
    if not kills and any(term.label for term in damage):
        line = working(table, None, f"{lost} damage", damage)
        if line.full and len(damage.public().terms) <= 1:
            line.text = []
        ctx.result.add(line)
    blow.data["dealt"] = -set_left(ctx, target, HP, before - lost)
    if lost:
        remove_effects(table, target, lambda effect: effect.key in (_TREATED, _HOLDING_ON))
    say_about(ctx, target, f"{target.name}: {pool_text(table, target, HP)}")
    return what


def armor_met(table: Table, target: Character, blow: Blow) -> int:
    armor = stat(table, target, "Armor", Tags(blow.tags), table.get(Character, blow.attacker))
    return max(0, armor.total + blow.data.get("cover", 0) - blow.data.get("piercing", 0))


def _through_armor(table: Table, target: Character, blow: Blow) -> Ledger:
    damage = Ledger(list(blow.damage))
    if BY_HAND not in blow.tags:
        facts = blow.facts(damage.total) | {"armor": armor_met(table, target, blow)}
        attacker = table.get(Character, blow.attacker)
        soak = SOAK.of(table, target, facts, Tags(blow.tags), attacker)
        veil = "soaked" if is_private(table, target) else ""
        damage.add(-max(0, min(soak, damage.total)), "armor", HEALTH.id, veil)
    return damage


@HEALTH.fills(UNHARM)
def _unharm(ctx: Context, target: Character, blow: Blow) -> None:
    set_left(ctx, target, HP, left(ctx.table, target, HP) + blow.data.get("dealt", 0))


def _require_wounds(ctx: Context, patient: Character) -> None:
    if left(ctx.table, patient, HP) == rating(ctx.table, patient, HP):
        raise Refusal(f"{patient.name} is unhurt.")
    if unconscious_or_dead(ctx.table, patient) is State.DEAD:
        raise Refusal(f"{patient.name} is dead. Only an ST's ", code("/health heal"), " undoes it.")


def _restore_hit_points(ctx: Context, patient: Character, points: int, *tags: str) -> None:
    was = unconscious_or_dead(ctx.table, patient)
    with happening(with_amount(ctx, "heals", patient, max(points, 0), *tags)) as event:
        healed = set_left(ctx, patient, HP, left(ctx.table, patient, HP) + event.amount)
    say_about(ctx, patient, f"{patient.name} regains {healed}: {pool_text(ctx.table, patient, HP)}")
    if was and was != unconscious_or_dead(ctx.table, patient):
        fire(ctx, f"recovers from {was}", patient)
    is_whole = left(ctx.table, patient, HP) == rating(ctx.table, patient, HP)
    if is_whole and not unconscious_or_dead(ctx.table, patient):
        remove_effect(ctx.table, patient, _TREATED)


@HEALTH.fills(HEAL)
def _heal(ctx: Context, patient: Character, points: int, _: str, tags: tuple[str, ...]) -> None:
    if not (ctx.caller.is_st and unconscious_or_dead(ctx.table, patient) is State.DEAD):
        _require_wounds(ctx, patient)
    _restore_hit_points(ctx, patient, points, *tags)
    ctx.result.title(f"{patient.name} heals: {_condition(ctx.table, patient).word}", tone="good")


@HEALTH.fills(REST)
def _rest(ctx: Context, patient: Character, minutes: int) -> None:
    _require_wounds(ctx, patient)
    if minutes < MINUTES["days"]:
        raise Refusal("HP come back by the day. For a night's WP, use ", code("/willpower sleep"))
    days = minutes // MINUTES["days"]
    facts: Facts = {"days": days, "amount": days * DAILY.of(ctx.table)}
    _restore_hit_points(ctx, patient, REST_HEALS.of(ctx.table, patient, facts))
    ctx.result.title(f"{patient.name} rests: {_condition(ctx.table, patient).word}", tone="good")


def _require_untreated(ctx: Context, patient: Character, but_by: Roll | None = None) -> None:
    _require_wounds(ctx, patient)
    tried = find_effect(ctx.table, patient, _TREATED)
    if tried and not (but_by and tried.source == but_by.id):
        raise Refusal(f"First Aid has done what it can for {patient.name}'s present wounds.")


@HEALTH.fills(STABILIZE)
def _first_aid(ctx: Context, medic: Character, patient: Character, modifier: int) -> None:
    if state := unconscious_or_dead(ctx.table, medic):
        raise Refusal(f"{medic.name} is {state}, and can give no First Aid.")
    _require_untreated(ctx, patient)
    check = Check(ctx.table, medic, patient).of_trait("First Aid")
    check.tags.add("treatment")
    check.percent.add(modifier, "modifier")
    roll = roll_check(ctx, check, "First Aid")
    if roll.succeeds:
        _treat.resolve(ctx, patient.id, roll)
    else:
        tried = Effect(_TREATED, "tended in vain", HEALTH.id, seen_by="table", source=roll.id)
        add_effect(ctx.table, patient, tried)
        if_pushed(ctx.table, roll, _treat, patient.id)
        ctx.result.title(f"{medic.name} cannot help {patient.name}", tone=roll.tone)


@decision("pushed.first-aid", str)
def _treat(ctx: Context, patient_id: str, roll: Roll) -> None:
    patient = by_id(ctx, patient_id)
    _require_untreated(ctx, patient, roll)
    add_effect(ctx.table, patient, Effect(_TREATED, "bandaged", HEALTH.id, seen_by="table"))
    facts = roll.facts | {"amount": roll_amount(ctx, FIRST_AID.of(ctx.table))}
    medic = ctx.table.get(Character, roll.character)
    _restore_hit_points(
        ctx, patient, FIRST_AID_HEALS.of(ctx.table, medic, facts, Tags(roll.tags), patient)
    )
    word = _condition(ctx.table, patient).word
    ctx.result.title(f"{patient.name} is patched up: {word}", tone=roll.tone)
