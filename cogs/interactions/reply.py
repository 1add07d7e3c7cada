"""Answering one interaction."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from typing import Any, Protocol, Self, cast

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from cogs.interactions import forms, render
from core.answers.public_posts import PublicPosts
from core.errors import StoreUnavailableError, UserError
from core.features.drafts.service import Form
from core.messages.message import Message
from core.runtime.actor import Actor

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 1.5
"""Discord allows three seconds for the first response."""
_ALREADY_ACKNOWLEDGED = 40060
_EXPIRED = (10015, 10062, 50027)
REQUEST_FAILED = (discord.HTTPException, aiohttp.ClientError, OSError)
FORM_KEEPER = "Drafts"
"""The name of the cog that is the `FormKeeper`."""


class FormKeeper(Protocol):
    async def note_opened(self, reply: "Reply", form: Form) -> None: ...

    async def refusal(self, reply: "Reply", text: str, *, database_works: bool) -> Message: ...


class HasPublicPosts(Protocol):
    public_posts: PublicPosts


def actor_of(interaction: discord.Interaction) -> Actor:
    user, granted = interaction.user, interaction.permissions
    is_foreign_server = interaction.guild_id and interaction.client.get_guild(interaction.guild_id) is None
    if is_foreign_server or interaction.context.private_channel:
        return Actor(user.id, user.display_name, may_post=_may_post(interaction), bot_is_guest=True)
    roles = user.roles if isinstance(user, discord.Member) else []
    return Actor(
        id=user.id,
        name=user.display_name,
        guild_id=interaction.guild_id,
        channel_id=interaction.channel_id,
        role_ids=frozenset(role.id for role in roles),
        is_admin=granted.manage_guild or granted.administrator or _was_granted(interaction),
        may_post=_may_post(interaction),
    )


def _was_granted(interaction: discord.Interaction) -> bool:
    """Discord sends an admin command only from those who may use it. The router checks for a control."""
    command = interaction.command
    if isinstance(command, app_commands.Command):
        return (command.root_parent or command).default_permissions is not None
    return bool(interaction.extras.get("granted"))


def _may_post(interaction: discord.Interaction) -> bool:
    member, granted, channel = interaction.user, interaction.permissions, interaction.channel
    if not isinstance(member, discord.Member) or granted.administrator:
        return True
    if member.is_timed_out():
        return False
    if isinstance(channel, discord.Thread):
        return granted.send_messages_in_threads and (granted.manage_threads or not channel.locked)
    return granted.send_messages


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
            await self._acknowledge(thinking=thinking)

    async def private(self, message: Message) -> None:
        async with self._turn:
            if _uploads(message):
                await self._acknowledge(thinking=True)
            if self._thinking:
                await self._edit_original(message)
            else:
                await self._send(message, ephemeral=True)

    async def public(self, write: Callable[[], Awaitable[Message]]) -> None:
        """Posts for the member, unless they are muted or over their limit: `write` is then not called."""
        public_posts = cast(HasPublicPosts, self.interaction.client).public_posts
        async with public_posts.turn(self.actor, self._subject()):
            message = await write()
        async with self._turn:
            if _uploads(message):
                await self._acknowledge(thinking=False)
            if self._thinking:
                # A deferred reply is private for good, so the public one has to follow it.
                await self._edit_original(Message(text="Posted in the channel."))
            await self._send(message, ephemeral=False)

    async def update(self, message: Message) -> None:
        """Replaces the message that was clicked or, after `defer` or a first reply, that reply."""
        async with self._turn:
            if _uploads(message):
                await self._acknowledge(thinking=False)
            if self.interaction.response.is_done():
                await self._edit_original(message)
            else:
                await self.interaction.response.edit_message(**render.for_editing(message))

    async def form(self, title: str, action: str, *fields: discord.ui.Item[Any]) -> None:
        """Opens a form, which Discord allows only as the first response. See `routes` for its handler."""
        await self.show_form(forms.laid_out(title, action, fields))

    async def show_form(self, form: Form) -> None:
        async with self._turn:
            if self.interaction.response.is_done():
                raise UserError("I was too slow to open the form. Please try again.")
            await self.interaction.response.send_modal(forms.as_modal(form))
        await self._form_keeper.note_opened(self, form)

    async def refusal(self, text: str, *, database_works: bool = True) -> Message:
        """The text as a message. If it refuses a form, it offers the form again, filled in."""
        if self.interaction.type is not discord.InteractionType.modal_submit:
            return Message(text=text)
        return await self._form_keeper.refusal(self, text, database_works=database_works)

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
        message = await self.refusal(text, database_works=not isinstance(error, StoreUnavailableError))
        try:
            await self.private(message)
        except REQUEST_FAILED as failure:
            log.warning("Could not tell the member of an error: %s", failure)

    @property
    def _form_keeper(self) -> FormKeeper:
        return cast(FormKeeper, cast(commands.Bot, self.interaction.client).get_cog(FORM_KEEPER))

    def _subject(self) -> str:
        """The control or command that was used, with a menu's choice."""
        data = cast(dict[str, Any], self.interaction.data)
        return ":".join((data.get("custom_id") or data["name"], *data.get("values", ())))

    async def _acknowledge(self, *, thinking: bool) -> None:
        if not self.interaction.response.is_done():
            thinking = thinking or self.interaction.message is None
            await self.interaction.response.defer(ephemeral=True, thinking=thinking)
            self._thinking = thinking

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


def _uploads(message: Message) -> bool:
    """The three seconds run until Discord has the whole request, so a file never goes in the first."""
    return message.report is not None and bool(message.report.picture or message.report.download)


def _cannot_be_answered(error: BaseException) -> bool:
    return isinstance(error, discord.HTTPException) and error.code in (*_EXPIRED, _ALREADY_ACKNOWLEDGED)
