"""Finds the rows that are about one user, and takes the user out of them."""

from collections.abc import AsyncIterator, Iterator

from msgspec import json
from sqlalchemy import ColumnElement, Executable, func, or_, select, union

from bot.store.database import Database
from bot.store.journal import Entry, Journal, change_row, row
from bot.store.schema import changes, documents, journal, letters, picks, trackers
from rules.engine import text

NOBODY = 1
"""Stands where an erased user's id stood. Discord gives it to no one."""

_ROWS_AT_ONCE = 200
_CHANGED = (change_row.key, change_row.before, change_row.after)
_MAY_MENTION = (row.body, *_CHANGED, letters.c.view, trackers.c.view)


async def tables_of(database: Database, user: int, *, with_mentions: bool = False) -> list[int]:
    """`with_mentions` adds those where only other people's results name the user, and is slow."""
    holds = or_(documents.c.key.contains(str(user)), documents.c.body.contains(str(user)))
    queries = [
        select(table.c.table_id).where(table.c.user_id == user)
        for table in (journal, letters, picks)
    ]
    queries.append(select(documents.c.table_id).where(holds))
    if with_mentions:
        # An unread letter can outlast the journal's entry that sent it.
        for column in _MAY_MENTION:
            queries.append(select(column.table.c.table_id).where(column.contains(str(user))))
    return sorted(found[0] for found in await database.read(union(*queries)))


async def count_entries(database: Database, table_id: int, user: int) -> int:
    query = select(func.count()).where(row.table_id == table_id, row.user_id == user)
    return int((await database.read(query))[0][0])


def entries_of(database: Database, table_id: int, user: int) -> AsyncIterator[Entry]:
    return _paged(Journal(database, table_id), row.user_id == user)


async def _paged(entries: Journal, *where: ColumnElement[bool]) -> AsyncIterator[Entry]:
    """Newest first, and a page at a time, so that other commands get their turn."""
    page = await entries.latest(*where, limit=_ROWS_AT_ONCE)
    while page:
        for entry in page:
            yield entry
        page = await entries.latest(*where, row.sequence < page[-1].sequence, limit=_ROWS_AT_ONCE)


async def letters_caused_by(database: Database, table_id: int, user: int) -> list[str]:
    """The ids of unsent DMs such as an ST's copy of a secret roll, which has the roller's name."""
    waiting = await database.read(select(letters.c.id).filter_by(table_id=table_id))
    if not waiting:
        return []
    own = await database.read(select(row.interaction_id).filter_by(table_id=table_id, user_id=user))
    tokens = {f"{found.interaction_id:016x}" for found in own}
    return [found.id for found in waiting if found.id.partition(".")[0] in tokens]


async def without_own_documents(database: Database, table_id: int, user: int) -> list[Executable]:
    """The statements that take copies of a user's macros and settings out of others' entries."""
    holding = row.user_id != user, row.body.contains(f',"{user}",')
    apart = {"table_id": table_id, "key": str(user)}
    entries = select(change_row.sequence).filter_by(**apart)
    of_theirs = journal.update().where(row.table_id == table_id, row.sequence.in_(entries))
    statements: list[Executable] = [
        of_theirs.values(undo="never"),
        changes.delete().filter_by(**apart),
    ]
    async for entry in _paged(Journal(database, table_id), *holding):
        entry.body.changes = [one for one in entry.body.changes if one.key != str(user)]
        update = journal.update().filter_by(table_id=table_id, sequence=entry.sequence)
        statements.append(update.values(body=entry.values()["body"], undo="never"))
    return statements


def anonymous(stored: str, user: int) -> str:
    """JSON with the user's mentions and id replaced. It still decodes as what it was."""
    for old, new in _replacements(user):
        stored = stored.replace(old, new)
    return stored


def forgetting(table_id: int, user: int, letter_ids: list[str]) -> Iterator[Executable]:
    """The statements that take a user out of all but a table's documents."""
    own = select(row.sequence).filter_by(table_id=table_id, user_id=user)
    yield changes.delete().where(change_row.table_id == table_id, change_row.sequence.in_(own))
    for table in (journal, letters, picks):
        yield table.delete().filter_by(table_id=table_id, user_id=user)
    for letter in letter_ids:
        yield letters.delete().filter_by(id=letter)
    # An undo would hand characters back to a player who is no longer there.
    holds = or_(*(column.contains(str(user)) for column in _CHANGED))
    apart = select(change_row.sequence).where(change_row.table_id == table_id, holds)
    mentions = or_(row.body.contains(str(user)), row.sequence.in_(apart))
    yield journal.update().where(row.table_id == table_id, mentions).values(undo="never")
    for column in _MAY_MENTION:
        table = column.table
        update = table.update().where(table.c.table_id == table_id, column.contains(str(user)))
        stored: ColumnElement[str] = column
        for old, new in _replacements(user):
            stored = func.replace(stored, old, new)
        yield update.values({column: stored})


def _replacements(user: int) -> list[tuple[str, str]]:
    mention, someone = json.encode(text.user(user)), json.encode(text.Span("someone"))
    return [(mention.decode(), someone.decode()), (str(user), str(NOBODY))]
