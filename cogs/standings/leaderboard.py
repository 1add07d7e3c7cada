"""Leaderboards."""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interactions.options import MEASURE_CHOICES, PERIOD_CHOICES
from cogs.interactions.reply import Reply
from cogs.interactions.routes import route
from core.answers.departures import Departures
from core.features.standings.rules.boards import Measure, Period
from core.features.standings.service.leaderboards import Leaderboards
from core.messages.message import Message
from core.runtime.actor import Actor


class LeaderboardCog(commands.Cog):
    def __init__(self, boards: Leaderboards, departures: Departures) -> None:
        self._boards = boards
        self._departures = departures

    @app_commands.command(extras={"help": "Every day", "example": "/leaderboard period:month by:accuracy"})
    @app_commands.guild_only()
    @app_commands.describe(
        period="This week, unless you choose another", by="Points, unless you choose another"
    )
    @app_commands.choices(period=PERIOD_CHOICES, by=MEASURE_CHOICES)
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        period: str = Period.WEEK.value,
        by: str = Measure.POINTS.value,
    ) -> None:
        """See who is making the best decisions"""
        reply = Reply.to(interaction)
        await self._show(reply.private, reply.actor, Period(period), Measure(by))

    @route("board")
    async def turn_page(self, reply: Reply, period: Period, measure: Measure, page: int) -> None:
        await self._show(reply.update, reply.actor, period, measure, page)

    @route("board-by")
    async def change_measure(self, reply: Reply, period: Period, measure: Measure) -> None:
        await self._show(reply.update, reply.actor, period, measure)

    @route("board-for")
    async def change_period(self, reply: Reply, measure: Measure, period: Period) -> None:
        await self._show(reply.update, reply.actor, period, measure)

    async def _show(
        self,
        send: Callable[[Message], Awaitable[None]],
        actor: Actor,
        period: Period,
        measure: Measure,
        page: int = 0,
    ) -> None:
        shown = await self._boards.page(actor, period, measure, page)
        await send(shown.message)
        await self._departures.check_soon(actor.server(), shown.unchecked)
