"""Live quizzes."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interactions.options import LEVEL_CHOICES, complete_topics
from cogs.interactions.reply import Reply
from cogs.interactions.routes import route
from core.drills.scenario import Level
from core.drills.syllabus import parse_topics
from core.errors import UserError
from core.features.contests.rules import Programme
from core.features.quiz.rules import (
    MAX_LENGTH,
    MAX_SECONDS,
    MIN_LENGTH,
    MIN_SECONDS,
    USUAL_LENGTH,
    USUAL_SECONDS,
)
from core.features.quiz.service.play import QuizPlay


@app_commands.guild_only()
class QuizCog(commands.GroupCog, group_name="quiz", group_description="Hold a live quiz in this channel"):
    def __init__(self, play: QuizPlay) -> None:
        self._play = play

    @app_commands.command(
        extras={"help": "Compete", "example": "/quiz start topics:pot-odds, outs length:5 seconds:30"}
    )
    @app_commands.describe(
        topics="One topic, or several with commas between them (all if left out)",
        level="How hard (it gets harder as it goes if left out)",
        length=f"Questions, from {MIN_LENGTH} to {MAX_LENGTH} ({USUAL_LENGTH} if left out)",
        seconds=f"Time for each, from {MIN_SECONDS} to {MAX_SECONDS} ({USUAL_SECONDS} if left out)",
        hand="Play one whole hand, street by street, in place of separate spots",
    )
    @app_commands.autocomplete(topics=complete_topics)
    @app_commands.choices(level=LEVEL_CHOICES)
    async def start(
        self,
        interaction: discord.Interaction,
        topics: str | None = None,
        level: str | None = None,
        length: app_commands.Range[int, MIN_LENGTH, MAX_LENGTH] | None = None,
        seconds: app_commands.Range[int, MIN_SECONDS, MAX_SECONDS] = USUAL_SECONDS,
        hand: bool = False,
    ) -> None:
        """Host a live quiz here: everyone answers the same spots against the clock"""
        reply = Reply.to(interaction)
        if hand and (topics or level or length):
            raise UserError(
                "A hand brings its own questions. Leave out `topics`, `level` and `length`: "
                "`/quiz start hand:True`."
            )
        programme = Programme(parse_topics(topics) if topics else (), Level(level) if level else None)
        length = USUAL_LENGTH if length is None else length
        await reply.private(await self._play.start(reply.actor, programme, length, seconds, one_hand=hand))

    @app_commands.command(extras={"help": "Compete", "example": "/quiz stop"})
    async def stop(self, interaction: discord.Interaction) -> None:
        """End this channel's quiz, if you are its host or an admin"""
        reply = Reply.to(interaction)
        await reply.private(await self._play.stop_here(reply.actor))

    @route("quiz")
    async def answer(self, reply: Reply, posting_id: int, choice: int) -> None:
        await reply.private(await self._play.answer(reply.actor, posting_id, choice))

    @route("quiz-stop")
    async def stop_button(self, reply: Reply, quiz_id: int) -> None:
        await reply.private(await self._play.stop(reply.actor, quiz_id))

    @route("quiz-next")
    async def hurry(self, reply: Reply, quiz_id: int, turn: int) -> None:
        await self._play.hurry(reply.actor, quiz_id, turn)
        await reply.defer(thinking=False)

    @route("quiz-place")
    async def place(self, reply: Reply, quiz_id: int) -> None:
        await reply.private(await self._play.place(reply.actor, quiz_id))
