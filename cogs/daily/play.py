"""The daily challenge, for members."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interactions.reply import Reply
from cogs.interactions.routes import route
from core.features.daily.service.play import DailyPlay
from core.features.reminders.service import Reminders


class DailyCog(commands.Cog):
    def __init__(self, play: DailyPlay, reminders: Reminders) -> None:
        self._play = play
        self._reminders = reminders

    @app_commands.command(extras={"help": "Every day", "example": "/today"})
    @app_commands.guild_only()
    async def today(self, interaction: discord.Interaction) -> None:
        """Show today's challenge"""
        reply = Reply.to(interaction)
        await reply.private(await self._play.today(reply.actor))

    @app_commands.command(extras={"help": "Every day", "example": "/streak"})
    @app_commands.guild_only()
    async def streak(self, interaction: discord.Interaction) -> None:
        """Show your streak and your freezes"""
        reply = Reply.to(interaction)
        await reply.private(
            await self._play.streak(reply.actor, await self._reminders.status_line(reply.actor))
        )

    @route("daily")
    async def answer(self, reply: Reply, posting_id: int, choice: int) -> None:
        await reply.private(await self._play.answer(reply.actor, posting_id, choice))

    @route("daily-share")
    async def share(self, reply: Reply, posting_id: int) -> None:
        reply.require_right_to_post()
        await reply.public(await self._play.shared(reply.actor, posting_id))
