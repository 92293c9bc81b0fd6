"""Two processes on one database. A server's commands reach one, and its ST's DMs the other."""

import pytest
import pytest_asyncio

from tests.databases import new_database
from tests.standin.audit import audit
from tests.standin.process import started
from tests.standin.server import DM, StandIn
from tests.standin.tables import Table

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shards(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shards")
    url = new_database(folder)
    async with (
        StandIn.serving() as discord,
        started(discord, folder, url, SHARD_COUNT="2", SHARD_IDS="0") as first,
        started(discord, folder, url, SHARD_COUNT="2", SHARD_IDS="1") as second,
    ):
        await first.until(lambda: 0 in discord.gateway.sessions)
        await second.until(lambda: 1 in discord.gateway.sessions)
        assert discord.syncs == 1
        yield discord, url
        assert (await first.stop(), await second.stop()) == (0, 0)
        assert "ERROR" not in first.output + second.output


@pytest_asyncio.fixture(loop_scope="module")
async def table(shards):
    discord, url = shards
    table = await Table.set_up(discord)
    await table.ask(table.st, "scene start")
    await table.tracker_shows("Nobody has joined")
    yield table
    await audit(discord, url, table.channel)


async def test_both_write_one_table_and_one_tracker(table):
    discord, calls = table.discord, []
    players = [discord.member() for _ in range(10)]
    for number, player in enumerate(players):
        await table.ask(player, "character create", name=f"Pc{number}")
    for number, player in enumerate(players):
        calls.append(await table.send(player, "scene join"))
        calls.append(await discord.send(table.st, DM, "scene add", name=f"Npc{number}"))
    assert {call.shard for call in calls} == {0, 1}
    for call in calls:
        await discord.settled(call)
    names = [f"{kind}{number}" for kind in ("Pc", "Npc") for number in range(10)]
    await discord.until(lambda: any(all(n in t.text for n in names) for t in table.trackers))
    assert len(table.trackers) == 1


async def test_each_reads_what_the_other_wrote(table):
    await table.ask(table.ana, "character create", name="Mara", traits="Strength 2")
    await table.discord.ask(table.st, DM, "character set", who="Mara", traits="Strength 4")
    assert "Strength 4" in (await table.ask(table.ana, "character show")).text


async def test_an_edit_that_is_overtaken_is_put_right(table):
    discord = table.discord
    slow = discord.hold("PATCH", f"/{table.channel}/messages/", times=1)
    await discord.ask(table.st, DM, "scene add", name="Early")
    await discord.until(lambda: slow.hits)
    await table.ask(table.st, "scene add", name="Late")
    await table.tracker_shows("Late")
    (tracker,) = table.trackers
    await overwritten_and_mended(discord, slow, tracker)
    assert "Late" in tracker.text


async def test_an_edit_that_arrives_after_the_scene_has_ended_is_put_right(table):
    discord, (tracker,) = table.discord, table.trackers
    slow = discord.hold("PATCH", f"/{table.channel}/messages/", times=1)
    await discord.ask(table.st, DM, "scene add", name="Early")
    await discord.until(lambda: slow.hits)
    await table.ask(table.st, "scene pause")
    await discord.until(lambda: not tracker.pinned)
    await overwritten_and_mended(discord, slow, tracker)
    assert "Early" not in tracker.text
    assert not tracker.buttons


async def overwritten_and_mended(discord, slow, tracker):
    edits = tracker.edits
    slow.lift()
    await discord.until(lambda: tracker.edits >= edits + 2)
