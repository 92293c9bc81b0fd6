"""Applies a blow to hit points, and reverts it for `/fix`."""

from dataclasses import dataclass

from rules.characters.pools import left, pool_text, set_left
from rules.characters.privacy import is_private, say_about, working
from rules.combat.blows import (
    BY_HAND,
    EXACT,
    HARM,
    TYPE_GIVEN,
    UNHARM,
    Blow,
    Landed,
)
from rules.combat.damage_events import taking_damage
from rules.combat.health import DamageSource, DamageType
from rules.d20.damage import ENERGY, MAGIC, NONLETHAL, PHYSICAL
from rules.d20.health.bleeding import BLEED, close_wound, forget_bleeding
from rules.d20.health.changes import announce
from rules.d20.health.hit_points import HIT_POINTS, Vitals, state, visible_health
from rules.d20.health.resistances import (
    against_energy,
    against_weapons,
    has_nature,
    is_immune,
    reduction,
    stops_regeneration,
    wards_off,
)
from rules.d20.health.riders import apply_riders
from rules.d20.traits import HP
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.hooks import CharacterEvent
from rules.engine.ledger import Ledger
from rules.engine.text import fold
from rules.model.effects import is_named_for, remove_effects

WEAPON = "weapon"
"""The tag of a blow that damage reduction meets even if it has no type."""

BYPASSES_DR = "bypasses dr"
"""The tag of one that it never meets."""

OF_ENERGY = "energy"
SEARING = "searing"
"""The tag of a blow that stops its target's regeneration."""

_WHOLLY = {"poison", "disease", "death", "mind-affecting"}
"""What a blow can count as, and then do nothing to one who is immune to that."""
_STRUCK = "struck"

UNTYPED = "damage"
_TEMPORARY = "Temp HP"

HIT_POINTS.provides(*map(DamageType, (UNTYPED, *PHYSICAL, NONLETHAL, MAGIC, *ENERGY)))
HIT_POINTS.provides(DamageSource(EXACT), DamageSource(BLEED))


@dataclass
class Struck(CharacterEvent):
    """An attack's blow has landed on the character, and was not wholly stopped."""

    attacker: Character
    blow: Blow


@HIT_POINTS.fills(HARM)
def _harm(ctx: Context, target: Character, blow: Blow) -> Landed:
    """`blow.data` gives the part of the damage that is of each energy, and keeps what was dealt."""
    nonlethal = NONLETHAL in (blow.type, *blow.tags)
    damage = Ledger(list(blow.damage))
    _meet_defenses(target, blow, damage, nonlethal=nonlethal)
    before = state(ctx.table, target)
    with taking_damage(ctx, target, blow, damage) as kind:
        summary = _lose_hit_points(ctx, target, blow, damage, NONLETHAL if nonlethal else kind)
        struck = state(ctx.table, target)
        caused = [] if struck.is_gone else apply_riders(ctx, target, blow, damage.total > 0)
    attacker = ctx.table.get(Character, blow.attacker)
    announce(ctx, target, before, struck, attacker)
    is_felt = damage.total > 0 or not blow.damage.total
    if attacker and WEAPON in blow.tags and is_felt and _STRUCK not in blow.data:
        blow.data[_STRUCK] = 1
        ctx.table.rules.emit(Struck(ctx, target, attacker, blow))
    if state(ctx.table, target).is_gone:
        forget_bleeding(ctx.table, target)
    words = dict.fromkeys([visible_health(ctx.table, target), *caused])
    summary = f"{summary}: {', '.join(words)}" if summary else ""
    return Landed(summary, struck.is_gone and not before.is_gone)


def _lose_hit_points(ctx: Context, target: Character, blow: Blow, damage: Ledger, kind: str) -> str:
    table = ctx.table
    _deal(ctx, target, blow, max(damage.total, 0), kind == NONLETHAL)
    if WEAPON in blow.tags and blow.attacker and not any(term.amount for term in damage):
        return ""
    summary = f"{max(damage.total, 0)} {kind or UNTYPED}"
    if len(damage.terms) > 1 or any(term.label for term in damage):
        attacker = table.get(Character, blow.attacker)
        line = working(table, attacker, summary, damage)
        if attacker and is_private(table, attacker):
            # Without its working it would only repeat the title.
            line.text = []
        ctx.result.add(line)
    say_about(ctx, target, f"{target.name}: {pool_text(table, target, HP)}", style="note")
    return summary


def _getting_through(target: Character, blow: Blow) -> dict[str, int]:
    """What is left of each energy in a blow, and under `UNTYPED` of the rest."""
    rest, through = max(blow.damage.total, 0), {}
    if wards_off(target, set(blow.tags) & _WHOLLY):
        return {}
    for energy in ENERGY:
        if part := rest if energy == blow.type else min(blow.data.get(energy, 0), rest):
            rest -= part
            through[energy] = against_energy(target, energy, part)
    words = [blow.type, *blow.tags]
    rest = against_weapons(target, words, rest)
    meets_reduction = blow.type in PHYSICAL or (WEAPON in blow.tags and blow.type != MAGIC)
    if meets_reduction and not {BYPASSES_DR, BY_HAND} & set(blow.tags):
        rest -= min(rest, reduction(target).against([*words, *fold(blow.weapon).split()]))
    through[UNTYPED] = rest
    if "area" in blow.tags and has_nature(target, "swarm"):
        return {kind: amount + amount // 2 for kind, amount in through.items()}
    return through


def _meet_defenses(target: Character, blow: Blow, damage: Ledger, *, nonlethal: bool) -> None:
    """Add what the target's nature makes of a blow to `damage`, and tag it with what hurt."""
    is_typed = TYPE_GIVEN in blow.tags and blow.type != UNTYPED
    if nonlethal and is_immune(target, NONLETHAL) and blow.source != EXACT:
        damage.add(-damage.total, "soaked")
    elif BY_HAND not in blow.tags or is_typed:
        through = _getting_through(target, blow)
        change = sum(through.values()) - max(damage.total, 0)
        damage.add(change, "soaked" if change < 0 else "vulnerable")
        hurt_by = [kind for kind, amount in through.items() if amount]
        hurt_by += [blow.type, *blow.tags] * (UNTYPED in hurt_by)
        found = {OF_ENERGY: blow.type in ENERGY, SEARING: stops_regeneration(target, hurt_by)}
        blow.tags += [tag for tag, holds in found.items() if holds and tag not in blow.tags]


def _deal(ctx: Context, target: Character, blow: Blow, amount: int, nonlethal: bool) -> None:
    vitals = ctx.table.one(Vitals, target.id)
    cushioned = min(amount, target.traits.get(_TEMPORARY, 0))
    if cushioned:
        target.traits[_TEMPORARY] -= cushioned
    amount -= cushioned
    bruised, lost = (amount, 0) if nonlethal else (0, amount)
    vitals.nonlethal += bruised
    blow.data |= {"cushioned": cushioned, "bruised": bruised, "was stable": int(vitals.stable)}
    vitals.stable &= not lost
    if lost:
        remove_effects(ctx.table, target, lambda effect: is_named_for(effect, "stable"))
    blow.data["lost"] = -set_left(ctx, target, HP, left(ctx.table, target, HP) - lost)


@HIT_POINTS.fills(UNHARM)
def _unharm(ctx: Context, target: Character, blow: Blow) -> None:
    table = ctx.table
    vitals, dealt = table.one(Vitals, target.id), blow.data
    set_left(ctx, target, HP, left(table, target, HP) + dealt.get("lost", 0))
    vitals.nonlethal = max(0, vitals.nonlethal - dealt.get("bruised", 0))
    vitals.stable |= bool(dealt.get("was stable"))
    if cushioned := dealt.get("cushioned"):
        target.traits[_TEMPORARY] = target.traits.get(_TEMPORARY, 0) + cushioned
    close_wound(table, target, blow.id)
    remove_effects(table, target, lambda effect: effect.source == blow.id)
