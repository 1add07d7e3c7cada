"""Lessons and the glossary."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interactions.options import MAX_CHOICE_LENGTH, TOPIC_CHOICES
from cogs.interactions.reply import Reply
from cogs.interactions.routes import route
from core.errors import UserError
from core.features.learn.messages import index_message, term_message
from core.features.learn.service import Learning
from core.lessons.glossary import find_term, search_terms
from core.messages.report import MENU_SIZE


async def _complete_terms(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(name=name if name == term.name else f"{name} ({term.name})", value=term.name)
        for name, term in search_terms(typed[:MAX_CHOICE_LENGTH])[:MENU_SIZE]
    ]


class LearnCog(commands.Cog):
    def __init__(self, learning: Learning) -> None:
        self._learning = learning

    @app_commands.command(extras={"help": "Study", "example": "/learn topic:Pot odds"})
    @app_commands.describe(
        topic="The lesson to read; leave it out to see them all", term="A word to look up, like kicker or ICM"
    )
    @app_commands.choices(topic=TOPIC_CHOICES)
    @app_commands.autocomplete(term=_complete_terms)
    async def learn(
        self,
        interaction: discord.Interaction,
        topic: str | None = None,
        term: app_commands.Range[str, 1, 100] | None = None,
    ) -> None:
        """Read a short lesson, or look up a poker word"""
        reply = Reply.to(interaction)
        if topic and term:
            raise UserError("Give a topic or a term, not both: `/learn topic:Outs` or `/learn term:kicker`.")
        if topic:
            await self.open_lesson(reply, topic)
        else:
            await reply.private(term_message(find_term(term)) if term else index_message())

    @route("learn")
    async def open_lesson(self, reply: Reply, topic: str) -> None:
        """In a message of its own, so that the answer that linked here stays on screen."""
        await reply.defer()
        await reply.private(await self._learning.page(reply.actor, topic))

    @route("learn-page")
    async def turn_page(self, reply: Reply, topic: str, index: int) -> None:
        await reply.defer(thinking=False)
        await reply.update(await self._learning.page(reply.actor, topic, index))

    @route("learn-index")
    async def list_lessons(self, reply: Reply) -> None:
        await reply.update(index_message())

    @route("learn-chart")
    async def show_chart(self, reply: Reply, _control: str, code: str) -> None:
        """The control's name only keeps the ids in one message apart."""
        await reply.defer(thinking=False)
        await reply.update(await self._learning.chart(reply.actor, code))
