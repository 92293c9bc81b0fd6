"""Keeping each scene's pinned message true.

What a tracker should show is committed with the action. Publishing sends the newest revision, and
looks again afterwards, so that edits from several commands or processes cannot leave an old one.
"""

import logging
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import discord
from msgspec import json
from sqlalchemy import Executable, Row, select

from bot.locks import Locks
from bot.render.message import for_edit
from bot.responder import SEND_ERRORS, describe, post_in
from bot.session import Session
from bot.store.database import Database
from bot.store.schema import trackers
from bot.store.tables import TrackerKey
from rules.engine.documents import Change
from rules.engine.messages import EVERYONE, View
from rules.engine.text import Text, channel, code
from rules.scenes import tracker
from rules.scenes.state import Scene

log = logging.getLogger(__name__)


@dataclass
class Revisions:
    views: dict[TrackerKey, str]
    statements: list[Executable] = field(default_factory=list)
    due: list[TrackerKey] = field(default_factory=list)


class Trackers:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client = client
        self._database = database
        self._editing = Locks()

    def revise(self, session: Session, changes: list[Change]) -> Revisions:
        """Only a view that differs is revised: an edit for a hidden change would betray it."""
        before, table = session.snapshot.trackers, session.table
        revisions = Revisions(before, due=list(before) if session.recheck_trackers else [])
        if not changes:
            return revisions
        running = {TrackerKey(s.id, s.place) for s in table.all(Scene) if not s.paused}
        wanted = {key: tracker.closed(table, key.scene) for key in before.keys() - running}
        for scene in tracker.touched(table, changes):
            wanted[TrackerKey(scene.id, scene.place)] = tracker.tracker(table, scene)
        revisions.views = {key: view for key, view in before.items() if key in running}
        for key, message in wanted.items():
            view = json.encode(message.cut(EVERYONE)).decode()
            if key in running:
                revisions.views[key] = view
            if view != before.get(key):
                values = _key(session.origin.table_id, key) | {"shown": 0, "view": view}
                values |= {"revision": session.snapshot.sequence + 1, "closed": key not in running}
                upsert = self._database.upsert(trackers, values, "view", "revision", "closed")
                revisions.statements.append(upsert)
                revisions.due.append(key)
        return revisions

    async def publish(self, table_id: int, keys: Iterable[TrackerKey]) -> list[Text]:
        """Returns a warning for each tracker that is now out of date."""
        problems: list[Text] = []
        for key in dict.fromkeys(keys):
            try:
                async with self._editing.hold((table_id, key)):
                    await self._bring_up_to_date(_key(table_id, key))
            except SEND_ERRORS as error:
                log.warning("Could not update a tracker: %s", describe(error))
                problems.append(_out_of_date(key))
        return problems

    async def publish_leftovers(self) -> None:
        """Catch up with what was saved but not yet shown when the process last stopped."""
        for row in await self._database.read(
            select(trackers).where(trackers.c.shown < trackers.c.revision)
        ):
            await self.publish(row.table_id, [TrackerKey(row.scene, row.place_id)])

    async def _bring_up_to_date(self, key: dict[str, Any]) -> None:
        sent = None
        while rows := await self._database.read(select(trackers).filter_by(**key)):
            row = rows[0]
            if sent == (row.revision, row.message_id):
                return
            message_id = await self._show(row, key)
            sent = (row.revision, message_id)
            done = trackers.delete() if row.closed else trackers.update().values(shown=row.revision)
            await self._database.write(done.filter_by(**key, revision=row.revision))

    async def _show(self, row: Row[*tuple[Any, ...]], key: dict[str, Any]) -> int | None:
        view = json.decode(row.view, type=View)
        place = self._client.get_partial_messageable(row.place_id)
        old = place.get_partial_message(row.message_id) if row.message_id else None
        if old is not None:
            try:
                await old.edit(**for_edit(view, row.table_id))
            except discord.HTTPException as error:
                # A live tracker is posted afresh below. A closed one would be left looking live.
                if row.closed and not isinstance(error, discord.NotFound):
                    raise
                log.info("A tracker could not be edited: %s", describe(error))
            else:
                if row.closed:
                    with suppress(discord.HTTPException):
                        await old.unpin()
                return old.id
        if row.closed:
            return None
        new = await post_in(self._client, row.place_id, row.table_id, view)
        claim = trackers.update().filter_by(**key, message_id=row.message_id)
        await self._database.write(claim.values(message_id=new.id))
        kept = await self._database.read(select(trackers).filter_by(**key, message_id=new.id))
        # If another process posted one first, this is the spare. An unpinned tracker still works.
        spare = old if kept else new
        with suppress(discord.HTTPException):
            if spare is not None:
                await spare.delete()
        with suppress(discord.HTTPException):
            if kept:
                await new.pin()
        return new.id


def _out_of_date(key: TrackerKey) -> Text:
    return [
        ["That is saved, but I could not update the tracker in ", channel(key.place), ". "],
        [code("/scene show"), " has the true state, and tries again."],
    ]


def _key(table_id: int, key: TrackerKey) -> dict[str, Any]:
    return {"table_id": table_id, "scene": key.scene, "place_id": key.place}
