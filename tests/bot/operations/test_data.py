"""`croupier backup`, `restore`, `move` and `doctor`."""

import sqlite3
from contextlib import closing
from functools import partial

import pytest

from bot.store import backups, schema
from bot.store.journal import marker
from bot.store.tables import Tables
from rules.engine.documents import Change
from tests.databases import contents, new_database, opened
from tests.standin import payloads


async def write(url, table_id, text):
    async with opened(url) as database:
        tables = Tables(database)
        before = await tables.load(table_id)
        sequence = before.sequence + 1
        entry = marker(table_id, sequence, table_id * 100 + sequence, sequence, 0)
        changes = [Change("note", key, None, text.encode()) for key in ("a", "B", "é")]
        entry.body.record(changes)
        await tables.save(before, entry, changes, {}, [])


async def read(url, table_id):
    async with opened(url) as database:
        snapshot = await Tables(database).load(table_id)
    return snapshot.documents.get("note", {}).get("é"), snapshot.sequence, snapshot.last_number


@pytest.fixture
async def url(tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "_ROWS_AT_ONCE", 2)
    url = new_database(tmp_path)
    await write(url, 1, "kept")
    return url


@pytest.fixture
def command(croupier, discord, url):
    return partial(croupier, discord, url)


async def test_a_restore_goes_back_and_can_itself_be_taken_back(command, url, tmp_path):
    status, output = await command("backup")
    backup = tmp_path / output.split()[-1]
    assert (status, backup.stat().st_mode & 0o777) == (0, 0o600)
    assert list(backup.parent.iterdir()) == [backup]
    await write(url, 1, "later")
    await write(url, 2, "another table")

    untouched = backup.read_bytes()
    _, output = await command("restore", backup)
    assert await read(url, 1) == (b"kept", 3, 2)
    assert await read(url, 2) == (None, 2, 1)
    assert backup.read_bytes() == untouched

    _, output = await command("restore", output.split()[-1])
    assert await read(url, 1) == (b"later", 4, 2)
    assert await read(url, 2) == (b"another table", 3, 1)
    assert (await command("restore", output.split()[-1]))[0] == 0
    assert await read(url, 1) == (b"kept", 5, 2)


async def test_bad_files_change_nothing(command, url, tmp_path):
    before = await contents(url)
    await command("backup", "good.db")
    good = (tmp_path / "good.db").read_bytes()
    for name, data in {
        "cut": good[:9000],
        "text": b"hello " * 99,
        "empty": b"",
        "new": good,
    }.items():
        (tmp_path / name).write_bytes(data)
    with closing(sqlite3.connect(tmp_path / "new", isolation_level=None)) as newer:
        newer.execute("UPDATE alembic_version SET version_num = '9000'")
    for arguments, wanted in [
        ("restore cut", "cut is damaged"),
        ("restore text", "not a backup"),
        ("restore empty", "not a backup"),
        ("restore new", "new is from a newer release"),
        ("restore missing", "Cannot read missing"),
        ("backup good.db", "exists already"),
        ("backup text/inside.db", "Cannot write a backup in text"),
    ]:
        status, output = await command(*arguments.split())
        assert (status, output.count("\n"), wanted in output) == (1, 1, True), output
    assert await contents(url) == before


async def test_a_mistyped_database_is_not_backed_up_as_an_empty_one(croupier, discord, tmp_path):
    status, output = await croupier(discord, f"sqlite:///{tmp_path}/typo.db", "backup")
    assert (status, "There is nothing in" in output) == (1, True)
    assert not list(tmp_path.iterdir())


async def test_a_move_needs_an_empty_database(croupier, discord, url, tmp_path):
    source = f"sqlite:///{tmp_path}/source.db"
    await write(source, 5, "moved")
    status, output = await croupier(discord, source, "move", url)
    assert (status, "in play already" in output) == (1, True)
    empty = new_database(tmp_path)
    assert (await croupier(discord, source, "move", empty))[0] == 0
    assert await contents(empty) == await contents(source)


async def test_the_doctor_checks_everything_and_changes_nothing(command, url, tmp_path):
    before = await contents(url)
    status, output = await command("doctor")
    assert (status, [line.split()[0] for line in output.splitlines()]) == (0, ["ok"] * 3)
    assert f"format {schema.FORMAT}, 1 table" in output
    assert "oauth2/authorize" in output
    assert payloads.TOKEN not in output
    assert await contents(url) == before

    status, output = await command("doctor", DATABASE_URL="nonsense", DISCORD_TOKEN="a.b.c")
    assert (status, [line.split()[0] for line in output.splitlines()]) == (
        1,
        ["ok", "FAIL", "FAIL"],
    )
    _, output = await command("doctor", DATABASE_URL="sqlite:///new.db")
    assert "will be set up" in output
    assert not (tmp_path / "new.db").exists()
    assert "FAIL settings SHARD_COUNT" in (await command("doctor", SHARD_COUNT="0"))[1]
