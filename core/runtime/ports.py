"""What the services need from the process around them."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from random import Random
from typing import Protocol, TypeVar

from core.db.database import Database
from core.messages.message import Message
from core.runtime.events import Events

T = TypeVar("T")

Clock = Callable[[], datetime]

BOT_ITSELF = 0
"""The owner of jobs that no member asked for."""


class Workers(Protocol):
    """Computation off the event loop. A job is a picklable `functools.partial` of a pure function.

    Owners take turns. A full queue, or a job past its time limit, raises `UserError`.
    """

    async def quick(self, owner: int, job: Callable[[], T], *, cache: bool = False) -> T:
        """For work of a fraction of a second, such as dealing and drawing. It never waits for a solve."""

    async def heavy(self, owner: int, job: Callable[[], T], *, cache: bool = False) -> T:
        """For work that may take seconds."""

    async def urgent(self, owner: int, job: Callable[[], T]) -> T:
        """For a solve of about a second, which must not wait behind a long one. Its result is cached."""

    def prepare(self, owner: int, job: Callable[[], object]) -> None:
        """Starts an `urgent` job that will probably be asked for, if a solver has room for it."""


class UndeliverableError(Exception):
    """Trying again will not help until someone changes something. The text tells an admin what."""


class ChannelGoneError(UndeliverableError):
    """Discord knows no such channel, or will not let us see it."""


class UnreachableError(UndeliverableError):
    """The member takes no DMs from us."""


class TooFastError(Exception):
    """Discord wants us to open DM channels more slowly. Nothing was sent."""


class Poster(Protocol):
    """Messages that answer no interaction. Anything but `UndeliverableError` is worth another try."""

    def is_connected(self) -> bool:
        """Whether members' clicks can reach this process."""

    def serves(self, guild_id: int) -> bool:
        """Whether this process can act in the server now."""

    def obstacle(self, guild_id: int, channel_id: int) -> str | None:
        """Why we cannot post there, if we cannot. It makes no request."""

    async def checked_obstacle(self, guild_id: int, channel_id: int) -> str | None:
        """As `obstacle`, but it asks Discord about a channel that we do not know, such as an old thread."""

    def warnings(self, guild_id: int, channel_id: int, role_id: int | None) -> list[str]:
        """What would be lost there short of the post itself: its thread, or its ping."""

    async def send(self, channel_id: int, message: Message, nonce: str | None = None) -> int:
        """Returns the message's id."""

    async def find(self, channel_id: int, title: str, since: datetime) -> int | None:
        """The id of our message with this title, if one was sent since then."""

    async def edit(self, channel_id: int, message_id: int, message: Message) -> None: ...

    async def annotate(self, channel_id: int, message_id: int, text: str) -> None:
        """Replaces the text above a message's report and leaves the rest."""

    async def open_thread(self, channel_id: int, message_id: int, name: str) -> None: ...

    async def open_dm(self, member_id: int) -> int:
        """The id of our DM channel with the member, for `send`. Keep it: opening is limited."""

    def joined_since(self, moment: datetime) -> list[int]:
        """The servers that have added the bot since then."""

    def channel_for_hello(self, guild_id: int) -> int | None:
        """Where the server would expect a newcomer to speak, if we can post anywhere."""

    async def is_member(self, guild_id: int, member_id: int) -> bool: ...

    def role_obstacle(self, guild_id: int, role_id: int) -> str | None:
        """Why we cannot hand out the role, if we cannot."""

    async def set_role(self, guild_id: int, member_id: int, role_id: int, held: bool) -> None: ...


@dataclass(frozen=True)
class Ports:
    db: Database
    clock: Clock
    workers: Workers
    poster: Poster
    entropy: Random
    """The system's own in production, so that nobody can work out a coming spot from the source."""
    events: Events

    def new_id(self) -> int:
        """A random id for a new row. It also serves as a seed."""
        return 1 + self.entropy.getrandbits(62)
