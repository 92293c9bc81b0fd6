"""The journal: one entry for each thing that happened at a table."""

import asyncio
from collections.abc import Collection
from typing import Any, Literal, TypeVar

from msgspec import Struct, convert, json
from msgspec.structs import asdict
from sqlalchemy import ColumnElement, Executable, and_, or_, select, true

from bot.store import schema
from bot.store.database import Database, Many
from bot.store.schema import journal
from bot.store.utf8 import as_bytes, from_bytes
from rules.engine.context import Fact
from rules.engine.documents import Change, StoredChange
from rules.engine.messages import Audience, Message, Viewer

F = TypeVar("F", bound=Fact)
row, change_row = journal.c, schema.changes.c
_BULKY = 500_000
"""Characters of entries that are decoded off the event loop."""
_MOST_IN_BODY = 100_000
"""Bytes of changed documents. Past this, each is a row of `schema.changes`."""
_ADD_CHANGE = schema.changes.insert().values(before=from_bytes("before"), after=from_bytes("after"))


class Body(Struct, omit_defaults=True):
    """The part of an entry that is stored as JSON."""

    command: str
    result: Message
    """Uncut: every viewer's version of it."""
    dice: list[int] = []
    changes: list[StoredChange] = []
    """Read them with `Journal.changes`, since they may be kept apart."""
    facts: list[tuple[str, Any]] = []
    revealable: bool | None = None
    named: list[str] | None = None
    """The ids of the characters in a hidden result. The first release stored neither of these."""
    changes_apart: bool = False

    def record(self, changes: list[Change]) -> None:
        size = sum(len(change.before or b"") + len(change.after or b"") for change in changes)
        self.changes_apart = size > _MOST_IN_BODY
        self.changes = [] if self.changes_apart else list(map(StoredChange.of, changes))


class Entry(Struct):
    """One action in a table's journal."""

    table_id: int
    sequence: int
    interaction_id: int
    number: int | None
    """Only public results have one, so that the numbers show no gaps."""
    last_number: int
    at: int
    """Seconds since 1970."""
    user_id: int
    place_id: int
    room_id: int
    """The private thread or restricted channel that it happened in; 0 if anyone could see it."""
    audience: Audience
    has_result: bool
    undo: Literal["never", "st", "own"]
    """Who may take it back."""
    body: Body
    undone: bool = False
    revealed: bool = False

    @property
    def reference(self) -> str:
        """What an ST calls it. Players are never shown a hidden entry's."""
        return f"H{self.sequence}" if self.number is None else f"#{self.number}"

    @property
    def can_be_revealed(self) -> bool:
        allowed = self.undo != "own" if self.body.revealable is None else self.body.revealable
        is_hidden = self.audience is not Audience.TABLE
        return allowed and is_hidden and not (self.revealed or self.undone)

    def facts(self, kind: type[F]) -> list[F]:
        return [convert(fact, kind) for name, fact in self.body.facts if name == kind.KIND]

    def values(self) -> dict[str, Any]:
        return asdict(self) | {
            "audience": self.audience.value,
            "body": json.encode(self.body).decode(),
        }


def marker(table_id: int, sequence: int, interaction_id: int, last_number: int, at: int) -> Entry:
    """An entry that only holds a table's place in its numbering. Nobody is ever shown one."""
    return Entry(
        table_id,
        sequence,
        interaction_id,
        number=None,
        last_number=last_number,
        at=at,
        user_id=0,
        place_id=0,
        room_id=0,
        audience=Audience.BLIND,
        has_result=False,
        undo="never",
        body=Body("", Message()),
    )


def kept_apart(entry: Entry, changes: list[Change]) -> Many:
    """The statement that writes the changes which the entry's body has no room for."""
    key = {"table_id": entry.table_id, "sequence": entry.sequence}
    apart = enumerate(changes if entry.body.changes_apart else [])
    return Many(_ADD_CHANGE, [key | asdict(change) | {"position": at} for at, change in apart])


class Journal:
    """One table's entries."""

    def __init__(self, database: Database, table_id: int) -> None:
        self._database = database
        self._mine = row.table_id == table_id

    async def latest(self, *where: ColumnElement[bool], limit: int = 1) -> list[Entry]:
        """Newest first."""
        query = select(journal).where(self._mine, *where).order_by(row.sequence.desc()).limit(limit)
        rows = await self._database.read(query)
        entries = map(_decoded, rows)
        if sum(len(found.body) for found in rows) > _BULKY:
            return await asyncio.to_thread(lambda: list(entries))
        return list(entries)

    async def last(self, *where: ColumnElement[bool]) -> Entry | None:
        return next(iter(await self.latest(*where)), None)

    async def changes(self, entry: Entry) -> list[Change]:
        if not entry.body.changes_apart:
            return [stored.change() for stored in entry.body.changes]
        bodies = as_bytes(change_row.before), as_bytes(change_row.after)
        query = select(change_row.kind, change_row.key, *bodies).order_by(change_row.position)
        own = query.filter_by(table_id=entry.table_id, sequence=entry.sequence)
        return [Change(*found) for found in await self._database.read(own)]

    def mark(self, sequences: Collection[int], **flags: bool) -> Executable:
        return journal.update().where(self._mine, row.sequence.in_(sequences)).values(flags)


def _decoded(found: Any) -> Entry:
    values = dict(found._mapping)
    values["audience"] = Audience(values["audience"])
    values["body"] = json.decode(values["body"], type=Body)
    return Entry(**values)


def visible_to(viewer: Viewer, rooms: Collection[int] | None) -> ColumnElement[bool]:
    """What a viewer may read from inside these rooms; `None` is an ST's DM, which sees all."""
    in_room = true() if rooms is None else row.room_id.in_([0, *rooms])
    if viewer.is_st:
        return in_room
    own = and_(row.user_id == viewer.user, row.audience != Audience.BLIND.value)
    return and_(in_room, or_(row.audience == Audience.TABLE.value, own))
