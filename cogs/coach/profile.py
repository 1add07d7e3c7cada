"""A member's progress."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interactions.reply import Reply
from cogs.interactions.routes import route
from core.features.coach.service.profiles import Profiles


class ProfileCog(commands.Cog):
    def __init__(self, profiles: Profiles) -> None:
        self._profiles = profiles

    @app_commands.command(extras={"help": "Study", "example": "/profile"})
    async def profile(self, interaction: discord.Interaction) -> None:
        """See your rating, your topics and your top leaks"""
        await self.show(Reply.to(interaction))

    @route("profile")
    async def show(self, reply: Reply) -> None:
        await reply.defer()
        await reply.private(await self._profiles.show(reply.actor))
