"""The least that a bot which keeps its rolls can do: one insert, on disk, and one reply."""

import os
import random
import sqlite3

import discord
from yarl import URL

if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(os.environ["DISCORD_GATEWAY_URL"])
    client = discord.Client(intents=discord.Intents(guilds=True))
    database = sqlite3.connect("floor.db", isolation_level=None)
    database.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE rolls (id, channel, dice)"
    )

    @discord.app_commands.CommandTree(client).command()
    async def roll(interaction: discord.Interaction, pool: str) -> None:
        dice = str([random.randint(1, 10) for _ in range(7)])
        row = (interaction.id, interaction.channel_id, dice)
        database.execute("INSERT INTO rolls VALUES (?, ?, ?)", row)
        await interaction.response.send_message(dice)

    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
