"""Limits how much of a table one player can fill, since all of it is loaded for everyone."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.characters.lookup import search_entries
from rules.engine.character import Character
from rules.engine.context import Context
from rules.engine.refusal import Refusal

CHARACTER_LIMIT = 200
"""As many as one file can bring."""
SIZE_LIMIT = 1_000_000
"""Of all a player's stored sheets, in bytes."""


def require_room_for_one_more(ctx: Context) -> None:
    if len(_own_ids(ctx)) >= CHARACTER_LIMIT:
        raise Refusal(f"A player makes at most {CHARACTER_LIMIT} characters. Delete one first.")


@contextmanager
def within_share(ctx: Context) -> Iterator[None]:
    """Around a change to sheets. A player who is past the limit may still shorten theirs."""
    before = _size(ctx)
    yield
    if _size(ctx) > max(before, SIZE_LIMIT):
        raise Refusal(
            f"A player's sheets hold at most {SIZE_LIMIT // 1000:,} kB in all. "
            "Shorten some notes, or delete a character."
        )


def _size(ctx: Context) -> int:
    return sum(len(ctx.table.encoded(Character.KIND, key) or b"") for key in _own_ids(ctx))


def _own_ids(ctx: Context) -> list[str]:
    """A Storyteller has no limit."""
    everyone = [] if ctx.caller.is_st else search_entries(ctx.table)
    return [entry.id for entry in everyone if entry.owner == ctx.caller.user]
