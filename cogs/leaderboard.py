"""Leaderboards."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit.reply import Reply
from cogs.kit.routes import route
from core.services.leaderboards import Leaderboards
from core.study.boards import Period


class LeaderboardCog(commands.Cog):
    def __init__(self, boards: Leaderboards) -> None:
        self._boards = boards

    @app_commands.command(extras={"help": "Every day", "example": "/leaderboard period:month"})
    @app_commands.guild_only()
    @app_commands.describe(period="This week, unless you choose another")
    @app_commands.choices(period=[app_commands.Choice(name=p.value, value=p.value) for p in Period])
    async def leaderboard(self, interaction: discord.Interaction, period: str = Period.WEEK.value) -> None:
        """See who is making the best decisions"""
        reply = Reply.to(interaction)
        await reply.private(await self._boards.page(reply.actor, Period(period)))

    @route("board")
    async def turn_page(self, reply: Reply, period: Period, page: int) -> None:
        await reply.update(await self._boards.page(reply.actor, period, page))

    @route("board-period")
    async def change_period(self, reply: Reply, period: Period) -> None:
        await reply.update(await self._boards.page(reply.actor, period))
