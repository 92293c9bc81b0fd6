"""`/attack` at a d20 table: which swings an attack is made of, and what may be declared."""

from dataclasses import replace

from rules.combat.attack import ATTACK, Attack
from rules.d20 import armor_class, swings
from rules.d20.gear.inventory import attack_bonuses, off_hand_weapon, together_with, weapon_named
from rules.d20.gear.weapons import Weapon, handling
from rules.d20.health.hit_points import state
from rules.d20.maneuvers import as_maneuver
from rules.d20.swings import Swing, resolve
from rules.d20.tactics import TACTICS, read_how
from rules.engine.context import Context
from rules.engine.ledger import Ledger
from rules.engine.refusal import Refusal
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.engine.text import count, listing
from rules.language.evaluate import Figure
from rules.model.effects import Effect, Modifier, add_effect, stacking_type
from rules.model.events import Facts
from rules.model.limits import use_limited
from rules.model.periods import Period
from rules.model.scene import in_running_scene

ATTACKS = Rule(
    "d20-attacks",
    "Attacks",
    "An attack hits if it reaches the target's AC. A natural 1 misses. A natural 20 hits and "
    "threatens a critical hit, and so does a lower number in the weapon's threat range if it hits. "
    "A second roll that would hit confirms the threat. A hit does at least 1 point. A maneuver is "
    f"CMB against CMD. The how option takes {listing(word.name for word in TACTICS)}.",
    ruleset="d20",
    book=True,
    rulings=(
        "Nobody is flat-footed by default at the start of a fight: say so in how.",
        "A full attack stops once its target is down.",
        "Undead suffer critical hits, unless the sheet says Immune: critical hits.",
        "Cover and a prone target are counted on the attack roll, which comes to the same.",
    ),
)

ITERATIVES = Figure(
    "Iterative attacks",
    "weapon.attacks",
    "How many attacks a weapon makes in a full attack.",
    ("weapon",),
)
ITERATIVE_PENALTY = Figure(
    "Iterative penalty",
    "weapon.penalty",
    "What comes off the weapon's best bonus for this attack of a full attack.",
    ("weapon",),
)
BONUS_ATTACKS = Figure(
    "Bonus attacks", 0, "More attacks in a full attack, at the best bonus.", ("weapon",)
)
OFF_HAND_ATTACKS = Figure("Off hand attacks", 1, "How many attacks a second weapon makes.")
OPPORTUNITIES = Figure(
    "Opportunity attacks",
    "if(is flat-footed or is grappled, 0, 1)",
    "How many attacks of opportunity a character can make in a round.",
)
ATTACKS.provides(*TACTICS, *swings.VOCABULARY, *armor_class.FIGURES)
ATTACKS.provides(ITERATIVES, ITERATIVE_PENALTY, BONUS_ATTACKS, OFF_HAND_ATTACKS, OPPORTUNITIES)

_LATER = {"second": 1, "third": 2, "fourth": 3}
_STEP = 5
_MOST_SWINGS = 12


@ATTACKS.fills(ATTACK)
def _attack(ctx: Context, attack: Attack) -> str:
    table, attacker, target = ctx.table, attack.attacker, attack.target
    if (now := state(table, attacker)).is_down:
        ctx.limit(f"{attacker.name} is {now}, and cannot attack.")
    if (now := state(table, target)).is_gone:
        ctx.limit(f"{target.name} is already {now}.")
    weapon = weapon_named(table, attacker, attack.weapon, attack.usual_weapon)
    declared = Swing(attack, weapon, read_how(table, attacker, attack.how))
    if declared.has("opportunity"):
        _take_opportunity(ctx, declared)
    routine = _routine(table, declared)
    if len(routine) > 1:
        _full_attack(ctx, routine)
    else:
        resolve(ctx, routine[0])
    for name, tactic in declared.how.tactics.items():
        if tactic.own_ac and in_running_scene(table, attacker):
            kind = stacking_type(table, "dodge", name) if tactic.own_ac > 0 else ""
            stance = Effect(name, name, ATTACKS.id, [Modifier("AC", tactic.own_ac, type=kind)])
            stance.period, stance.seen_by = Period.TURN, "table"
            add_effect(table, attacker, stance)
    return weapon.name


def _take_opportunity(ctx: Context, swing: Swing) -> None:
    attacker = swing.attack.attacker
    if swing.weapon.is_ranged or swing.has("full") or swing.has("two weapons"):
        raise Refusal("An attack of opportunity is a single attack in melee.")
    most = OPPORTUNITIES.of(ctx.table, attacker)
    refusal = f"{attacker.name} has no attack of opportunity left this round."
    use_limited(ctx, attacker, "opportunity", Period.TURN, refusal, most)


def _routine(table: Table, declared: Swing) -> list[Swing]:
    """The swings that were declared, in order."""
    if maneuver := as_maneuver(table, declared):
        return [maneuver]
    if declared.has("two weapons"):
        return _with_two_weapons(table, declared)
    if declared.has("off-hand"):
        declared = declared.tagged(*_off_hand_tags(declared.weapon))
    if declared.has("full"):
        return _with_all_that_go_together(table, declared)
    position = max(_LATER.get(word, 0) for word in ("", *declared.how.tactics))
    if position and position >= (made := _iteratives(table, declared)):
        raise Refusal(
            f"{declared.attack.attacker.name} has {count(made, 'attack')} with "
            f"{declared.weapon.name}. Write more on the sheet, as in longsword +9/+4 1d8+3."
        )
    return [_nth(table, declared, position)]


def _with_all_that_go_together(table: Table, declared: Swing) -> list[Swing]:
    first, *others = together_with(table, declared.attack.attacker, declared.weapon)
    made = _with_one_weapon(table, replace(declared, weapon=first))
    for other in (replace(declared, weapon=weapon) for weapon in others):
        made += [_nth(table, other, at) for at in range(_iteratives(table, other))]
    return made


def _with_one_weapon(table: Table, swing: Swing) -> list[Swing]:
    more = swing.figure(table, BONUS_ATTACKS)
    positions = [*[0] * min(more, _MOST_SWINGS), *range(_iteratives(table, swing))]
    return [_nth(table, swing, position) for position in positions]


def _with_two_weapons(table: Table, declared: Swing) -> list[Swing]:
    attacker = declared.attack.attacker
    first, second = off_hand_weapon(table, attacker, declared.weapon, declared.how.off_hand)
    both = declared.tagged("full", *_off_hand_tags(second, is_double=first != declared.weapon))
    off_hand = replace(both, weapon=second).tagged("off-hand")
    made = min(OFF_HAND_ATTACKS.of(table, attacker), _MOST_SWINGS)
    seconds = [_nth(table, off_hand, position) for position in range(made)]
    return [*_with_one_weapon(table, replace(both, weapon=first)), *seconds]


def _off_hand_tags(off_hand: Weapon, *, is_double: bool = False) -> list[str]:
    return ["light off-hand"] * (is_double or "light" in handling(off_hand))


def _iteratives(table: Table, swing: Swing) -> int:
    facts: Facts = {
        "weapon.attacks": len(attack_bonuses(table, swing.attack.attacker, swing.weapon))
    }
    return max(1, min(swing.figure(table, ITERATIVES, facts), _MOST_SWINGS))


def _nth(table: Table, swing: Swing, position: int) -> Swing:
    """The swing with its bonus. Past those that a weapon has, each is a step lower still."""
    bonuses = attack_bonuses(table, swing.attack.attacker, swing.weapon)
    bonus = Ledger(list(bonuses[min(position, len(bonuses) - 1)]))
    counted = bonuses[0].total - bonus.total
    swing = replace(swing, bonus=bonus, number=position + 1)
    facts: Facts = {
        "weapon.attacks": len(bonuses),
        "weapon.penalty": counted + _STEP * max(0, position + 1 - len(bonuses)),
    }
    bonus.add(counted - swing.figure(table, ITERATIVE_PENALTY, facts), "iterative")
    return swing


def _full_attack(ctx: Context, routine: list[Swing]) -> None:
    attacker, target = routine[0].attack.attacker, routine[0].attack.target
    hits = []
    for swing in routine:
        with ctx.aside() as one:
            hits.append(resolve(ctx, swing))
        ctx.result.absorb(one.emphasized())
        if state(ctx.table, target).is_down or (
            state(ctx.table, attacker).is_down and not ctx.forced
        ):
            break
    ctx.result.title(
        f"{attacker.name} hits {target.name} with {sum(hits)} of {count(len(hits), 'attack')}",
        tone="good" if any(hits) else "bad",
    )
