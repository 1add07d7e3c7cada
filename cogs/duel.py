"""Duels."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interactions.options import LEVEL_CHOICES, TOPIC_CHOICES
from cogs.interactions.reply import Reply
from cogs.interactions.routes import route
from core.drills.scenario import Level
from core.drills.syllabus import find_topic
from core.errors import UserError
from core.features.contests.rules import Programme
from core.features.duel.service import DuelPlay
from core.runtime.actor import Actor


class DuelCog(commands.Cog):
    def __init__(self, play: DuelPlay) -> None:
        self._play = play

    @app_commands.command(extras={"help": "Compete", "example": "/duel member:@Ann topic:Pot odds"})
    @app_commands.guild_only()
    @app_commands.describe(
        member="Who to challenge, or to carry on an open duel with",
        topic="One topic (a mix if left out)",
        level="How hard (it gets harder as it goes if left out)",
    )
    @app_commands.choices(topic=TOPIC_CHOICES, level=LEVEL_CHOICES)
    async def duel(
        self,
        interaction: discord.Interaction,
        member: discord.Member,
        topic: str | None = None,
        level: str | None = None,
    ) -> None:
        """Challenge a member to the same five spots, played whenever each of you has time"""
        reply = Reply.to(interaction)
        if member.bot:
            raise UserError("Bots don't duel. Choose a person, or practise with `/drill`.")
        if member.resolved_permissions is not None and not member.resolved_permissions.view_channel:
            raise UserError("They can't see this channel. Challenge them in one that you share.")
        programme = Programme((find_topic(topic).name,) if topic else (), Level(level) if level else None)
        opponent = Actor(member.id, member.display_name, interaction.guild_id)
        await reply.defer()
        await reply.private(await self._play.challenge(reply.actor, opponent, programme))

    @route("duel-play")
    async def resume(self, reply: Reply, duel_id: int) -> None:
        await reply.private(await self._play.resume(reply.actor, duel_id))

    @route("duel")
    async def answer(self, reply: Reply, posting_id: int, choice: int) -> None:
        await reply.update(await self._play.answer(reply.actor, posting_id, choice))

    @route("duel-spot")
    async def review(self, reply: Reply, duel_id: int, turn: int) -> None:
        await reply.update(await self._play.review(reply.actor, duel_id, turn))

    @route("duel-decline")
    async def decline(self, reply: Reply, duel_id: int) -> None:
        await reply.private(await self._play.decline(reply.actor, duel_id))

    @route("duel-rematch")
    async def rematch(self, reply: Reply, duel_id: int) -> None:
        await reply.defer()
        await reply.private(await self._play.rematch(reply.actor, duel_id))
