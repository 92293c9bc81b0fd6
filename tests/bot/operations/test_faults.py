"""One real process, and everything that can go wrong around it."""

import sys

import psutil
import pytest
import pytest_asyncio

from bot.pipeline.flood_limit import BURST
from tests.databases import POSTGRES, locked
from tests.standin import payloads
from tests.standin.audit import audit
from tests.standin.server import DM
from tests.standin.tables import Table

pytestmark = pytest.mark.asyncio(loop_scope="module")
SECRET = "the butler did it"


@pytest_asyncio.fixture(loop_scope="module")
async def table(bot):
    """A new table. Whatever befalls it, its records must add up and its secret be kept."""
    table = await Table.set_up(bot.discord)
    yield table
    bot.discord.lift_faults()
    await audit(bot.discord, bot.url, table.channel)
    assert not table.showing(SECRET)
    for unwanted in (SECRET, payloads.TOKEN, "interaction-token", "ERROR"):
        assert unwanted not in bot.process.output


async def test_200_racing_commands_lose_nothing(bot, table):
    names = [f"Racer {number}" for number in range(200)]
    calls = [await table.send(bot.discord.member(), "character create", name=n) for n in names]
    for call in calls:
        await bot.discord.settled(call)
    await bot.discord.until(lambda: len(table.messages) > len(names))
    shown = sorted(table.messages, key=lambda message: message.number)
    assert [message.number for message in shown] == list(range(1, 202))
    assert [message.text.partition(" joins")[0] for message in shown[1:]] == names


async def test_a_redelivered_interaction_does_nothing(bot, table):
    call = await table.send(table.ana, "roll", pool="5", comment="once")
    await bot.discord.deliver(call)
    await bot.discord.settled(call)
    await bot.discord.deliver(call)
    await table.ask(table.ana, "roll", pool="5", comment="next")
    assert [message.number for message in table.messages] == [1, 2, 3]
    assert len(table.showing("once")) == 1


async def test_a_late_answer_is_deferred_in_private(bot, table):
    discord = bot.discord
    await table.ask(table.st, "scene start")
    await table.ask(table.st, "scene add", name="Thug")
    await table.tracker_shows("Thug")
    async with locked(bot.url):
        public = await table.send(table.ana, "roll", pool="5", comment="late")
        hidden = await table.send(table.ana, "roll", pool="5", comment=SECRET, secret="me")
        pressed = await discord.press(table.st, table.trackers[0], "My status")
        await discord.until(lambda: public.deferred and hidden.deferred and pressed.deferred)
        assert public.original.ephemeral
        assert hidden.original.ephemeral

    await discord.settled(hidden)
    assert SECRET in hidden.original.text
    late = await table.shows("late")
    assert late in public.replies
    assert f"For <@{table.ana}>" in late.text
    await discord.until(lambda: public.original.deleted and pressed.replies)
    assert all(reply.ephemeral for reply in pressed.replies)


async def test_rate_limits_and_server_errors_are_ridden_out(bot, table):
    limited = bot.discord.fail("POST", "/callback", 429, times=2)
    await table.ask(table.ana, "roll", pool="5", comment="limited")
    broken = bot.discord.fail("POST", "/callback", 502, times=1)
    await table.ask(table.ana, "roll", pool="5", comment="broken")
    assert (limited.hits, broken.hits) == (2, 1)
    assert len(table.showing("limited")) == len(table.showing("broken")) == 1


async def test_an_answer_that_got_through_despite_an_error_is_not_repeated(bot, table):
    bot.discord.fail("POST", "/callback", 502, times=1, lands=True)
    bot.discord.fail("POST", f"/{payloads.dm_of(table.st)}/messages", 403, 50007)
    call = await table.ask(table.st, "roll", pool="5", comment=SECRET, secret="st")
    await table.says(call, "I could not DM you")
    assert call.text.count(SECRET) == 1


async def test_a_deferral_that_got_through_despite_errors_still_gets_its_answer(bot, table):
    lost = bot.discord.fail("POST", "/callback", 400, times=1, lands=True)
    async with locked(bot.url):
        call = await table.send(table.ana, "roll", pool="5", comment=SECRET, secret="me")
        await bot.discord.until(lambda: lost.hits)
    await table.says(call, SECRET)


async def test_a_button_on_a_deleted_message_is_still_answered(bot, table):
    discord = bot.discord
    await table.ask(table.ana, "character create", name="Mara")
    await table.ask(table.st, "call", pool="wits")
    board = await table.shows("Waiting for Mara")
    board.deleted = True
    pressed = await discord.press(table.ana, board, "Roll")
    assert await table.shows("Mara: ") in pressed.replies

    preview = (await table.ask(table.st, "table delete")).original
    preview.deleted = True
    async with locked(bot.url):
        await table.send(table.ana, "roll", pool="5")
        late = await discord.press(table.st, preview, "Cancel")
        await discord.until(lambda: late.deferred)
    await table.says(late, "Canceled")
    assert not table.showing("Canceled")


async def test_a_late_pick_on_a_dismissed_panel_is_answered_and_keeps_its_secret(bot, table):
    discord = bot.discord
    await table.ask(table.st, "scene start")
    await table.ask(table.st, "character create", name=SECRET, npc=True)
    await table.ask(table.ana, "character create", name="Mara")
    sts, anas = [(await table.ask(user, "play")).original for user in (table.st, table.ana)]
    await discord.settled(await discord.pick(table.st, sts, "Add a hidden NPC"))
    sts.deleted = anas.deleted = True
    async with locked(bot.url):
        hidden = await discord.pick(table.st, sts, SECRET)
        public = await discord.pick(table.ana, anas, "Spend 1 Willpower")
        await discord.until(lambda: hidden.deferred and public.deferred)
    await table.says(hidden, f"{SECRET} joins")
    assert await table.shows("Mara spends") in public.replies
    for call in (hidden, public):
        [panel] = await discord.until(
            lambda c=call: [r for r in c.replies if "Refresh" in r.buttons]
        )
        assert panel.ephemeral


async def test_a_dropped_gateway_resumes_and_misses_nothing(bot, table):
    session, logins = bot.discord.gateway.sessions[0], bot.discord.gateway.logins
    session.drop()
    await table.ask(table.ana, "roll", pool="5", comment="meanwhile")
    assert len(table.showing("meanwhile")) == 1
    assert (session.resumes, bot.discord.gateway.logins) == (1, logins)


async def test_a_reply_that_fails_is_posted_if_public_and_is_in_the_history(bot, table):
    expired = bot.discord.fail("POST", "/callback", 404, 10062)
    await table.send(table.ana, "roll", pool="5", comment=SECRET, secret="me")
    await table.send(table.ana, "roll", pool="5", comment="in the open")
    assert (await table.shows("in the open")).number == 2
    deleted = bot.discord.fail("POST", f"/{table.channel}/messages", 404, 10003)
    await table.send(table.ana, "roll", pool="5", comment="never shown")
    await bot.discord.until(lambda: deleted.hits)
    expired.lift()
    assert "never shown" in (await table.ask(table.ana, "history", number="3")).text
    assert SECRET in (await table.ask(table.st, "history", number="H2")).text
    assert not table.showing("never shown")


async def test_a_locked_database_delays_a_roll_and_then_refuses_it(bot, table):
    async with locked(bot.url):
        refused = await table.ask(table.ana, "roll", pool="5", comment="refused")
        assert "cannot reach its records" in refused.text
        assert "This table plays" in (await table.ask(table.ana, "history")).text
        delayed = await table.send(table.ana, "roll", pool="5", comment="delayed")
        await bot.discord.until(lambda: delayed.deferred)
    assert (await table.shows("delayed")).number == 2


@pytest.mark.skipif(bool(POSTGRES) or sys.platform != "linux", reason="caps SQLite's file size")
async def test_a_full_disk_refuses_rolls_until_there_is_room(bot, table):
    process = psutil.Process(bot.process.pid)
    soft, hard = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, hard))
    try:
        rolled = await table.ask(table.ana, "roll", pool="5", comment=SECRET)
        created = await table.ask(table.ana, "character create", name="Mara")
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, (soft, hard))
    assert "cannot reach its records" in rolled.text
    assert "cannot reach its records" in created.text
    await table.ask(table.ana, "character create", name="Mara")
    assert (await table.shows("Mara joins")).number == 2


async def test_a_deleted_channel_loses_nothing_done_by_dm(bot, table):
    await table.ask(table.st, "scene start")
    await table.tracker_shows("Nobody has joined")
    gone = [bot.discord.fail(v, f"/{table.channel}/", 404, 10003) for v in ("POST", "PATCH")]
    call = await bot.discord.ask(table.st, DM, "scene add", name="Thug")
    await table.says(call, "could not post in")
    await table.says(call, "could not update the tracker")
    for fault in gone:
        fault.lift()
    assert "Thug" in (await table.ask(table.st, "scene show")).text
    await table.tracker_shows("Thug")


async def test_a_tracker_in_an_archived_thread_is_posted_afresh(bot, table):
    discord = bot.discord
    thread = Table(discord, await discord.channel(table.channel), table.st, table.ana)
    await thread.ask(table.st, "scene start")
    await thread.tracker_shows("Nobody has joined")
    discord.fail("PATCH", f"/{thread.channel}/messages/{thread.trackers[0].id}", 400, 50083)
    await thread.ask(table.st, "scene add", name="Thug")
    await thread.tracker_shows("Thug")
    assert len(thread.trackers) == 1


@pytest.mark.parametrize("loss", ["left the server", "lost the role"])
async def test_a_former_storyteller_gets_no_secrets(bot, loss):
    discord = bot.discord
    table, deputy = await Table.set_up(discord, by_role=True), discord.member()
    await table.ask(table.st, "st add", user=payloads.Mention(deputy))
    (discord.left.add if loss == "left the server" else discord.st_role.remove)(table.st)
    await table.ask(table.ana, "roll", pool="5", comment=SECRET, secret="blind")
    await discord.until(lambda: any(SECRET in dm.text for dm in discord.dms(deputy)))
    assert "no longer a Storyteller" in (await discord.ask(table.st, DM, "history")).text
    if loss == "lost the role":
        assert SECRET not in (await table.ask(table.st, "st inbox")).text
    assert not any(SECRET in message.text for message in discord.dms(table.st) + table.messages)


async def test_a_dm_is_refused_while_discord_cannot_say_who_sent_it(bot, table):
    bot.discord.fail("GET", f"/members/{table.st}", 503)
    assert "Nothing changed" in (await bot.discord.ask(table.st, DM, "roll", pool="5")).text


async def test_a_flood_is_slowed_and_hurts_nobody_else(bot, table):
    other = await Table.set_up(bot.discord)
    flood = [await table.send(table.ana, "roll", pool="5") for _ in range(BURST * 4)]
    await other.ask(other.ana, "roll", pool="5", comment="elsewhere")
    await table.ask(table.st, "roll", pool="5", comment="same table")
    for call in flood:
        await bot.discord.settled(call)
    refused = [call for call in flood if "too fast" in call.text]
    assert refused
    assert all(call.original.ephemeral and call not in flood[:BURST] for call in refused)
    assert len(table.messages) == 2 + len(flood) - len(refused)
    assert other.showing("elsewhere")
    assert table.showing("same table")


async def test_a_command_from_another_release_gets_an_answer(table):
    assert "has changed" in (await table.ask(table.ana, "juggle")).text
    assert "has changed" in (await table.ask(table.ana, "roll", dice="5")).text


async def test_backup_and_restore_work_during_play(bot, croupier):
    table = await Table.set_up(bot.discord)
    await table.ask(table.ana, "character create", name="Mara", traits="Strength 2")
    busy = [await table.send(bot.discord.member(), "roll", pool="5") for _ in range(20)]
    assert await croupier(bot.discord, bot.url, "backup", "kept.db") == (
        0,
        "Backed up to kept.db\n",
    )
    for call in busy:
        await bot.discord.settled(call)
    await table.ask(table.ana, "character set", traits="Strength 5")
    await audit(bot.discord, bot.url, table.channel)

    status, output = await croupier(bot.discord, bot.url, "restore", "kept.db")
    assert (status, "before-restore" in output) == (0, True)
    await table.ask(table.ana, "roll", pool="strength", comment="restored")
    rolled = await table.shows("restored")
    assert "Strength 2" in rolled.text
    assert rolled.number == 24
