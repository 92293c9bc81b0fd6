"""`/call`: the ST asks for a roll, each player taps once, and one message collects the results."""

from typing import ClassVar

from msgspec.structs import replace

from rules.characters.lookup import EVERYONE, several
from rules.dice import macros
from rules.dice.roll import COMMENT_LIMIT, Request, public_roll, roll_each
from rules.engine.buttons import handler
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.documents import Change, Document
from rules.engine.messages import Audience, Line, Message
from rules.engine.refusal import Refusal
from rules.engine.text import fold, italic, joined, listing, shorten, tidy

OPEN_LIMIT = 20
_MOST_IN_FULL = 6


class Call(Document):
    KIND: ClassVar[str] = "call"

    id: str
    pool: str
    called: list[str]
    comment: str = ""
    secret: Audience | None = None
    results: dict[str, list[Line]] = {}
    reference: str = ""
    """The call's own number, which an edit would otherwise take off its message."""
    place: int = 0


def call(ctx: Context, pool: str, who: str | None, secret: Audience | None, comment: str) -> None:
    ctx.require_st("call for a roll")
    characters = several(ctx, who or EVERYONE)
    if any(character.is_npc for character in characters):
        raise Refusal("A call is for players' characters. Roll for NPCs with /roll.")
    text, remark = macros.expand(ctx, pool)
    trial = ctx.rehearsal()
    roll_each(trial, [trial.table.one(Character, one.id) for one in characters], Request(text))
    for stale in ctx.table.keys(Call)[: 1 - OPEN_LIMIT]:
        ctx.table.drop(Call, stale)
    said = shorten(tidy(comment) or remark, COMMENT_LIMIT)
    made = Call(ctx.new_id(), text, [one.id for one in characters], said, secret, place=ctx.place)
    board = _results_message(ctx, ctx.table.put(made, made.id))
    # A mention would bring whoever is outside a private thread into it.
    if not ctx.private_thread or fold(who or EVERYONE) != EVERYONE:
        board.pings = [c.owner for c in characters if c.owner is not None and not c.away]
    if ctx.caller.in_dm:
        ctx.announce(board)
        ctx.reply.say("Called, in the channel.")
    else:
        ctx.result, made.reference = board, _reference(ctx)


@handler("call")
def _press_roll(ctx: Context, call_id: str, whose: str) -> None:
    if whose == "rest":
        ctx.require_st("roll for the others")
    open_call = ctx.table.get(Call, call_id)
    if open_call is None:
        raise Refusal("That call is closed. Nothing was rolled.")
    waiting = _waiting(ctx, open_call)
    rollers = [c for c in waiting if whose == "rest" or c.owner == ctx.caller.user]
    if not rollers:
        raise Refusal("You have no character that this call is still waiting for.")
    if ctx.caller.on_private_message:
        if open_call.place != ctx.place:
            raise Refusal("That call was made in another channel. Nothing was rolled.")
        ctx.audience = Audience.TABLE
    ctx.hide(open_call.secret)
    ctx.is_sts_roll = True
    for roller, result in zip(
        rollers, roll_each(ctx, rollers, Request(open_call.pool)), strict=True
    ):
        open_call.results[roller.id] = _collected(ctx, open_call, roller, result)
        ctx.result.absorb(result)
    if ctx.result.buttons and not ctx.is_hidden:
        ctx.reply.say("You can still act on that roll.").offer(ctx.result.buttons)
    ctx.update, ctx.result_is_in_update = _results_message(ctx, open_call), not ctx.is_hidden
    if ctx.caller.on_private_message:
        # It was found among the open choices, so the table's own copy has scrolled away.
        ctx.announce(ctx.update)
        ctx.update = Message().say("Rolled. The call is posted again, with its results.")
    if len(rollers) == len(waiting):
        ctx.table.drop(Call, call_id)


def open_calls(ctx: Context) -> list[Message]:
    """Those made here that the caller can still answer, newest first."""
    return [
        _results_message(ctx, one)
        for one in sorted(ctx.table.all(Call), key=lambda one: one.id, reverse=True)
        if one.place == ctx.place
        if any(ctx.caller.acts_for(c.owner) for c in _waiting(ctx, one))
    ]


def reopen(ctx: Context, undone: list[Change], place: int) -> None:
    """A call's buttons go with its last roll. If that is taken back, the call is posted again."""
    closed = (change.key for change in undone if change.kind == Call.KIND and not change.after)
    for open_call in filter(None, (ctx.table.get(Call, key) for key in closed)):
        if open_call.secret is None:
            ctx.announce(_results_message(ctx, open_call), place)


def _reference(ctx: Context) -> str:
    is_numbered = ctx.next_number and ctx.audience is Audience.TABLE and not ctx.private_thread
    return f"#{ctx.next_number}" if is_numbered else ""


def _collected(ctx: Context, open_call: Call, roller: Character, result: Message) -> list[Line]:
    # An open call's roll can still hide itself, as one on a hidden table does.
    if ctx.is_hidden:
        return Message().say(f"{roller.name} has rolled in secret").lines
    first, *rest = result.lines
    first = replace(first, text=joined([first.text, _reference(ctx)]))
    return [first, *rest] if len(open_call.called) <= _MOST_IN_FULL else [first]


def _waiting(ctx: Context, open_call: Call) -> list[Character]:
    left = (ctx.table.get(Character, c) for c in open_call.called if c not in open_call.results)
    return [character for character in left if character is not None]


def _results_message(ctx: Context, open_call: Call) -> Message:
    shown = public_roll(ctx.table, open_call.pool)
    board = Message().title(f"Roll {shown}", full=f"Roll {open_call.pool}")
    board.say(italic(open_call.comment))
    for lines in open_call.results.values():
        board.add(*lines)
    if waiting := _waiting(ctx, open_call):
        board.say(f"Waiting for {listing(character.name for character in waiting)}.")
        board.offer(_press_roll.button("Roll", open_call.id, "own", style="primary"))
        board.offer(_press_roll.button("ST: roll the rest", open_call.id, "rest"))
    return board.note(open_call.reference)
