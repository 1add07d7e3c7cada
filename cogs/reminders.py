"""`/remind`."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interactions.reply import Reply
from cogs.interactions.routes import route
from core.features.reminders.rules import DEFAULT_HOURS, MAX_HOURS
from core.features.reminders.service import Reminders


class RemindersCog(commands.Cog):
    def __init__(self, reminders: Reminders) -> None:
        self._reminders = reminders

    @app_commands.command(extras={"help": "Every day", "example": "/remind hours:3"})
    @app_commands.guild_only()
    @app_commands.describe(
        hours=f"How long before the daily closes, from 1 to {MAX_HOURS} ({DEFAULT_HOURS} at first)",
        on="Choose False to stop the reminders",
    )
    async def remind(
        self, interaction: discord.Interaction, hours: int | None = None, on: bool = True
    ) -> None:
        """Get a DM when the daily is about to close and you have not answered"""
        reply, reminders = Reply.to(interaction), self._reminders
        change = reminders.switch_on(reply.actor, hours) if on else reminders.switch_off(reply.actor)
        await reply.private(await change)

    @route("remind-stop")
    async def stop(self, reply: Reply) -> None:
        await reply.update(await self._reminders.stop_all(reply.actor))
