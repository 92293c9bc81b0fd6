"""The book's rule for attacks: the roll to hit, and dodging."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from rules.characters.lookup import by_id
from rules.combat.attack import ATTACK, Attack
from rules.combat.blows import needs_consent
from rules.combat.damage_events import missed
from rules.combat.how import HowWord, load_tactics, parse_how, tactics_for
from rules.d100.checks.check import Check, Roll
from rules.d100.checks.last_roll import if_pushed, settle
from rules.d100.checks.roll import is_untrained, roll_check
from rules.d100.combat.damage import HOLDS, Strike
from rules.d100.combat.health import State, unconscious_or_dead
from rules.d100.combat.inventory import weapon_for
from rules.d100.combat.kill_radius import UNDER_FIRE, spread
from rules.d100.combat.reactions import (
    CAN_DEFEND,
    DEFENDS,
    Defense,
    Defenses,
    offer_defense,
    why_helpless,
)
from rules.d100.combat.weapons import UNARMED, Weapon
from rules.engine.character import Character
from rules.engine.choices import decision
from rules.engine.context import Context
from rules.engine.hooks import Event
from rules.engine.ledger import Ledger
from rules.engine.refusal import Refusal
from rules.engine.rule import Rule
from rules.engine.tags import Tags
from rules.engine.text import capitalized, fold
from rules.language.evaluate import Figure
from rules.model.events import fire
from rules.model.scene import INITIATIVE, SURPRISE

COMBAT = Rule(
    "d100-combat",
    "Attacks",
    "An attack is a test of the weapon's skill, and one at close quarters can be opposed with "
    "Dodge. STR changes close damage: −2 at 1–4, −1 at 5–8, +1 at 13–16 and +2 from 17. A critical "
    "doubles damage and Lethality. A d100 at or under a weapon's Lethality kills; otherwise its "
    "two dice are added up as damage, each 0 as a 10. Against the Huge, Lethality is flat damage.",
    ruleset="d100",
    book=True,
    rulings=(
        "A tie is the defender's. Each blow is dodged with a roll of its own.",
        "Shots and thrown weapons are not dodged. how:cover is −20% for a target who is hard to "
        "see, and Take cover is for one behind something that stops bullets.",
        "Noticing an ambush is an Alertness test, which is over too soon to spend WP on.",
        "The surprised, stunned and unconscious do not defend.",
        "Resolve now lets an ST finish an attack for whoever is away: the defender uses their "
        "best defense, and spends no WP.",
        "A weapon with both damage dice and Lethality uses the second only with how:burst, or "
        "with how:spray, which also gives it a Kill Radius of 3.",
        "A hit with a Kill Radius is a Lethality roll for each whom an ST says it reaches.",
        "A critical doubles the damage before armor comes off.",
    ),
)
TACTICS = load_tactics(__file__)
CAN_ATTACK = Figure("Can attack", 1, "Whether a character may make an attack.", ("weapon",))
CAN_DODGE = Figure(
    "Can dodge", "roll is hand-to-hand", "Whether an attack can be dodged.", ("weapon",)
)
INITIATIVE_ROLL = Figure("Initiative roll", 0, "What is added to Initiative on joining a scene.")
COMBAT.provides(*TACTICS, INITIATIVE_ROLL, CAN_ATTACK, CAN_DODGE, CAN_DEFEND, DEFENDS, UNDER_FIRE)
_SPRAY_RADIUS = 3


@dataclass
class Attacking(Event):
    """An attack is declared, and not yet rolled."""

    ctx: Context
    target: Character
    weapon: Weapon


@COMBAT.fills(INITIATIVE)
def _initiative_roll(ctx: Context, character: Character) -> Ledger:
    return INITIATIVE_ROLL.ledger(ctx.table, character).nonzero()


@COMBAT.fills(SURPRISE)
def _surprise_check(ctx: Context, character: Character, modifier: int) -> bool:
    check = Check(ctx.table, character, willpower="keep")
    check.tags.add("surprise")
    check.of_trait("Alertness").percent.add(modifier, "modifier")
    if is_untrained(check):
        return True
    roll = roll_check(ctx, check, f"{character.name}, Alertness")
    settle(ctx.table, roll)
    return not roll.succeeds


@COMBAT.fills(ATTACK)
def _attack(ctx: Context, attack: Attack) -> str:
    attacker, target = attack.attacker, attack.target
    if state := why_helpless(ctx.table, attacker):
        ctx.limit(f"{attacker.name} is {state}, and cannot attack.")
    if unconscious_or_dead(ctx.table, target) is State.DEAD:
        ctx.limit(f"{target.name} is already dead.")
    tactics = parse_how(attack.how, tactics_for(ctx.table, attacker))
    weapon = _as_used(ctx, attack, {word.name for word in tactics})
    check = _check(ctx, attack, weapon, tactics)
    able = CAN_ATTACK.ledger(ctx.table, attacker, weapon.facts, check.tags, target)
    if able.total <= 0:
        why = "".join(f" ({term.label})" for term in able.terms[1:2] if not term.veil)
        ctx.limit(f"{attacker.name} cannot attack now{why}.")
    ctx.table.rules.emit(Attacking(ctx, target, weapon))
    fire(ctx, "attacks", attacker, target, check.tags, weapon.facts)
    roll = roll_check(ctx, check, capitalized(weapon.name))
    surprise = check.tags.has("surprise") or check.tags.has("unaware")
    strike = Strike(attacker.id, target.id, weapon, roll, attack.needs_consent, surprise)
    if roll.succeeds:
        offer_defense(ctx, strike)
    else:
        if_pushed(ctx.table, roll, _pushed, strike)
        verb = "fumbles the attack on" if roll.is_fumble else "misses"
        ctx.result.title(f"{attacker.name} {verb} {target.name}", tone=roll.tone)
        missed(ctx, attacker, target, check.tags, weapon.facts | roll.facts)
    spread(ctx, strike)
    return attack.usual_weapon if any(map(check.tags.has, HOLDS)) else weapon.name


def _as_used(ctx: Context, attack: Attack, how: set[str]) -> Weapon:
    """The weapon, with only the figures that this attack uses."""
    is_hold = not how.isdisjoint(HOLDS)
    typed = attack.weapon or ("unarmed" if is_hold else None)
    weapon = weapon_for(ctx.table, attack.attacker, typed, attack.usual_weapon)
    if is_hold and weapon.skill != UNARMED:
        raise Refusal(f"That takes both hands free, and not the {weapon.name}.")
    if how.isdisjoint(("burst", "spray")):
        return replace(weapon, lethality=0, radius=0) if weapon.damage else weapon
    if not weapon.lethality:
        raise Refusal(f"A burst takes a Lethality rating, and the {weapon.name} has none.")
    return replace(weapon, radius=weapon.radius or _SPRAY_RADIUS * ("spray" in how))


def _check(ctx: Context, attack: Attack, weapon: Weapon, tactics: dict[HowWord, int]) -> Check:
    check = Check(ctx.table, attack.attacker, attack.target, facts=weapon.facts)
    check.tags.add("attack", "damaging", fold(weapon.name), *(word.name for word in tactics))
    check.tags.add(weapon.reach)
    check.of_trait(weapon.skill, weapon.rating)
    for tactic, number in tactics.items():
        check.percent.add(tactic.bonus * number, tactic.name, COMBAT.id)
    check.percent.add(attack.modifier, "modifier")
    check.willpower = "spend" if any(word.name == "wp" for word in tactics) else "ask"
    return check


@decision("pushed.attack", Strike)
def _pushed(ctx: Context, strike: Strike, roll: Roll) -> None:
    strike.roll = roll
    # The turn may have moved on since the miss.
    attacker, target = by_id(ctx, strike.attacker), by_id(ctx, strike.target)
    if fallen := unconscious_or_dead(ctx.table, attacker):
        raise Refusal(f"Too late: {attacker.name} is {fallen}. No WP was spent.")
    if unconscious_or_dead(ctx.table, target) is State.DEAD:
        raise Refusal(f"Too late: {target.name} is already dead. No WP was spent.")
    strike.needs_consent |= needs_consent(ctx, attacker, target)
    offer_defense(ctx, strike)
    spread(ctx, strike, is_repeat=True)


@COMBAT.adds(Defenses, order=10)
def _dodge(against: Defenses) -> Iterator[Defense]:
    check = Check(against.table, against.defender, against.attacker).of_trait("Dodge")
    check.tags.add("defense")
    weapon = against.strike.weapon
    tags = Tags([*against.strike.roll.tags, weapon.reach])
    is_able = CAN_DODGE.of(against.table, against.defender, weapon.facts, tags, against.attacker)
    if is_able and not is_untrained(check):
        yield Defense("Dodge", "dodges", check)
