"""What the stand-in for Discord remembers: servers, their messages, and interactions."""

import asyncio
import base64
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count
from typing import Any

from discord import ChannelType, Permissions
from discord.utils import time_snowflake

from core.runtime.ports import Clock

Json = dict[str, Any]

BOT_ID = 900_000_000_000_000_001
TOKEN = base64.urlsafe_b64encode(str(BOT_ID).encode()).decode().rstrip("=") + ".loopback.only"


def title_of(message: Json) -> str:
    return str(message["embeds"][0]["title"]) if message["embeds"] else ""


def text_of(message: Json) -> str:
    return "\n".join([message["content"], *(embed.get("description", "") for embed in message["embeds"])])


def _usual_permissions() -> Permissions:
    return Permissions(Permissions.text().value | Permissions(view_channel=True, connect=True).value)


@dataclass
class Guild:
    """It has one channel. A change to these fields reaches the bot's cache only with a gateway event."""

    id: int
    channel_id: int
    permissions: Permissions = field(default_factory=_usual_permissions)
    has_channel: bool = True
    channel_type: ChannelType = ChannelType.text
    """A thread's parent has the next id. The bot has not been let into a private one."""
    archived: bool = False
    locked: bool = False
    has_bot: bool = True
    """If not, it still sends interactions: from the commands alone, or from a member's own install."""
    joined_at: datetime = datetime(2025, 1, 1, tzinfo=UTC)
    messages: dict[int, Json] = field(default_factory=dict)
    threads: set[int] = field(default_factory=set)

    @property
    def is_thread(self) -> bool:
        return self.channel_type in (ChannelType.public_thread, ChannelType.private_thread)

    def titles(self) -> list[str]:
        return [title_of(message) for message in self.messages.values()]

    def challenges(self) -> list[Json]:
        return [
            m for m in self.messages.values() if title_of(m).startswith("Daily #") and " · " in title_of(m)
        ]

    def reveals(self) -> list[Json]:
        return [m for m in self.messages.values() if title_of(m).endswith(": the answer")]


@dataclass
class Dm:
    channel_id: int
    messages: dict[int, Json] = field(default_factory=dict)
    refusal: int | None = None
    """The error code that a message meets."""


@dataclass
class Interaction:
    id: int
    guild: Guild
    member_id: int
    created_at: datetime
    acknowledged_after: float | None = None
    """Seconds until the first response, which may only have deferred."""
    replies: list[Json] = field(default_factory=list)
    replied: asyncio.Event = field(default_factory=asyncio.Event)

    async def reply(self, seconds: float = 60) -> Json:
        async with asyncio.timeout(seconds):
            await self.replied.wait()
        return self.replies[-1]


class World:
    def __init__(self, clock: Clock, servers: int) -> None:
        self.clock = clock
        # Consecutive timestamps, so that the servers take turns among the shards.
        ids = [(10**11 + number) << 22 for number in range(servers)]
        self.guilds = [Guild(guild_id, guild_id + 1) for guild_id in ids]
        self.by_channel = {guild.channel_id: guild for guild in self.guilds}
        self.interactions: dict[int, Interaction] = {}
        self.dms: dict[int, Dm] = {}
        """By the channel's id."""
        self.commands: list[Json] = []
        self.members_can_install = True
        self._serial = count()

    def dm_with(self, member_id: int) -> Dm:
        channel_id = 2**62 + member_id
        return self.dms.setdefault(channel_id, Dm(channel_id))

    def new_id(self) -> int:
        return time_snowflake(self.clock()) + next(self._serial) % 2**22
