"""Sleep, sleeplessness and exhaustion."""

from collections.abc import Iterator
from typing import ClassVar, Literal, TypeAlias

from rules.characters.pools import change
from rules.d100.checks.check import Check
from rules.d100.checks.rolling import attempt
from rules.d100.parties import for_each
from rules.d100.sanity.losses import Shaken
from rules.d100.sheets.traits import SAN, WP
from rules.d100.willpower.limits import LIMITS
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.documents import Part
from rules.engine.ledger import Term
from rules.time.effects import Effect, add_effect, has_condition, remove_effects

Night: TypeAlias = Literal["full", "sleepless", "exhausting"]
NIGHT_DIE = 6

EXHAUSTION = LIMITS.setting("exhaustion", 20, "The percent that exhaustion takes off every test.")


class Troubles(Part):
    KIND: ClassVar[str] = "d100-troubles"

    shocks: list[str] = []
    """The losses since the last night's sleep that brought insanity or a disorder."""


@LIMITS.on(Shaken)
def _trouble(shaken: Shaken) -> None:
    troubles, shock = shaken.ctx.table.one(Troubles, shaken.shock.character), shaken.shock
    troubles.shocks = [other for other in troubles.shocks if other != shock.id]
    if shock.is_insanity or shock.is_disorder:
        troubles.shocks.append(shock.id)


@LIMITS.adds(Check)
def _exhaustion(check: Check) -> Iterator[Term]:
    if check.character and has_condition(check.table, check.character, "exhausted"):
        yield Term(-EXHAUSTION.of(check.table), "exhausted")


def sleep(ctx: Context, night: Night, who: str | None) -> None:
    LIMITS.require(ctx.table)
    if ctx.table.config.locked and night == "full":
        ctx.require_st("call a night's sleep while the table is locked")
    for_each(ctx, who, "A night passes", lambda sleeper: _pass_night(ctx, sleeper, night))


def _pass_night(ctx: Context, character: Character, night: Night) -> None:
    if night == "exhausting":
        worn = Effect("exhausted", "Exhausted", LIMITS.id, [], ["exhausted"], seen_by="table")
        add_effect(ctx.table, character, worn)
        penalty = EXHAUSTION.of(ctx.table)
        ctx.result.title(f"{character.name} is exhausted", tone="bad")
        ctx.result.say(f"−{penalty}% to everything until a full night's sleep." if penalty else "")
        change(ctx, character, WP, -ctx.chance.die(NIGHT_DIE))
        return
    is_troubled = bool(ctx.table.one(Troubles, character.id).shocks)
    ctx.table.drop(Troubles, character.id)
    if night == "full" and is_troubled:
        check = Check(ctx.table, character).of_trait(SAN)
        night = "full" if attempt(ctx, check, "SAN, to sleep").succeeds else "sleepless"
    if night == "sleepless":
        ctx.result.title(f"{character.name} has a sleepless night, and regains no WP", tone="bad")
        return
    ctx.result.title(f"{character.name} sleeps the night through", tone="good")
    if remove_effects(ctx.table, character, lambda effect: "exhausted" in effect.conditions):
        ctx.result.say("No longer exhausted.")
    change(ctx, character, WP, ctx.chance.die(NIGHT_DIE))
