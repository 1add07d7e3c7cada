"""The "This looks wrong" button, and admins' controls for flags."""

import discord
from discord.ext import commands

from cogs.interactions.reply import Reply
from cogs.interactions.routes import form_text, route
from core.features.flags.rules import MAX_REASON
from core.features.flags.service import Flags
from core.messages.message import action


class FlagsCog(commands.Cog):
    def __init__(self, flags: Flags) -> None:
        self._flags = flags

    @route("flag")
    async def ask_why(self, reply: Reply, scenario_id: str) -> None:
        destination = await self._flags.destination(reply.actor, scenario_id)
        reason: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id="reason", style=discord.TextStyle.paragraph, required=False, max_length=MAX_REASON
        )
        field: discord.ui.Label[discord.ui.Modal] = discord.ui.Label(
            text="What looks wrong? (optional)", description=destination, component=reason
        )
        await reply.form("Flag this spot", action("flag-form", scenario_id), field)

    @route("flag-form")
    async def flag(self, reply: Reply, scenario_id: str) -> None:
        await reply.private(await self._flags.flag(reply.actor, scenario_id, form_text(reply, "reason")))

    @route("flags", admin_command="daily")
    async def overview(self, reply: Reply) -> None:
        await reply.update(await self._flags.overview(reply.actor))

    @route("flags-page", admin_command="daily")
    async def page(self, reply: Reply, page: int, scenario_id: str) -> None:
        await reply.update(await self._flags.page(reply.actor, scenario_id, page))

    @route("flags-dismiss", admin_command="daily")
    async def dismiss(self, reply: Reply, scenario_id: str, seen_until: int) -> None:
        await reply.update(await self._flags.dismiss(reply.actor, scenario_id, seen_until))
