"""Torpor, Final Death, and the other states in which a character can do nothing."""

from collections.abc import Iterator

from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.rule import Rule
from rules.engine.table import Table
from rules.model.effects import Effect, effects_giving, effects_on, has_condition, is_named_for
from rules.model.periods import Period
from rules.model.scene import Skip, SkipReason
from rules.wod.health.boxes import AGGRAVATED, BASHING
from rules.wod.health.track import (
    BECOMES_TORPID,
    DEAD,
    DYING,
    STANDING,
    FullTrack,
    Incapacity,
    incapacity,
)
from rules.wod.pools.pool import Throwing
from rules.wod.vampires.traits import VAMPIRES, is_vampire

TORPOR = Rule(
    "torpor",
    "Torpor and Final Death",
    "Bashing never knocks a vampire out. Lethal in the last box is torpor, and aggravated there is "
    "Final Death. The last was not checked against the book, so it is a setting.",
    ruleset="wod",
    book=True,
    rulings=(
        "To players, an NPC in torpor is dying, and one in Final Death is dead, like a mortal.",
        "The ST says when the time is up. Torpor ends once the last box is healed, and a torpid "
        "vampire spends Vitae on that only when an ST forces it.",
    ),
)
_FINAL = TORPOR.setting(
    "final-death", True, "Aggravated in the last box destroys a vampire. Off, it is torpor too."
)

IN_TORPOR = Incapacity(
    "in torpor", helpless=True, fatal=True, looks_like=DYING, event=BECOMES_TORPID
)
FINAL_DEATH = DEAD._replace(word="in Final Death", looks_like=DEAD)
HELPLESS = "helpless"
STAKED = "staked"


@TORPOR.adds(FullTrack)
def _full_track(full: FullTrack) -> Iterator[Incapacity]:
    if not is_vampire(full.character):
        return
    if full.last == BASHING:
        yield STANDING
    else:
        yield FINAL_DEATH if full.last == AGGRAVATED and _FINAL.of(full.table) else IN_TORPOR


def helplessness(key: str, name: str, rule: Rule, period: Period | None = None) -> Effect:
    """An effect that takes away a character's turns and Defense. Its name follows "is"."""
    conditions = [key, HELPLESS, "no-defense"]
    return Effect(key, name, rule.id, conditions=conditions, period=period, seen_by="table")


def is_torpid(table: Table, vampire: Character) -> bool:
    is_held = has_condition(table, vampire, TORPOR.id) or effects_giving(table, vampire, STAKED)
    return bool(is_held) or incapacity(table, vampire) == IN_TORPOR


def why_helpless(table: Table, character: Character) -> str:
    """`in torpor`; empty for a character who can act."""
    state = incapacity(table, character)
    return state.word if state.helpless else next(_imposed(table, character), "")


def require_awake(ctx: Context, character: Character) -> None:
    if reason := why_helpless(ctx.table, character):
        ctx.limit(f"{character.name} is {reason}, and cannot do that.")


def _imposed(table: Table, character: Character) -> Iterator[str]:
    for effect in effects_on(table, character):
        if HELPLESS in effect.conditions or is_named_for(effect, STAKED):
            yield effect.name


@VAMPIRES.adds(SkipReason)
def _skip_helpless(asked: SkipReason) -> Iterator[Skip]:
    return map(Skip, _imposed(asked.table, asked.character))


@VAMPIRES.on(Throwing)
def _bar_attacks(throwing: Throwing) -> None:
    pool = throwing.pool
    if pool.character and (pool.tags.has("attack") or pool.tags.has("grapple")):
        for reason in _imposed(pool.table, pool.character):
            throwing.ctx.limit(f"{pool.character.name} is {reason}, and cannot fight.")
