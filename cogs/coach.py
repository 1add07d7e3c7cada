"""Private drills, and a member's profile."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interactions.options import LEVEL_CHOICES, TOPIC_CHOICES, TRACK_CHOICES
from cogs.interactions.reply import Reply
from cogs.interactions.routes import route
from core.drills.scenario import Level
from core.drills.tracks import Track
from core.errors import UserError
from core.features.coach.service.practice import Practice
from core.features.coach.service.profiles import Profiles


class CoachCog(commands.Cog):
    def __init__(self, practice: Practice, profiles: Profiles) -> None:
        self._profiles = profiles
        self._practice = practice

    @app_commands.command(extras={"help": "Study", "example": "/drill topic:Semi-bluffs level:beginner"})
    @app_commands.describe(
        topic="What to practise; leave it out and I pick what you need",
        level="How hard; leave it out and your rating decides",
        id="Reopen a spot, like SB-7K2QX9MD",
        track="Keep to the foundations, to tournaments or to cash games",
    )
    @app_commands.choices(topic=TOPIC_CHOICES, level=LEVEL_CHOICES, track=TRACK_CHOICES)
    async def drill(
        self,
        interaction: discord.Interaction,
        topic: str | None = None,
        level: str | None = None,
        id: str | None = None,
        track: str | None = None,
    ) -> None:
        """Practise a spot in private"""
        reply = Reply.to(interaction)
        if id is None:
            await self.deal_in_track(reply, topic or "", level or "", Track(track or Track.EVERYTHING))
        elif topic or level or track:
            raise UserError(
                "A spot's id fixes its topic and level. Give the id alone: `/drill id:SB-7K2QX9MD`."
            )
        else:
            await reply.defer()
            await reply.private(await self._practice.reopen(reply.actor, id))

    @route("deal")
    async def deal(self, reply: Reply, topic: str, level: str) -> None:
        await self.deal_in_track(reply, topic, level, Track.EVERYTHING)

    @route("deal-track")
    async def deal_in_track(self, reply: Reply, topic: str, level: str, track: Track) -> None:
        """An empty topic or level leaves the choice to us."""
        await reply.defer()
        await reply.private(
            await self._practice.deal(reply.actor, topic or None, Level(level) if level else None, track)
        )

    @route("drill")
    async def answer(self, reply: Reply, posting_id: int, choice: int) -> None:
        for message in await self._practice.answer(reply.actor, posting_id, choice):
            await reply.private(message)

    @route("drill-share")
    async def share(self, reply: Reply, posting_id: int) -> None:
        await reply.public(lambda: self._practice.share(reply.actor, posting_id))

    @route("shared")
    async def answer_shared(self, reply: Reply, posting_id: int, choice: int) -> None:
        for message in await self._practice.answer(reply.actor, posting_id, choice, "shared"):
            await reply.private(message)

    @app_commands.command(extras={"help": "Study", "example": "/profile"})
    async def profile(self, interaction: discord.Interaction) -> None:
        """See your rating, your topics and your top leaks"""
        await self.show_profile(Reply.to(interaction))

    @route("profile")
    async def show_profile(self, reply: Reply) -> None:
        await reply.defer()
        await reply.private(await self._profiles.show(reply.actor))
