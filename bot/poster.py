"""Sends and edits the messages that answer no interaction, such as the daily. Implements `Poster`."""

import asyncio
import logging
import math
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime

import discord
from aiolimiter import AsyncLimiter

from bot.channels import hello_channel, obstacle_in
from cogs.interactions import render
from core.messages.message import Message
from core.runtime.ports import ChannelGoneError, TooFastError, UndeliverableError, UnreachableError
from core.text import escape

log = logging.getLogger(__name__)

REQUESTS_A_SECOND = 40
"""Discord allows a bot 50, over all its processes."""
BURST = 4
"""How many requests may go out at once, after a pause or a stalled event loop."""
REQUEST_SECONDS = 30
"""The time limit, with discord.py's retries. It must be shorter than the courier's lease on a post."""
SEARCH_PAGES = 50
_PAGE_SIZE = 100

_CHANNEL_UNKNOWN = (10003, 50001)
_DMS_TOO_FAST = 40003
_MEMBER_UNREACHABLE = (50007, 50278)
_INVALID_BODY = 50035
_THREAD_EXISTS = 160004
_CHANNEL_GONE = "The channel is gone, or hidden from me."
_THREAD_HIDDEN = "I can't see this thread. If it is private, mention me in it, which lets me in."


class DiscordPoster:
    def __init__(self, client: discord.Client, requests_a_second: float = REQUESTS_A_SECOND) -> None:
        self._client = client
        self._limiter = (
            None if math.isinf(requests_a_second) else AsyncLimiter(BURST, BURST / requests_a_second)
        )
        self.lost_shards: set[int] = set()

    def is_connected(self) -> bool:
        return not self.lost_shards

    def serves(self, guild_id: int) -> bool:
        guild = self._client.get_guild(guild_id)
        return guild is not None and not guild.unavailable and guild.shard_id not in self.lost_shards

    def obstacle(self, guild_id: int, channel_id: int) -> str | None:
        channel = self._channel(guild_id, channel_id)
        return _CHANNEL_GONE if channel is None else obstacle_in(channel)

    async def checked_obstacle(self, guild_id: int, channel_id: int) -> str | None:
        # Discord lists every channel for us, but no thread that is archived, or private and without us.
        if self._channel(guild_id, channel_id) is not None or not self.serves(guild_id):
            return self.obstacle(guild_id, channel_id)
        async with self._request():
            try:
                thread = await self._client.fetch_channel(channel_id)
            except discord.NotFound:
                return _CHANNEL_GONE
            except discord.Forbidden:
                return _THREAD_HIDDEN
        return obstacle_in(thread) if isinstance(thread, discord.Thread) and thread.parent else _CHANNEL_GONE

    def warnings(self, guild_id: int, channel_id: int, role_id: int | None) -> list[str]:
        channel = self._channel(guild_id, channel_id)
        if channel is None:
            return []
        granted = channel.permissions_for(channel.guild.me)
        found = []
        if not granted.create_public_threads:
            found.append(
                f"Reveals get no thread until I have **Create Public Threads** in {channel.mention}."
            )
        role = channel.guild.get_role(role_id) if role_id else None
        if role_id and role is None:
            found.append("The role to ping is gone. Choose another, or `ping:False`, with `/daily setup`.")
        elif role and not (role.mentionable or granted.mention_everyone):
            found.append(f"My ping of {role.mention} is silent until anyone may mention that role.")
        return found

    async def send(self, channel_id: int, message: Message, nonce: str | None = None) -> int:
        async with self._request():
            channel = self._client.get_partial_messageable(channel_id)
            sent = await channel.send(**render.for_sending(message), nonce=nonce or secrets.token_hex(12))
        return sent.id

    async def find(self, channel_id: int, title: str, since: datetime) -> int | None:
        wanted, channel = render.title_text(title), self._client.get_partial_messageable(channel_id)
        after: discord.abc.SnowflakeTime = since
        for _ in range(SEARCH_PAGES):
            async with self._request():
                page = [message async for message in channel.history(limit=_PAGE_SIZE, after=after)]
            for message in page:
                ours = message.author == self._client.user and message.interaction_metadata is None
                if ours and any(embed.title == wanted for embed in message.embeds):
                    return message.id
            if len(page) < _PAGE_SIZE:
                break
            after = page[-1]
        return None

    async def edit(self, channel_id: int, message_id: int, message: Message) -> None:
        async with self._request():
            await self._message(channel_id, message_id).edit(**render.for_editing(message))

    async def annotate(self, channel_id: int, message_id: int, text: str) -> None:
        async with self._request():
            await self._message(channel_id, message_id).edit(content=text)

    async def open_thread(self, channel_id: int, message_id: int, name: str) -> None:
        async with self._request():
            try:
                await self._client.http.start_thread_with_message(
                    channel_id, message_id, name=name, auto_archive_duration=1440
                )
            except discord.HTTPException as error:
                if error.code != _THREAD_EXISTS:
                    raise

    async def open_dm(self, member_id: int) -> int:
        async with self._request():
            return int((await self._client.http.start_private_message(member_id))["id"])

    def joined_since(self, moment: datetime) -> list[int]:
        ourselves = (guild.me for guild in self._client.guilds)
        return [me.guild.id for me in ourselves if me and me.joined_at and me.joined_at >= moment]

    def channel_for_hello(self, guild_id: int) -> int | None:
        guild = self._client.get_guild(guild_id)
        channel = guild and hello_channel(guild)
        return channel.id if channel else None

    async def is_member(self, guild_id: int, member_id: int) -> bool:
        async with self._request():
            with suppress(discord.NotFound):
                await self._client.http.get_member(guild_id, member_id)
                return True
        return False

    def role_obstacle(self, guild_id: int, role_id: int) -> str | None:
        guild = self._client.get_guild(guild_id)
        role = guild.get_role(role_id) if guild else None
        if guild is None or role is None:
            return "That role no longer exists."
        name = f"**{escape(role.name)}**"
        if role.managed or role.is_default():
            return f"Discord manages {name} itself, so nobody can hand it out. Choose an ordinary role."
        if not guild.me.guild_permissions.manage_roles:
            return f"I need the **Manage Roles** permission to hand out {name}."
        if role >= guild.me.top_role:
            return f"{name} is not below my highest role. In Server Settings, Roles, drag mine above it."
        return None

    async def set_role(self, guild_id: int, member_id: int, role_id: int, held: bool) -> None:
        change = self._client.http.add_role if held else self._client.http.remove_role
        async with self._request():
            await change(guild_id, member_id, role_id)

    def _channel(self, guild_id: int, channel_id: int) -> discord.abc.GuildChannel | discord.Thread | None:
        guild = self._client.get_guild(guild_id)
        return guild.get_channel_or_thread(channel_id) if guild else None

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)

    @asynccontextmanager
    async def _request(self) -> AsyncIterator[None]:
        """Waits for a turn under the rate limit, and raises `UndeliverableError` if Discord refuses it."""
        if self._limiter:
            await self._limiter.acquire()
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                yield
        except (TimeoutError, asyncio.CancelledError):
            # A request cancelled while it waits out a global 429 leaves discord.py's gate shut for ever.
            self._client.http._global_over.set()
            raise
        except discord.HTTPException as error:
            if error.status not in (400, 403, 404):
                raise
            raise _refusal(error) from error


def _refusal(error: discord.HTTPException) -> Exception:
    refused = f"Discord refused: {escape(error.text)}."
    if error.code == _DMS_TOO_FAST:
        return TooFastError(refused)
    if error.code in _MEMBER_UNREACHABLE:
        return UnreachableError(refused)
    if error.code in _CHANNEL_UNKNOWN:
        return ChannelGoneError(_CHANNEL_GONE)
    if error.status == 404:
        return UndeliverableError("It has been deleted.")
    if error.status == 403:
        return UndeliverableError(f"{refused} Check my permissions.")
    # Such as a server at its limit of threads, or an archived one. An invalid body is our own bug.
    log.log(logging.ERROR if error.code == _INVALID_BODY else logging.WARNING, "Refused: %s", error)
    return UndeliverableError(refused)
