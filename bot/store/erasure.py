"""Deletes old journal entries, and a whole table on request."""

from datetime import datetime

from sqlalchemy import Executable, exists, select, tuple_

from bot.store.database import Database
from bot.store.journal import marker, row
from bot.store.schema import changes, documents, journal, letters, notices, picks

_ROWS_AT_ONCE = 500


async def prune(database: Database, before: datetime) -> int:
    """Delete older entries, but for each table's last. In small steps, so that play goes on."""
    later = journal.alias().c
    superseded = exists().where(later.table_id == row.table_id, later.sequence > row.sequence)
    old = select(row.table_id, row.sequence).where(row.at < int(before.timestamp()), superseded)
    step = old.order_by(row.at).limit(_ROWS_AT_ONCE)
    deleted = 0
    while found := await database.read(step):
        keys = [tuple(key) for key in found]
        await database.write(
            *(
                table.delete().where(tuple_(table.c.table_id, table.c.sequence).in_(keys))
                for table in (changes, journal)
            )
        )
        deleted += len(found)
    return deleted


def erase_statements(table_id: int, sequence: int) -> list[Executable]:
    """The statements that erase a table, but for the blank entry that commits them."""
    blank = marker(table_id, sequence, 0, 0, 0).values()
    del blank["interaction_id"]
    return [
        journal.delete().where(row.table_id == table_id, row.sequence < sequence),
        journal.update().filter_by(table_id=table_id, sequence=sequence).values(blank),
        *(
            table.delete().filter_by(table_id=table_id)
            for table in (changes, documents, letters, notices, picks)
        ),
    ]
