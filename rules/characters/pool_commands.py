"""The commands that spend and regain a pool, such as Willpower, by hand."""

from dataclasses import dataclass

from msgspec import Struct

from rules.characters.lookup import acting, by_id, maybe_acting
from rules.characters.pools import check_spend, left, pool_text, pools_of, require_pool, set_left
from rules.characters.privacy import say_about
from rules.characters.traits import Trait, spellings, trait_named
from rules.engine.character import Character
from rules.engine.confirmations import confirmation
from rules.engine.context import Context
from rules.engine.hooks import CharacterEvent, Slot
from rules.engine.names import pick_name, suggest
from rules.engine.refusal import Refusal, within
from rules.engine.replay import replayable
from rules.engine.text import italic, shorten, tidy
from rules.model.events import happening, with_amount

WILLPOWER: Slot[[], str] = Slot("Willpower")
"""The game's name for the pool that `/willpower` spends."""


@dataclass
class RegainingPoints(CharacterEvent):
    """Points are about to be regained by hand. A rule may bar that with `ctx.limit`."""

    pool: str
    reason: str


class Adjustment(Struct):
    character: str
    pool: str
    amount: int
    reason: str


def willpower(
    ctx: Context, amount: int, reason: str, who: str | None, *, regain: bool, force: bool = False
) -> None:
    ctx.force(force)
    adjust(ctx, acting(ctx, who), ctx.table.rules[WILLPOWER](), amount, reason, regain=regain)


def any_pool(
    ctx: Context,
    typed: str,
    amount: int,
    reason: str,
    who: str | None,
    *,
    regain: bool,
    force: bool,
) -> None:
    ctx.force(force)
    character, pools = acting(ctx, who), _by_hand(ctx)
    hint = "An ST makes one with /rules add."
    pool = pools[pick_name(typed, pools, "pool that is spent by hand", hint)]
    adjust(ctx, character, pool.name, amount, reason, regain=regain)


def _by_hand(ctx: Context) -> dict[str, Trait]:
    """Willpower, and pools written as data. The others have commands and rules of their own."""
    rules = ctx.table.rules
    willpower = rules.filled(WILLPOWER)
    return {
        pool.name: pool
        for pool in spellings(rules).values()
        if pool.role == "pool" and (pool.held_by or (willpower and pool.name == willpower()))
        if ctx.caller.is_st or not pool.hidden
    }


def suggest_pools(ctx: Context, typed: str, who: str | None) -> list[str]:
    character, pools = maybe_acting(ctx, who), _by_hand(ctx)
    held = [pool.name for pool in pools_of(ctx.table, character)] if character else pools
    return suggest(typed, (name for name in held if name in pools))


def adjust(
    ctx: Context, character: Character, pool: str, amount: int, reason: str, *, regain: bool
) -> None:
    """A player may always spend. Regaining is an edit, which a locked table has approved."""
    require_pool(ctx.table, character, pool)
    within("The amount", amount, 1, 999)
    reason = shorten(tidy(reason), 200)
    if regain:
        ctx.table.rules.emit(RegainingPoints(ctx, character, pool, reason))
        gist = f"{character.name} would regain {amount} {pool}."
        _apply.request(ctx, Adjustment(character.id, pool, amount, reason), gist)
    else:
        _apply.run(ctx, Adjustment(character.id, pool, -amount, reason))


@confirmation("pool.adjust", Adjustment)
@replayable("pool")
def _apply(ctx: Context, change: Adjustment) -> None:
    character, pool = by_id(ctx, change.character), change.pool
    name, sign = ("gains", 1) if change.amount > 0 else ("spends", -1)
    event = with_amount(ctx, f"{name} {pool}", character, abs(change.amount), "by hand")
    with ctx.aside() as consequences, happening(event):
        if change.amount < 0:
            check_spend(ctx, character, pool, event.amount, "by hand")
        before = left(ctx.table, character, pool)
        moved = set_left(ctx, character, pool, before + sign * event.amount)
    state = pool_text(ctx.table, character, pool)
    if not (moved or consequences):
        raise Refusal(f"{character.name} is already at {state}.")
    if trait_named(ctx.table, pool).hidden:
        ctx.hide_from_players()
    elif character.is_npc:
        ctx.hide()
    ctx.is_sheet_edit = True
    verb = "regains" if sign > 0 else "spends"
    ctx.result.title(f"{character.name} {verb} {abs(moved)} {pool}").say(
        italic(change.reason) if change.reason else ""
    )
    say_about(ctx, character, f"{state} ({before} → {before + moved})")
    ctx.result.absorb(consequences)
