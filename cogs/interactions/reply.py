"""Answering one interaction."""

import asyncio
import logging
import secrets
from typing import Any, Self

import aiohttp
import discord

from cogs.interactions import render
from core.errors import StoreUnavailableError, UserError
from core.messages.message import Message
from core.runtime.actor import Actor

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 1.5
"""Discord allows three seconds for the first response."""
_ALREADY_ACKNOWLEDGED = 40060
_EXPIRED = (10015, 10062, 50027)
REQUEST_FAILED = (discord.HTTPException, aiohttp.ClientError, OSError)


def actor_of(interaction: discord.Interaction) -> Actor:
    user, granted = interaction.user, interaction.permissions
    roles = user.roles if isinstance(user, discord.Member) else []
    return Actor(
        id=user.id,
        name=user.display_name,
        guild_id=interaction.guild_id,
        channel_id=interaction.channel_id,
        role_ids=frozenset(role.id for role in roles),
        is_admin=granted.manage_guild or granted.administrator,
    )


class Reply:
    """Replies are private unless sent with `public`. A handler that is slow to reply is deferred for it."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self._turn = asyncio.Lock()
        self._thinking = False
        self._late: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer_late)
        if handler := asyncio.current_task():
            handler.add_done_callback(lambda _: self._timer.cancel())

    @classmethod
    def to(cls, interaction: discord.Interaction) -> Self:
        """The one reply to this interaction."""
        if "reply" not in interaction.extras:
            interaction.extras["reply"] = cls(interaction)
        reply: Self = interaction.extras["reply"]
        return reply

    @property
    def actor(self) -> Actor:
        return actor_of(self.interaction)

    async def defer(self, *, thinking: bool = True) -> None:
        """Call it before slow work. Without `thinking`, a click can still `update` its message."""
        async with self._turn:
            if not self.interaction.response.is_done():
                thinking = thinking or self.interaction.message is None
                await self.interaction.response.defer(ephemeral=True, thinking=thinking)
                self._thinking = thinking

    async def private(self, message: Message) -> None:
        async with self._turn:
            if self._thinking:
                await self._edit_original(message)
            else:
                await self._send(message, ephemeral=True)

    def require_right_to_post(self) -> None:
        """Buttons work in a read-only channel, and must not let a member post there through us."""
        granted = self.interaction.permissions
        in_thread = isinstance(self.interaction.channel, discord.Thread)
        may_post = granted.send_messages_in_threads if in_thread else granted.send_messages
        if self.interaction.guild_id and not may_post:
            raise UserError(
                "You can't post in this channel, so I can't for you. Run the command in one where you can: "
                "`/today` brings the daily with it."
            )

    async def public(self, message: Message) -> None:
        async with self._turn:
            if self._thinking:
                # A deferred reply is private for good, so the public one has to follow it.
                await self._edit_original(Message(text="Posted in the channel."))
            await self._send(message, ephemeral=False)

    async def update(self, message: Message) -> None:
        """Replaces the message that was clicked or, after `defer` or a first reply, that reply."""
        async with self._turn:
            if self.interaction.response.is_done():
                await self._edit_original(message)
            else:
                await self.interaction.response.edit_message(**render.for_editing(message))

    async def form(self, title: str, action: str, *fields: discord.ui.Item[Any]) -> None:
        """Opens a form, which Discord allows only as the first response. See `routes` for its handler."""
        modal = discord.ui.Modal(title=title, custom_id=action)
        for field in fields:
            modal.add_item(field)
        modal.stop()
        async with self._turn:
            if self.interaction.response.is_done():
                raise UserError("I was too slow to open the form. Please try again.")
            await self.interaction.response.send_modal(modal)

    async def fail(self, error: BaseException) -> None:
        """Tells the member what went wrong: the cause if they can fix it, and otherwise a reference."""
        if _cannot_be_answered(error):
            log.warning("Interaction %s expired or was answered elsewhere", self.interaction.id)
            return
        if isinstance(error, UserError):
            text = str(error)
        else:
            reference = secrets.token_hex(4)
            log.error("Interaction failed, reference %s", reference, exc_info=error)
            cause = (
                "I can't reach my database just now, so that may not have been saved."
                if isinstance(error, StoreUnavailableError)
                else "Sorry, something went wrong on my side."
            )
            text = f"{cause} Please try again. If it keeps happening, tell the bot's host: `{reference}`."
        try:
            await self.private(Message(text=text))
        except REQUEST_FAILED as failure:
            log.warning("Could not tell the member of an error: %s", failure)

    async def _send(self, message: Message, *, ephemeral: bool) -> None:
        if self.interaction.response.is_done():
            await self.interaction.followup.send(**render.for_sending(message), ephemeral=ephemeral)
        else:
            await self.interaction.response.send_message(**render.for_sending(message), ephemeral=ephemeral)

    async def _edit_original(self, message: Message) -> None:
        await self.interaction.edit_original_response(**render.for_editing(message))
        self._thinking = False

    def _defer_late(self) -> None:
        async def defer() -> None:
            try:
                await self.defer(thinking=False)
            except REQUEST_FAILED as failure:
                log.warning("Could not defer interaction %s: %s", self.interaction.id, failure)

        self._late = asyncio.create_task(defer())


def _cannot_be_answered(error: BaseException) -> bool:
    return isinstance(error, discord.HTTPException) and error.code in (*_EXPIRED, _ALREADY_ACKNOWLEDGED)
