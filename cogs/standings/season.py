"""Seasons, for members."""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interactions.reply import Reply
from cogs.interactions.routes import route
from core.answers.departures import Departures
from core.features.standings.service.season_views import SeasonStandings
from core.messages.message import Message


def _in_place_if_private(reply: Reply) -> Callable[[Message], Awaitable[None]]:
    """The podium post is everyone's, so its button must not replace it."""
    clicked = reply.interaction.message
    return reply.update if clicked is not None and clicked.flags.ephemeral else reply.private


@app_commands.guild_only()
class SeasonCog(commands.GroupCog, group_name="season", group_description="This server's seasons"):
    def __init__(self, seasons: SeasonStandings, departures: Departures) -> None:
        self._seasons = seasons
        self._departures = departures

    @app_commands.command(extras={"help": "Compete", "example": "/season standings"})
    async def standings(self, interaction: discord.Interaction) -> None:
        """Show who leads this season, and who is moving up"""
        await self.show_standings(Reply.to(interaction))

    @app_commands.command(extras={"help": "Compete", "example": "/season teams"})
    async def teams(self, interaction: discord.Interaction) -> None:
        """Show how the teams are doing this season"""
        await self.show_teams(Reply.to(interaction))

    @app_commands.command(name="hall-of-fame", extras={"help": "Compete", "example": "/season hall-of-fame"})
    async def hall_of_fame(self, interaction: discord.Interaction) -> None:
        """Show the podiums of past seasons"""
        await self.show_hall(Reply.to(interaction))

    @route("season")
    async def show_standings(self, reply: Reply) -> None:
        await self.turn_standings(reply, 0)

    @route("season-page")
    async def turn_standings(self, reply: Reply, page: int) -> None:
        shown = await self._seasons.standings(reply.actor, page)
        await _in_place_if_private(reply)(shown.message)
        await self._departures.check_soon(reply.actor.server(), shown.unchecked)

    @route("season-teams")
    async def show_teams(self, reply: Reply) -> None:
        await _in_place_if_private(reply)(await self._seasons.teams(reply.actor))

    @route("season-hall")
    async def show_hall(self, reply: Reply) -> None:
        await self.turn_hall(reply, 0)

    @route("season-hall-page")
    async def turn_hall(self, reply: Reply, page: int) -> None:
        await _in_place_if_private(reply)(await self._seasons.hall_of_fame(reply.actor, page))
