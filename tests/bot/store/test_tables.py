from datetime import UTC, datetime

import pytest
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from bot.store import erasure
from bot.store.journal import Journal, marker, row
from bot.store.tables import Redelivered, Tables, VersionConflict
from rules.engine.documents import Change
from tests.databases import contents, opened

TABLE, OTHER, CATEGORY, GUILD = (1 << 60) + 1, (1 << 60) + 2, (1 << 60) + 3, (1 << 60) + 4


async def save(tables, interaction, *changes, table=TABLE, before=None, at=0, also=()):
    before = before or await tables.load(table)
    entry = marker(table, before.sequence + 1, interaction, before.last_number + 1, at)
    entry.body.record(changes)
    await tables.save(before, entry, changes, {}, also)


def note(text, key="a"):
    return Change("note", key, None, text and text.encode())


def seating(*places):
    body = f'{{"places":{list(places)},"storytellers":[{{"user":7}}]}}'
    return Change("seating", "", None, body.encode())


async def test_of_two_processes_only_one_can_move_a_table_on(url, database):
    async with opened(url) as second:
        ours, theirs = Tables(database), Tables(second)
        await save(ours, 1, note("first"), note("spare", "b"))
        stale = await theirs.load(TABLE)
        await save(ours, 2, note("second"), note(None, "b"))
        with pytest.raises(VersionConflict):
            await save(theirs, 3, note("lost"), before=stale)
        assert (await theirs.load(TABLE)).documents == {"note": {"a": b"second"}}
        with pytest.raises(Redelivered):
            await save(theirs, 2, note("twice"))
        await save(theirs, 3, note("third"))
        assert (await ours.load(TABLE)).documents == {"note": {"a": b"third"}}


async def test_the_nearest_seated_place_decides_the_table(database):
    tables = Tables(database)
    assert await tables.at(5, CATEGORY, GUILD) == 5
    await save(tables, 1, seating(GUILD))
    await save(tables, 2, seating(CATEGORY), table=OTHER)
    assert await tables.at(5, None, GUILD) == TABLE
    assert await tables.at(5, CATEGORY, GUILD) == OTHER
    assert await tables.run_by(7) == [TABLE, OTHER]
    # Nobody moved this table on, so trying again would not help.
    with pytest.raises(IntegrityError):
        await save(tables, 3, seating(CATEGORY))


async def test_state_and_numbering_outlive_the_journal(database, monkeypatch):
    monkeypatch.setattr(erasure, "_ROWS_AT_ONCE", 2)
    tables = Tables(database)
    for step in range(5):
        await save(tables, step, note(f"old {step}"), at=step)
    for step, at in enumerate([1, 200, 300]):
        await save(tables, 10 + step, table=OTHER, at=at)
    assert await erasure.prune(database, datetime.fromtimestamp(100, UTC)) == 5
    left = await database.read(select(row.table_id, row.sequence))
    assert sorted(left) == [(TABLE, 5), (OTHER, 2), (OTHER, 3)]
    fresh = await Tables(database).load(TABLE)
    assert (fresh.documents, fresh.last_number) == ({"note": {"a": b"old 4"}}, 5)


async def test_large_changes_are_read_back_and_pruned_with_their_entry(url, database):
    tables, entries = Tables(database), Journal(database, TABLE)
    made = [note("🎲" * 30_000, "b"), note("é", "a")]
    changed = [Change("note", "b", made[0].after, None), Change("note", "a", made[1].after, b"z")]
    for step, changes in enumerate([made, changed]):
        await save(tables, step, *changes)
        assert await entries.changes(await entries.last()) == changes
    await erasure.prune(database, datetime.fromtimestamp(100, UTC))
    assert len((await contents(url))["changes"]) == 2
    assert await entries.changes(await entries.last()) == changed


async def test_erasing_leaves_one_blank_entry(url, database):
    tables = Tables(database)
    await save(tables, 1, note("a secret"), note("another secret" * 10_000, "b"))
    await tables.pick(7, TABLE, TABLE)
    await save(
        tables, 2, Change("note", "a", b"a secret", None), also=erasure.erase_statements(TABLE, 2)
    )
    left = await contents(url)
    assert {name: len(rows) for name, rows in left.items() if rows} == {"journal": 1}
    assert "secret" not in str(left)
    after = await tables.load(TABLE)
    assert (after.documents, after.sequence, after.last_number) == ({}, 2, 0)
