"""Loading and saving tables, and finding the one that a channel plays at."""

from collections import OrderedDict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from msgspec import json
from sqlalchemy import Executable, select
from sqlalchemy.exc import IntegrityError

from bot.store.database import Database
from bot.store.journal import Entry
from bot.store.schema import documents, journal, picks, places, storytellers, trackers
from rules.engine.documents import Change, Stored, applied
from rules.engine.table import Seating

K = TypeVar("K")
V = TypeVar("V")

CACHED_TABLES = 1000


class Overtaken(Exception):
    """Another process moved the table on after it was loaded."""


class Redelivered(Exception):
    """This interaction is in the journal already."""


class TrackerKey(NamedTuple):
    scene: str
    place: int


@dataclass(frozen=True)
class Snapshot:
    documents: Stored
    sequence: int = 0
    last_number: int = 0
    trackers: dict[TrackerKey, str] = field(default_factory=dict)
    """The view that each running scene's tracker should be showing."""


class _Recent(Generic[K, V]):
    """A cache that forgets what was used longest ago."""

    def __init__(self, size: int) -> None:
        self._size = size
        self.items: OrderedDict[K, V] = OrderedDict()

    def get(self, key: K) -> V | None:
        if key in self.items:
            self.items.move_to_end(key)
        return self.items.get(key)

    def put(self, key: K, value: V) -> V:
        self.items[key] = value
        if len(self.items) > self._size:
            self.items.popitem(last=False)
        return value


class Tables:
    """A table's id is that of the channel in which it began."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._snapshots = _Recent[int, Snapshot](CACHED_TABLES)
        self._seated = _Recent[tuple[int, ...], int](CACHED_TABLES * 4)

    async def at(self, *nested: int) -> int:
        """The table of the first place that has one: a channel, its category, its server."""
        if known := self._seated.get(nested):
            return known
        seated = await self.seated(*nested)
        return self._seated.put(
            nested, next((seated[at] for at in nested if at in seated), nested[0])
        )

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
        cached = self._snapshots.get(table_id)
        if cached is not None and self.database.is_sqlite:
            return cached
        # The head is read first: if a write slips in behind it, saving fails instead of losing it.
        head = await self.database.read(
            select(journal.c.sequence, journal.c.last_number)
            .where(journal.c.table_id == table_id)
            .order_by(journal.c.sequence.desc())
            .limit(1)
        )
        sequence, last_number = (head[0].sequence, head[0].last_number) if head else (0, 0)
        if cached is not None and cached.sequence == sequence:
            return cached
        loaded = await self._read(table_id, sequence, last_number) if head else Snapshot({})
        newest = self._snapshots.get(table_id)
        if newest is not None and newest.sequence > sequence:
            return newest
        return self._snapshots.put(table_id, loaded)

    async def _read(self, table_id: int, sequence: int, last_number: int) -> Snapshot:
        stored: dict[str, dict[str, bytes]] = {}
        read = self.database.read
        for document in await read(select(documents).where(documents.c.table_id == table_id)):
            stored.setdefault(document.kind, {})[document.key] = document.body.encode()
        running = select(trackers).where(trackers.c.table_id == table_id, ~trackers.c.closed)
        views = {TrackerKey(row.scene, row.place_id): row.view for row in await read(running)}
        return Snapshot(stored, sequence, last_number, views)

    async def save(
        self,
        before: Snapshot,
        entry: Entry,
        views: dict[TrackerKey, str],
        also: Sequence[Executable],
    ) -> None:
        """Commit an entry with its changes, and whatever else belongs in the same transaction."""
        table_id, changes = entry.table_id, entry.body.changes
        statements = [each for change in changes for each in self._writing(table_id, change)]
        try:
            await self.database.write(*statements, *also, entry=entry.values())
        except Exception as error:
            # Whether a failed write landed is not always known, so the cache is not trusted.
            self._snapshots.items.pop(table_id, None)
            if not isinstance(error, IntegrityError):
                raise
            twin = select(journal.c.sequence).where(
                journal.c.interaction_id == entry.interaction_id
            )
            raise (Redelivered if await self.database.read(twin) else Overtaken)() from error
        stored = applied(before.documents, changes) if changes else before.documents
        self._snapshots.put(table_id, Snapshot(stored, entry.sequence, entry.last_number, views))
        if any(change.kind == Seating.KIND for change in changes):
            self._seated.items.clear()

    def _writing(self, table_id: int, change: Change) -> Iterator[Executable]:
        key = {"table_id": table_id, "kind": change.kind, "key": change.key}
        if change.after is None:
            yield documents.delete().filter_by(**key)
        else:
            yield self.database.upsert(documents, key | {"body": change.after}, "body")
        if change.kind == Seating.KIND:
            seating = json.decode(change.after or "{}", type=Seating)
            yield places.delete().filter_by(table_id=table_id)
            yield storytellers.delete().filter_by(table_id=table_id)
            for place in seating.places:
                yield places.insert().values(place_id=place, table_id=table_id)
            for seat in seating.storytellers:
                yield storytellers.insert().values(user_id=seat.user, table_id=table_id)
