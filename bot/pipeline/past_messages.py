"""Edits messages sent earlier: marks a result undone, revealed or answered; clears a past turn.

No message's id is stored. Ids are ordered by time, so a result is among the first few messages
after its interaction's id. A message that cannot be found or edited stays as it is.
"""

import logging
from collections.abc import Awaitable, Iterator
from typing import NamedTuple

import discord
from cachetools import LRUCache
from msgspec import json
from sqlalchemy import select

from bot.pipeline.locks import Locks
from bot.pipeline.sending import SEND_ERRORS, describe_error
from bot.pipeline.session import Mark, Session
from bot.render import components
from bot.render.message import bears_reference, stamped
from bot.store.database import Database
from bot.store.schema import trackers
from rules.engine.documents import Change
from rules.model.scene import Scene
from rules.scenes.routes import NEXT, is_turn_control

_NEAR = 20
"""How many messages may come between a command and its result."""
_LONGEST_TURN = 100
_SCENES_REMEMBERED = 10_000
log = logging.getLogger(__name__)


class PassedTurn(NamedTuple):
    scene: str
    place: int


def passed_turns(changes: list[Change]) -> Iterator[PassedTurn]:
    """The scenes whose turn has moved, or that have ended."""
    for change in changes:
        if change.kind == Scene.KIND and change.before is not None:
            before = json.decode(change.before, type=Scene)
            if change.after is None or json.decode(change.after, type=Scene).moves != before.moves:
                yield PassedTurn(before.id, before.place)


class PastMessages:
    """Finds and edits earlier messages, once an action has been answered."""

    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client = client
        self._database = database
        self._turn_began = LRUCache[PassedTurn, int](_SCENES_REMEMBERED)
        """Only narrows the search."""
        self._editing = Locks()
        """One edit at a time in a channel: its tracker shares their rate limit."""

    async def revise(self, session: Session) -> None:
        interaction = session.origin.interaction
        for turn in passed_turns(session.changes):
            await _tolerated(self._clear_turn(turn, session.origin.table_id, interaction.id))
        for mark in session.marks:
            await _tolerated(self._mark(mark, interaction.message))

    async def _clear_turn(self, turn: PassedTurn, table_id: int, now: int) -> None:
        began, self._turn_began[turn] = self._turn_began.get(turn), now
        history = self._client.get_partial_messageable(turn.place).history(
            limit=_LONGEST_TURN, after=discord.Object(began) if began else None
        )
        stale = [
            message
            async for message in history
            if message.id < now
            and message.author == self._client.user
            and any(r.startswith(NEXT.route(turn.scene, "")) for r in components.routes(message))
        ]
        if not stale:
            return
        query = select(trackers.c.message_id).filter_by(table_id=table_id, scene=turn.scene)
        tracked = {row.message_id for row in await self._database.read(query)}
        for message in stale:
            if message.id not in tracked:
                left = components.without(message, lambda route: is_turn_control(route, turn.scene))
                async with self._editing.hold(turn.place):
                    await message.edit(view=left, allowed_mentions=discord.AllowedMentions.none())

    async def _mark(self, mark: Mark, pressed: discord.Message | None) -> None:
        place = (
            await self._client.create_dm(discord.Object(mark.place))
            if mark.in_dm
            else self._client.get_partial_messageable(mark.place)
        )
        async for message in place.history(limit=_NEAR, after=discord.Object(mark.after)):
            if message.author == self._client.user and _is_meant(message, mark):
                if pressed is None or pressed.id != message.id:
                    left = (
                        components.redrawn(message, mark.spent_route) if mark.spent_route else None
                    )
                    await message.edit(view=left, **stamped(message, mark.text))
                return


def _is_meant(message: discord.Message, mark: Mark) -> bool:
    # An ST's DMs hold the results of all their tables, each with numbers of its own.
    answered = message.interaction_metadata
    if mark.is_answer and not (answered and answered.id == mark.after):
        return False
    if mark.reference:
        return bears_reference(message, mark.reference)
    return any(components.is_under(route, mark.spent_route) for route in components.routes(message))


async def _tolerated(step: Awaitable[None]) -> None:
    try:
        await step
    except SEND_ERRORS as error:
        log.info("An earlier message stays as it is: %s", describe_error(error))
