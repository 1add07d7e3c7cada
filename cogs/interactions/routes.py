"""Buttons, menus and forms find their handler by their id alone, so they all work after a restart.

An id is `name:argument:argument` (see `core.messages.message.action`). A cog's method marked `@route(name)`
gets a `Reply` and the arguments, each converted by its annotation: `int`, `str` or an enum. A menu adds the
chosen value as the last argument. A form's handler reads its fields with `form_text`. If it raises,
the member is offered the form again, filled in.

A control in an admin group's cog is also open to members who have been granted that group. A control in
another cog can name the group as its `admin_command`.
"""

import inspect
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any, TypeVar, cast

import discord
from discord.ext import commands

from cogs.interactions import forms
from cogs.interactions.grants import Grants
from cogs.interactions.reply import Reply
from core.errors import UserError

Handler = Callable[..., Awaitable[None]]
HandlerT = TypeVar("HandlerT", bound=Handler)

_MARK = "__route__"
_UNKNOWN = "I don't recognise that button. Run its command again, or see `/help`."


def route(name: str, *, admin_command: str | None = None) -> Callable[[HandlerT], HandlerT]:
    def mark(handler: HandlerT) -> HandlerT:
        setattr(handler, _MARK, (name, admin_command))
        return handler

    return mark


class Router:
    def __init__(self, cogs: Iterable[commands.Cog], grants: Grants) -> None:
        self._grants = grants
        self._admin_commands: dict[Handler, str | None] = {}
        self.routes: dict[str, tuple[Handler, list[Callable[[str], object]]]] = {}
        for cog in cogs:
            for _, handler in inspect.getmembers(cog, lambda member: hasattr(member, _MARK)):
                name, admin_command = getattr(handler, _MARK)
                if name in self.routes:
                    raise ValueError(f"two handlers for {name}")
                _reply, *parameters = inspect.signature(handler, eval_str=True).parameters.values()
                self.routes[name] = (handler, [parameter.annotation for parameter in parameters])
                self._admin_commands[handler] = admin_command or _admin_group_of(cog)

    async def dispatch(self, interaction: discord.Interaction) -> None:
        reply = Reply.to(interaction)
        try:
            handler, arguments = self._resolve(_data(interaction))
            if command := self._admin_commands[handler]:
                interaction.extras["granted"] = await self._grants.allow(interaction, command)
            await handler(reply, *arguments)
        except Exception as error:
            await reply.fail(error)

    def _resolve(self, data: Mapping[str, Any]) -> tuple[Handler, list[object]]:
        name, *texts = str(data["custom_id"]).split(":")
        texts += data.get("values", ())
        try:
            handler, converters = self.routes[name]
            return handler, [convert(text) for convert, text in zip(converters, texts, strict=True)]
        except (KeyError, ValueError):
            raise UserError(_UNKNOWN) from None


def _admin_group_of(cog: commands.Cog) -> str | None:
    group = cog.app_command
    return group.name if group is not None and group.default_permissions is not None else None


def _data(interaction: discord.Interaction) -> Mapping[str, Any]:
    return cast(Mapping[str, Any], interaction.data)


def form_text(reply: Reply, custom_id: str) -> str:
    """What was typed in a field, or chosen in a menu. Empty if nothing was."""
    field = forms.submitted(reply.interaction).get(custom_id, {})
    return str(field.get("value") or next(iter(field.get("values") or ()), "")).strip()
