"""Connections, and the one writer through which every change goes."""

import asyncio
import sqlite3
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import Executable, Insert, Row, Select, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import engines, schema
from bot.store.formats import bring_up_to_date

Query: TypeAlias = Select[*tuple[Any, ...]]

_ADD_ENTRY = schema.journal.insert()


class Unavailable(Exception):
    """The database is locked, full or out of reach."""


class Many(NamedTuple):
    """One statement, built once, and the values for each time that it runs."""

    statement: Executable
    rows: Sequence[dict[str, Any]]


Statement: TypeAlias = Executable | Many


@dataclass
class _Write:
    entry: dict[str, Any] | None
    statements: Sequence[Statement]
    done: asyncio.Future[None] = field(default_factory=asyncio.Future)


class Database:
    def __init__(self, url: str) -> None:
        self.address = engines.address_of(url)
        self.file = engines.file_of(self.address)
        self.is_sqlite = self.file is not None
        self.engine = engines.engine_for(self.address)
        self._glancing: sqlite3.Connection | None = None
        self._writer: AsyncConnection | None = None
        self._waiting: list[_Write] = []
        self._flushing: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Create the database, or back it up and migrate it, if it needs either."""
        with engines.explained(self.address):
            if self.file is not None and not self.file.exists():
                self.file.touch(0o600)
            await bring_up_to_date(self.engine)

    async def close(self) -> None:
        if self._flushing is not None:
            await self._flushing
        if self._glancing is not None:
            self._glancing.close()
            self._glancing = None
        await self._release_writer()
        await self.engine.dispose()

    async def read(self, query: Executable, **values: Any) -> Sequence[Row[*tuple[Any, ...]]]:
        try:
            try:
                return await self._read(query, values)
            except DBAPIError as error:
                if not error.connection_invalidated:
                    raise
                # The server was restarted while the connection lay idle.
                return await self._read(query, values)
        except Exception as error:
            if engines.is_outage(error):
                raise Unavailable(engines.reason(error)) from error
            raise

    async def glance(self, query: Query, **values: int | str) -> Sequence[Any]:
        """Read a few rows by key, as plain tuples. The query must be one that is built once.

        SQLite does that in less time than a hand-over to its thread takes, and its readers wait
        for no writer, so there it is done on the spot.
        """
        if self.file is None:
            return await self.read(query, **values)
        sql, constants = _for_sqlite(query)
        try:
            if self._glancing is None:
                self._glancing = sqlite3.connect(self.file, timeout=0, isolation_level=None)
            return self._glancing.execute(sql, constants | values).fetchall()
        except sqlite3.OperationalError:
            return await self.read(query, **values)

    async def write(self, *statements: Statement, entry: dict[str, Any] | None = None) -> None:
        """All or nothing, and on disk when it returns. Writes that wait together share a commit."""
        write = _Write(entry, statements)
        self._waiting.append(write)
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        await write.done

    def upsert(self, table: Table, values: dict[str, Any], *changing: str) -> Executable:
        """Insert a row, or where its key is taken set just the `changing` columns."""
        return self.upserting(table, *changing).values(values)

    def upserting(self, table: Table, *changing: str) -> Insert:
        """The same without the values, for `Many`."""
        return _upserting(self.is_sqlite, table, changing)

    async def _read(
        self, query: Executable, values: dict[str, Any]
    ) -> Sequence[Row[*tuple[Any, ...]]]:
        async with self.engine.connect() as connection:
            return (await connection.execute(query, values)).all()

    async def _flush(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._settle(batch)
        finally:
            self._flushing = None

    async def _settle(self, batch: list[_Write]) -> None:
        failure = None
        try:
            await self._commit(batch)
        except Exception as error:  # noqa: BLE001 - handed to whoever asked for the write
            failure = Unavailable(engines.reason(error)) if engines.is_outage(error) else error
        if failure and len(batch) > 1 and not isinstance(failure, Unavailable):
            # One write's mistake must not fail the others.
            await self._settle(batch[: len(batch) // 2])
            await self._settle(batch[len(batch) // 2 :])
            return
        for write in batch:
            if write.done.cancelled():
                continue
            if failure:
                write.done.set_exception(failure)
            else:
                write.done.set_result(None)

    async def _commit(self, batch: list[_Write]) -> None:
        # In one order, so that two processes cannot each hold a table that the other wants.
        entries = sorted((each.entry for each in batch if each.entry), key=itemgetter("table_id"))
        steps: list[Statement] = [Many(_ADD_ENTRY, entries)] if entries else []
        steps += [statement for write in batch for statement in write.statements]
        alone = sum(len(step.rows) if isinstance(step, Many) else 1 for step in steps) == 1
        if self._writer is None:
            self._writer = await self.engine.connect()
        writer, keep = self._writer, False
        try:
            async with nullcontext() if alone else engines.transaction(writer):
                for step in steps:
                    if not isinstance(step, Many):
                        await writer.execute(step)
                    elif step.rows:
                        await writer.execute(*step)
            # A server's connection can go stale, which the pool notices. A file's cannot.
            keep = self.is_sqlite
        finally:
            if not keep:
                await self._release_writer()

    async def _release_writer(self) -> None:
        writer, self._writer = self._writer, None
        if writer is not None:
            await writer.close()


@cache
def _for_sqlite(query: Query) -> tuple[str, dict[str, Any]]:
    compiled = query.compile(dialect=sqlite.dialect(paramstyle="named"))
    return str(compiled), dict(compiled.params)


@cache
def _upserting(is_sqlite: bool, table: Table, changing: tuple[str, ...]) -> Insert:
    insert = (sqlite.insert if is_sqlite else postgresql.insert)(table)
    changed = {name: insert.excluded[name] for name in changing}
    statement: Insert = insert.on_conflict_do_update(
        index_elements=list(table.primary_key), set_=changed
    )
    return statement
