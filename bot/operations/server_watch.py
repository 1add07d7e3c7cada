"""Notices when the bot joins or leaves a server, so that a server's data is erased after a removal."""

import logging
from typing import Any

import discord

from bot.client import Railbird
from core.features.privacy.service import Removals

log = logging.getLogger(__name__)


class ServerWatch:
    """A server in an outage stays in discord.py's list, marked as unavailable, so it counts as ours."""

    def __init__(self, bot: Railbird) -> None:
        self._bot = bot
        self._removals = Removals(bot.ports)
        bot.add_listener(self.on_guild_join)
        bot.add_listener(self.on_guild_available)
        bot.add_listener(self.on_guild_remove)
        bot.add_listener(self.review, "on_ready")
        _report_missed_removals(bot)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._removals.note(guild.id, removed=False)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """At start-up this fires for every server. `review` then handles them all at once instead."""
        if self._bot.is_ready():
            await self.on_guild_join(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._removals.note(guild.id, removed=True)
        log.info("Removed from a server", extra={"server": guild.id})

    async def review(self) -> None:
        await self._removals.catch_up(self._is_in)

    def _is_in(self, guild_id: int) -> bool | None:
        """Whether the bot is in the server. None if its shard is another process's, or is disconnected."""
        shard = self._bot.get_shard((guild_id >> 22) % (self._bot.shard_count or 1))
        if shard is None or shard.is_closed() or not self._bot.is_ready():
            return None
        return self._bot.get_guild(guild_id) is not None


def _report_missed_removals(bot: Railbird) -> None:
    """Makes discord.py drop the servers that removed the bot while it was offline, which it would keep."""
    parsers = bot._connection.parsers
    parse_ready = parsers["READY"]

    def parse_ready_and_removals(ready: Any) -> None:
        listed = {int(guild["id"]) for guild in ready["guilds"]}
        for guild in list(bot.guilds):
            if guild.shard_id == ready["shard"][0] and guild.id not in listed:
                parsers["GUILD_DELETE"]({"id": guild.id})
        parse_ready(ready)

    parsers["READY"] = parse_ready_and_removals
