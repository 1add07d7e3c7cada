"""One whole hand against the equilibrium."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interactions.options import TRACK_CHOICES
from cogs.interactions.reply import Reply
from cogs.interactions.routes import route
from core.drills.tracks import Track
from core.features.play.service import Playing


class PlayCog(commands.Cog):
    def __init__(self, playing: Playing) -> None:
        self._playing = playing

    @app_commands.command(extras={"help": "Study", "example": "/play track:cash"})
    @app_commands.describe(track="Keep to tournaments or to cash games; foundations deals cash hands")
    @app_commands.choices(track=TRACK_CHOICES)
    async def play(self, interaction: discord.Interaction, track: str | None = None) -> None:
        """Play a whole hand against the equilibrium, with each decision graded"""
        await self.deal(Reply.to(interaction), Track(track or Track.EVERYTHING))

    @route("play-deal")
    async def deal(self, reply: Reply, track: Track) -> None:
        await reply.defer()
        await reply.private(await self._playing.deal(reply.actor, track))

    @route("play")
    async def answer(self, reply: Reply, posting_id: int, choice: int) -> None:
        await reply.private(await self._playing.answer(reply.actor, posting_id, choice))

    @route("play-on")
    async def play_on(self, reply: Reply, posting_id: int) -> None:
        await reply.defer()
        await reply.private(await self._playing.play_on(reply.actor, posting_id))
