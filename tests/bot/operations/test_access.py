"""The real process in channels and servers where it is not allowed everything."""

import pytest
from discord import Permissions
from sqlalchemy import select

from bot.store.schema import notices
from tests.databases import opened
from tests.standin.audit import audit
from tests.standin.tables import Table

pytestmark = pytest.mark.asyncio(loop_scope="module")


def told(table, text):
    """Each message, in the channel or by DM, that has this in it."""
    places = {table.channel, *(dm.channel for dm in table.discord.dms(table.st))}
    sent = (each for each in table.discord.messages.values() if each.channel in places)
    return [each for each in sent if text in each.text.replace("\\", "")]


async def plays_and_tells_once(bot, table, cause, cure):
    await table.ask(table.ana, "character create", name="Mara")
    await table.ask(table.st, "scene start")
    await bot.discord.until(lambda: told(table, cause))
    await table.ask(table.ana, "scene join", initiative=9)
    added = await table.ask(table.st, "scene add", name="Thug", traits="Occult 4", initiative=1)
    await table.shows("Thug joins")
    assert added.original.ephemeral
    await table.ask(table.ana, "scene next")
    await table.shows("Thug's turn")
    await table.ask(table.ana, "roll", pool="5", secret="blind", comment="a noise")
    await table.ask(table.st, "roll", pool="5", comment="in the open")
    await table.shows("in the open")
    assert "Thug" in (await table.ask(table.st, "scene show")).text
    await bot.discord.pick(table.st, (await table.ask(table.st, "play")).original, "Attack Dog")
    await table.shows("Attack Dog joins")
    await bot.discord.pick(table.ana, (await table.ask(table.ana, "play")).original, "Spend 1 Will")
    await table.shows("Mara spends")

    (notice,) = told(table, cause)
    assert notice.ephemeral
    assert cure in notice.text
    assert not told(table, "That is saved")
    assert not table.showing("Occult") + table.showing("a noise") + table.showing("stock")
    assert "ERROR" not in bot.process.output
    async with opened(bot.url) as database:
        kept = await database.read(
            select(notices).where(notices.c.place_id.in_([0, table.channel]))
        )
    assert kept, "a restart must not repeat the notice"


@pytest.mark.parametrize(
    ("denied", "name"),
    [("view_channel", "View Channel"), ("send_messages", "Send Messages")],
)
async def test_a_channel_that_it_cannot_post_in(bot, denied, name):
    channel = await bot.discord.channel()
    bot.discord.access.denied[channel] = Permissions(**{denied: True})
    table = await Table.set_up(bot.discord, channel)
    await plays_and_tells_once(bot, table, f"without {name}.", "Edit Channel")
    await audit(bot.discord, bot.url, channel)

    del bot.discord.access.denied[channel]
    await table.ask(table.st, "scene show")
    await table.tracker_shows("Thug")


async def test_a_private_thread_that_it_is_not_in(bot):
    parent = await Table.set_up(bot.discord)
    thread = await bot.discord.channel(parent.channel, private=True)
    table = Table(bot.discord, thread, parent.st, parent.ana)
    await plays_and_tells_once(bot, table, "a private thread", "Mention me")
    assert len(parent.messages) == 1


async def test_without_the_right_to_pin(bot):
    table = await Table.set_up(bot.discord)
    bot.discord.access.denied[table.channel] = Permissions(pin_messages=True)
    await plays_and_tells_once(bot, table, "could not pin", "Pin Messages")
    await table.shows("▶ Thug")
    assert not table.trackers


async def test_a_server_that_added_it_without_the_bot_scope(bot):
    discord = bot.discord
    table = await Table.set_up(discord, await discord.channel(guild=discord.guild_without_bot))
    await plays_and_tells_once(bot, table, "without the `bot` scope", "scope=bot")
    assert "a noise" in (await table.ask(table.st, "st inbox")).text


async def test_the_st_hears_by_dm_of_what_a_player_ran_into(bot):
    table = await Table.set_up(bot.discord)
    bot.discord.access.denied[table.channel] = Permissions(embed_links=True)
    rolled = await table.ask(table.ana, "roll", pool="5")
    (notice,) = await bot.discord.until(lambda: bot.discord.dms(table.st))
    assert "without Embed Links" in notice.text
    await table.ask(table.st, "roll", pool="5")
    await table.ask(table.ana, "roll", pool="5")
    assert told(table, "Embed Links") == [notice]
    assert len(rolled.replies) == 1
