"""Admins' form and controls for the spots that they queue."""

import discord
from discord.ext import commands

from cogs.interactions.reply import Reply
from cogs.interactions.routes import form_text, route
from core.features.daily.rules.queued_spots import (
    MAX_ANSWER,
    MAX_EXPLANATION,
    MAX_QUESTION,
    MAX_WRONG_ANSWERS,
    Draft,
)
from core.features.daily.service.spot_queue import SpotQueue


async def open_question_form(reply: Reply) -> None:
    long = discord.TextStyle.paragraph
    await reply.form(
        "Your own question",
        "queue-form",
        discord.ui.TextInput(label="Question", custom_id="question", style=long, max_length=MAX_QUESTION),
        discord.ui.TextInput(label="The right answer", custom_id="right", max_length=MAX_ANSWER),
        discord.ui.TextInput(
            label=f"Wrong answers, one a line (1 to {MAX_WRONG_ANSWERS})",
            custom_id="wrong",
            style=long,
            max_length=MAX_WRONG_ANSWERS * (MAX_ANSWER + 1),
        ),
        discord.ui.TextInput(
            label="Why (shown after answering)",
            custom_id="explanation",
            style=long,
            required=False,
            max_length=MAX_EXPLANATION,
        ),
    )


class SpotQueueCog(commands.Cog):
    def __init__(self, queue: SpotQueue) -> None:
        self._queue = queue

    @route("queue-form")
    async def add_question(self, reply: Reply) -> None:
        draft = Draft(*(form_text(reply, name) for name in ("question", "right", "wrong", "explanation")))
        await reply.private(await self._queue.add_question(reply.actor, draft))

    @route("calc-queue")
    async def add_calculation(self, reply: Reply, calculation_id: int) -> None:
        await reply.defer()
        await reply.private(await self._queue.add_calculation(reply.actor, calculation_id))

    @route("queue")
    async def overview(self, reply: Reply) -> None:
        await reply.update(await self._queue.overview(reply.actor))

    @route("queue-show")
    async def preview(self, reply: Reply, spot_id: int) -> None:
        await reply.update(await self._queue.preview(reply.actor, spot_id))

    @route("queue-answer")
    async def show_answer(self, reply: Reply, spot_id: int) -> None:
        await reply.update(await self._queue.show_answer(reply.actor, spot_id))

    @route("queue-remove")
    async def remove(self, reply: Reply, spot_id: int) -> None:
        await reply.update(await self._queue.remove(reply.actor, spot_id))
