"""Loads and saves game tables, and finds the one that a channel belongs to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cachetools import TTLCache
from msgspec import json
from sqlalchemy import BigInteger, bindparam, or_, select
from sqlalchemy.exc import IntegrityError

from bot.store.database import Database, Many, Statement
from bot.store.journal import Entry, kept_apart
from bot.store.schema import documents, journal, picks, places, storytellers, trackers
from bot.store.utf8 import as_bytes, from_bytes
from rules.engine.documents import Change, Stored, applied
from rules.engine.table import Seating

CACHED_TABLES = 1000

_TABLE = bindparam("table_id", type_=BigInteger)
_HEAD = (
    select(journal.c.sequence, journal.c.last_number)
    .filter_by(table_id=_TABLE)
    .order_by(journal.c.sequence.desc())
    .limit(1)
)
_TWIN = select(journal.c.sequence).filter_by(interaction_id=bindparam("interaction_id"))
_SEATED = select(places).where(
    or_(*(places.c.place_id == bindparam(name) for name in ("home", "category", "guild")))
)
_DOCUMENTS = select(documents.c.kind, documents.c.key, as_bytes(documents.c.body)).where(
    documents.c.table_id == _TABLE
)
_TRACKERS = select(trackers.c.scene, trackers.c.place_id, trackers.c.view).filter_by(
    table_id=_TABLE, closed=False
)
_ADD_PLACE, _ADD_SEAT = places.insert(), storytellers.insert()
_DROP_DOCUMENT = documents.delete().filter_by(
    table_id=_TABLE, kind=bindparam("kind"), key=bindparam("key")
)


class VersionConflict(Exception):
    """Another process moved the table on after it was loaded."""


class Redelivered(Exception):
    """This interaction is in the journal already."""


class TrackerKey(NamedTuple):
    scene: str
    place: int


@dataclass(frozen=True)
class Snapshot:
    """A table's stored documents, as of one journal entry."""

    documents: Stored
    sequence: int = 0
    last_number: int = 0
    trackers: dict[TrackerKey, str] = field(default_factory=dict)
    """The view that each running scene's tracker should be showing."""


class Tables:
    """A table's id is that of the channel in which it began.

    Documents are cached, but never trusted without a look at the journal's last entry: another
    process, or a restore, may have moved the table on.
    """

    def __init__(self, database: Database) -> None:
        self.database = database
        # They expire, so that no process holds on to a table that another has deleted.
        self._snapshots = TTLCache[int, Snapshot](CACHED_TABLES, ttl=24 * 3600)
        self._put_document = database.upserting(documents, "body").values(body=from_bytes("body"))

    async def at(self, home: int, category: int | None, guild: int) -> int:
        """The table of the first place that has one: a channel, its category, its server."""
        nested = {"home": home, "category": category or home, "guild": guild}
        seated: dict[int, int] = dict(await self.database.read_by_key(_SEATED, **nested))
        return next((seated[place] for place in nested.values() if place in seated), home)

    async def seated(self, *place_ids: int) -> dict[int, int]:
        found = await self.database.read(select(places).where(places.c.place_id.in_(place_ids)))
        return {place.place_id: place.table_id for place in found}

    async def run_by(self, user: int) -> list[int]:
        query = select(storytellers.c.table_id).where(storytellers.c.user_id == user)
        return sorted(found.table_id for found in await self.database.read(query))

    async def picked_by(self, user: int) -> tuple[int, int] | None:
        """The table and the place that an ST's commands by DM go to."""
        found = await self.database.read(select(picks).where(picks.c.user_id == user))
        return (found[0].table_id, found[0].place_id) if found else None

    async def pick(self, user: int, table_id: int, place: int) -> None:
        values = {"user_id": user, "table_id": table_id, "place_id": place}
        await self.database.write(self.database.upsert(picks, values, "table_id", "place_id"))

    async def load(self, table_id: int) -> Snapshot:
        # The head is read first: if a write slips in behind it, saving fails instead of losing it.
        head = await self._head(table_id)
        cached = self._snapshots.get(table_id)
        if cached is not None and (cached.sequence, cached.last_number) == head:
            return cached
        if head == (0, 0):
            self._snapshots.pop(table_id, None)
            return Snapshot({})
        self._snapshots[table_id] = snapshot = await self._read(table_id, *head)
        return snapshot

    async def _head(self, table_id: int) -> tuple[int, int]:
        found = await self.database.read_by_key(_HEAD, table_id=table_id)
        return (found[0][0], found[0][1]) if found else (0, 0)

    async def _read(self, table_id: int, sequence: int, last_number: int) -> Snapshot:
        stored: dict[str, dict[str, bytes]] = {}
        for kind, key, body in await self.database.read_by_key(_DOCUMENTS, table_id=table_id):
            stored.setdefault(kind, {})[key] = body
        running = await self.database.read_by_key(_TRACKERS, table_id=table_id)
        views = {TrackerKey(scene, place): view for scene, place, view in running}
        return Snapshot(stored, sequence, last_number, views)

    async def save(
        self,
        before: Snapshot,
        entry: Entry,
        changes: list[Change],
        views: dict[TrackerKey, str],
        also: Sequence[Statement],
    ) -> None:
        """Commit an entry with its changes, and whatever else belongs in the same transaction."""
        table_id = entry.table_id
        statements = [kept_apart(entry, changes), *self._writing(table_id, changes), *also]
        try:
            await self.database.write(*statements, entry=entry.values())
        except IntegrityError as error:
            if await self.database.read_by_key(_TWIN, interaction_id=entry.interaction_id):
                raise Redelivered from error
            if await self._head(table_id) != (before.sequence, before.last_number):
                raise VersionConflict from error
            raise
        stored = applied(before.documents, changes) if changes else before.documents
        self._snapshots[table_id] = Snapshot(stored, entry.sequence, entry.last_number, views)

    def _writing(self, table_id: int, changes: list[Change]) -> Iterator[Statement]:
        kept: list[dict[str, Any]] = []
        dropped: list[dict[str, Any]] = []
        for change in changes:
            key = {"table_id": table_id, "kind": change.kind, "key": change.key}
            if change.after is None:
                dropped.append(key)
            else:
                kept.append(key | {"body": change.after})
            if change.kind == Seating.KIND:
                yield from _indexing(table_id, json.decode(change.after or "{}", type=Seating))
        yield Many(self._put_document, kept)
        yield Many(_DROP_DOCUMENT, dropped)


def _indexing(table_id: int, seating: Seating) -> Iterator[Statement]:
    table = {"table_id": table_id}
    yield places.delete().filter_by(**table)
    yield storytellers.delete().filter_by(**table)
    yield Many(_ADD_PLACE, [table | {"place_id": place} for place in seating.places])
    yield Many(_ADD_SEAT, [table | {"user_id": st.user} for st in seating.storytellers])
