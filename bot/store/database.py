"""Connections, and the one writer through which every change goes."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Executable, Row, Table, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.store import schema
from bot.store.migrate import migrate

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
_PRAGMAS = ("busy_timeout=5000", "journal_mode=WAL", "synchronous=FULL")
_ADD_ENTRY = schema.journal.insert()


@dataclass
class _Write:
    entry: dict[str, Any] | None
    statements: Sequence[Executable]
    done: asyncio.Future[None] = field(default_factory=asyncio.Future)


class Database:
    def __init__(self, url: str) -> None:
        address = make_url(url)
        address = address.set(drivername=_DRIVERS.get(address.drivername, address.drivername))
        self.is_sqlite = address.get_backend_name() == "sqlite"
        # Transactions are begun by hand: SQLite's default BEGIN takes its lock too late, and a
        # single INSERT needs none. Parameters are hidden because they hold secret results.
        self.engine = create_async_engine(
            address, isolation_level="AUTOCOMMIT", hide_parameters=True
        )
        if self.is_sqlite:
            event.listen(self.engine.sync_engine, "connect", _set_pragmas)
        self._writer: AsyncConnection | None = None
        self._waiting: list[_Write] = []
        self._flushing: asyncio.Task[None] | None = None

    async def open(self) -> None:
        async with self.engine.connect() as connection:
            await connection.run_sync(migrate)

    async def close(self) -> None:
        if self._flushing is not None:
            await self._flushing
        if self._writer is not None:
            await self._writer.close()
            self._writer = None
        await self.engine.dispose()

    async def read(self, query: Executable) -> Sequence[Row[*tuple[Any, ...]]]:
        async with self.engine.connect() as connection:
            return (await connection.execute(query)).all()

    async def write(self, *statements: Executable, entry: dict[str, Any] | None = None) -> None:
        """All or nothing, and on disk when it returns. Writes that wait together share a commit."""
        write = _Write(entry, statements)
        self._waiting.append(write)
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        await write.done

    def upsert(self, table: Table, values: dict[str, Any], *changing: str) -> Executable:
        """Insert a row, or where its key is taken set just the `changing` columns."""
        insert = (sqlite.insert if self.is_sqlite else postgresql.insert)(table).values(values)
        changed = {name: insert.excluded[name] for name in changing}
        statement: Executable = insert.on_conflict_do_update(
            index_elements=list(table.primary_key), set_=changed
        )
        return statement

    async def _flush(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._settle(batch)
        finally:
            self._flushing = None

    async def _settle(self, batch: list[_Write]) -> None:
        try:
            await self._commit(batch)
        except Exception as error:  # noqa: BLE001 - handed to whoever asked for the write
            if len(batch) > 1:
                # One write's failure must not fail the others.
                for write in batch:
                    await self._settle([write])
            elif not batch[0].done.done():
                batch[0].done.set_exception(error)
        else:
            for write in batch:
                if not write.done.done():
                    write.done.set_result(None)

    async def _commit(self, batch: list[_Write]) -> None:
        if self._writer is None:
            self._writer = await self.engine.connect()
        writer = self._writer
        entries = [write.entry for write in batch if write.entry]
        statements = [statement for write in batch for statement in write.statements]
        alone = len(entries) + len(statements) == 1
        try:
            if not alone:
                await writer.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN")
            if entries:
                await writer.execute(_ADD_ENTRY, entries)
            for statement in statements:
                await writer.execute(statement)
            if not alone:
                await writer.exec_driver_sql("COMMIT")
        except BaseException:
            # Dropping the connection rolls back whatever state it was left in.
            self._writer = None
            await writer.invalidate()
            await writer.close()
            raise


def _set_pragmas(connection: Any, _: object) -> None:
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
