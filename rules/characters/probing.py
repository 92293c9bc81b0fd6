"""Keeps a player from measuring a closed sheet where no Storyteller would see them do it."""

from collections.abc import Iterable

from rules.characters.privacy import may_read
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.messages import Audience, Message
from rules.engine.text import channel
from rules.model.scene import Scene


def blind_if_unwatched(ctx: Context, targets: Iterable[Character]) -> None:
    """For a roll that reads the targets' sheets. Out of the table's sight, only STs see it."""
    if _is_unwatched(ctx) and not all(may_read(ctx.table, ctx.caller.viewer, t) for t in targets):
        ctx.hide(Audience.BLIND)


def note_reached(ctx: Context, characters: Iterable[Character]) -> None:
    """For `report_if_unwatched`, the NPCs that a rule reaches unasked count as named."""
    if not ctx.caller.is_st and _is_unwatched(ctx):
        ctx.named += [one for one in characters if one.is_npc and one.visibility == "seen"]


def report_if_unwatched(ctx: Context) -> None:
    """Send the STs any other result that a player got out of sight, and that names an NPC."""
    is_unsent = ctx.audience in (Audience.TABLE, Audience.ME)
    if ctx.caller.is_st or not (ctx.result and is_unsent and any(c.is_npc for c in ctx.named)):
        return
    if _is_unwatched(ctx):
        copy = Message(list(ctx.result.lines), ctx.result.tone)
        ctx.tell_sts(copy.note(f"From {ctx.caller.name}, out of sight in ", channel(ctx.place)))


def _is_unwatched(ctx: Context) -> bool:
    """Anyone can open a private thread for themselves, but only an ST starts a scene in one."""
    if ctx.audience is not Audience.TABLE:
        return True
    return bool(ctx.private_thread) and not any(
        scene.private_thread == ctx.private_thread for scene in ctx.table.all(Scene)
    )
