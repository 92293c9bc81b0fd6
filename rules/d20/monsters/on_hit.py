"""What comes with a monster's hit or hold: its weapon's effects, a rend, and constriction."""

from rules.characters.pools import pool_text
from rules.characters.privacy import say_about
from rules.d20.gear.weapons import PLUS, WITH_A_MANEUVER
from rules.d20.health.hit_points import state
from rules.d20.health.resistances import bane_dice
from rules.d20.health.take_damage import Struck
from rules.d20.monsters.afflictions import expose
from rules.d20.monsters.saves import SPECIALS
from rules.d20.monsters.specials import Special, special_for, special_on
from rules.d20.traits import HP
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.messages import Message
from rules.engine.text import bold
from rules.language.nouns import names_weapon
from rules.model.events import RuleEvent, event_topic
from rules.model.limits import count_use, used
from rules.model.periods import Period

_DRAINED = "become energy drained"


@SPECIALS.on(Struck)
def _deliver(struck: Struck) -> None:
    ctx, attacker, target, blow = struck.ctx, struck.attacker, struck.character, struck.blow
    for effect in (tag.removeprefix(PLUS) for tag in blow.tags if tag.startswith(PLUS)):
        if effect in (*WITH_A_MANEUVER, "rend") or bane_dice(effect, target):
            continue
        special = special_for(attacker, effect)
        is_the_damage = not blow.damage.total and not special.save
        doubles = "critical" in blow.tags and (is_the_damage or _DRAINED in special.steps)
        for _ in range(1 + (doubles and special.runs)):
            _apply_special(ctx, attacker, target, special)
    rend = special_on(attacker, "rend")
    if rend and rend.hits[0] and names_weapon(rend.hits[1], [blow.weapon]):
        key = f"rend:{target.id}"
        count_use(ctx.table, attacker, key, Period.TURN)
        if used(ctx.table, attacker, key, Period.TURN) == rend.hits[0]:
            _apply_special(ctx, attacker, target, rend)


@SPECIALS.bind(event_topic("maneuver succeeds", True), 0)
def _constrict(held: RuleEvent) -> None:
    if held.other and held.tags.any("grapple", "pin"):
        for special in filter(None, [special_on(held.character, "constrict")]):
            _apply_special(held.ctx, held.character, held.other, special)


def _apply_special(ctx: Context, attacker: Character, target: Character, special: Special) -> None:
    if state(ctx.table, target).is_gone:
        return
    if special.runs:
        ctx.result.say(bold(special.name.capitalize()))
        before = target.traits.get("Negative levels", 0)
        expose(ctx, attacker, [target], special)
        if drained := target.traits.get("Negative levels", 0) - before:
            health = pool_text(ctx.table, target, HP)
            say_about(ctx, target, f"{target.name}: {health}", style="note")
            attacker.traits["Temp HP"] = attacker.traits.get("Temp HP", 0) + 5 * drained
            say_about(ctx, attacker, f"{attacker.name} gains {5 * drained} temporary hit points.")
    remind_of_the_rest(ctx, attacker, special)


def remind_of_the_rest(ctx: Context, owner: Character, special: Special) -> None:
    """Give whoever plays a character an ability's note, if any of it is theirs to apply."""
    if not special.is_whole:
        text = f": {special.text}" * (special.text != special.name)
        lead = "See to the rest of" if special.runs else "Apply by hand:"
        said = f"{lead} {special.name}{text}"
        if owner.is_npc:
            ctx.whisper_to_sts(Message().say(f"{owner.name} · {said}"))
        else:
            say_about(ctx, owner, said)
