"""Each player's choice of critical hit style: dice or the deck."""

from typing import ClassVar, Literal, TypeAlias

from rules.d20.attacks import ATTACKS
from rules.d20.crits.dice import by_dice
from rules.d20.crits.draw import CRIT_DECK, by_deck, cards_drawn
from rules.d20.hits import CRITICAL, Hit, hit_headline, require_fresh
from rules.engine.choices import Option, decision
from rules.engine.context import Context
from rules.engine.documents import Document
from rules.engine.refusal import Refusal
from rules.engine.table import Table
from rules.engine.text import bold, code, count, user
from rules.language.evaluate import Figure

Style: TypeAlias = Literal["dice", "deck"]

MAY_DRAW = Figure(
    "May draw cards", "is not npc", "Whether a critical hit can go by the deck.", ("weapon",)
)
MUST_DRAW = Figure(
    "Must draw cards",
    0,
    "Whether a critical hit goes by the deck, with no choice of dice.",
    ("weapon",),
)
STYLE_BINDS = Figure(
    "Crit style binds", 0, "Whether a player's choice of dice or deck is for good."
)
ATTACKS.provides(MAY_DRAW, MUST_DRAW, STYLE_BINDS)

_WORDS = {"dice": "dice", "deck": "the deck"}


class CritStyle(Document):
    """Keyed by the player's user id."""

    KIND: ClassVar[str] = "crit-style"

    style: Style | None = None


def style_of(table: Table, player: int) -> Style | None:
    return table.one(CritStyle, str(player)).style


def _binds(table: Table) -> bool:
    return bool(STYLE_BINDS.of(table, None))


@ATTACKS.fills(CRITICAL)
def _critical(ctx: Context, hit: Hit) -> None:
    hit.is_critical = True
    if hit.figure(ctx.table, MUST_DRAW):
        _resolve(ctx, hit, "deck")
    elif not (CRIT_DECK.holds_at(ctx.table) and hit.figure(ctx.table, MAY_DRAW)):
        by_dice(ctx, hit)
    elif hit.player and (style := style_of(ctx.table, hit.player)):
        _resolve(ctx, hit, style)
    else:
        ctx.result.title(f"{hit_headline(ctx, hit)}: dice or the deck?", tone="great")
        cards = count(cards_drawn(ctx.table, hit), "card")
        ctx.result.say(bold("Dice"), ": more damage, and nothing else.")
        ctx.result.say(bold("Deck"), f": maximum damage, and draw {cards} to make it worse.")
        if hit.player and _binds(ctx.table):
            ctx.result.note(user(hit.player), " chooses once, for every critical hit to come.")
        options = [Option("Dice", "dice", "primary"), Option("Deck", "deck", "primary")]
        ctx.result.offer(_first_choice.offer(ctx, hit, options, by=[hit.player]))


def _resolve(ctx: Context, hit: Hit, style: Style) -> None:
    (by_deck if style == "deck" and CRIT_DECK.holds_at(ctx.table) else by_dice)(ctx, hit)


@decision("crit.style", Hit)
def _first_choice(ctx: Context, hit: Hit, answer: str) -> None:
    require_fresh(ctx, hit)
    style: Style = "deck" if answer == "deck" else "dice"
    if hit.player == ctx.caller.user and _binds(ctx.table):
        _bind(ctx, ctx.caller.user, style)
        ctx.result.note(user(ctx.caller.user), f" uses {_WORDS[style]} from now on.")
    _resolve(ctx, hit, style)


def _bind(ctx: Context, player: int, style: Style) -> None:
    held = style_of(ctx.table, player)
    if held and held != style and _binds(ctx.table) and not ctx.caller.is_st:
        raise Refusal(
            f"You chose {_WORDS[held]}, and are bound by that. A Storyteller can free you with ",
            code("/crit release"),
            ".",
        )
    ctx.table.one(CritStyle, str(player)).style = style


def choose(ctx: Context, style: Style) -> None:
    (CRIT_DECK if style == "deck" else ATTACKS).require(ctx.table, "/crit")
    if style_of(ctx.table, ctx.caller.user) == style:
        raise Refusal(f"You already use {_WORDS[style]}.")
    _bind(ctx, ctx.caller.user, style)
    bound = ", and is bound by that" if _binds(ctx.table) else ""
    ctx.result.title(f"Crits by {_WORDS[style]}")
    ctx.result.say(user(ctx.caller.user), f" uses {_WORDS[style]} for critical hits{bound}.")


def release(ctx: Context, player: int) -> None:
    ATTACKS.require(ctx.table, "/crit")
    ctx.require_st("release a player from their crit style")
    if (held := style_of(ctx.table, player)) is None:
        raise Refusal(user(player), " has not chosen a crit style.")
    ctx.table.drop(CritStyle, str(player))
    ctx.result.title(f"Released from {_WORDS[held]}")
    ctx.result.say(user(player), " chooses again at their next critical hit.")
