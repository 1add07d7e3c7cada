"""The load benchmark's peer: discord.py, one SQLite write a click, and a one-word reply."""

import asyncio
import os
import sys

import aiosqlite
import discord

from tests.wire.launcher import exit_with_the_trial, point_discord_at_loopback


async def serve(port: int) -> None:
    point_discord_at_loopback(port)
    exit_with_the_trial()
    client = discord.Client(intents=discord.Intents(guilds=True))
    async with client, aiosqlite.connect("bare.db") as db:
        await db.execute("PRAGMA journal_mode = WAL")
        await db.execute("CREATE TABLE clicks (member_id INTEGER PRIMARY KEY)")

        @client.event
        async def on_ready() -> None:
            print("Ready", flush=True)

        @client.event
        async def on_interaction(interaction: discord.Interaction) -> None:
            await db.execute("INSERT INTO clicks VALUES (?)", (interaction.user.id,))
            await db.commit()
            await interaction.response.send_message("Recorded", ephemeral=True)

        await client.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    asyncio.run(serve(int(sys.argv[1])))
