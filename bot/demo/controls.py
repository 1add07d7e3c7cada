"""The demo's own command and buttons: skipping to the next day, and a quiz, duel or reminder in one click."""

from dataclasses import replace
from typing import cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Railbird
from cogs.interactions.reply import Reply
from cogs.interactions.routes import route
from core.features.contests.rules import Programme
from core.features.daily.store import dailies
from core.features.duel.service import DuelPlay
from core.features.quiz.service.play import QuizPlay
from core.features.reminders.messages import reminder
from core.features.standings.messages.seasons import TEAMS
from core.messages.message import Button, Message, action
from core.runtime.actor import Actor
from core.runtime.ports import Ports

QUIZ_TOPICS = ("hand-rankings", "outs", "pot-odds")
QUIZ_SECONDS = 25


def guide_message(rival: Actor) -> Message:
    text = (
        "**Demo.** Answer the challenge above, or type `/` for commands. The other members are simulated: "
        "they join your `/quiz start`, and play their half of a `/duel`."
    )
    buttons = (
        Button("Skip to the next day", "demo-skip", "success"),
        Button("Start a quiz", "demo-quiz"),
        Button(f"Duel {rival.name}", action("demo-duel", rival.id, rival.name)),
    )
    return Message(text=text, rows=(buttons, (TEAMS, Button("See a reminder", "demo-reminder"))))


def _ports(reply: Reply) -> Ports:
    return cast(Railbird, reply.interaction.client).ports


class DemoCog(commands.Cog):
    """A handler may not move the simulator's clock, so it leaves a note for the demo's loop."""

    def __init__(self) -> None:
        self.skip_wanted = False

    @app_commands.command(name="skip-day", extras={"help": "Every day", "example": "/skip-day"})
    async def skip_day(self, interaction: discord.Interaction) -> None:
        """Demo only: jump to the next daily challenge"""
        await self.skip(Reply.to(interaction))

    @route("demo-skip")
    async def skip(self, reply: Reply) -> None:
        self.skip_wanted = True
        await reply.private(Message(text="Skipping to the next day…"))

    @route("demo-quiz")
    async def quiz(self, reply: Reply) -> None:
        play = QuizPlay(_ports(reply))
        await reply.private(
            await play.start(reply.actor, Programme(QUIZ_TOPICS), len(QUIZ_TOPICS), QUIZ_SECONDS)
        )

    @route("demo-reminder")
    async def remind(self, reply: Reply) -> None:
        """The page shows one channel and no DMs, so the reminder is shown there."""
        daily = await _ports(reply).db.read(dailies.latest, reply.actor.server())
        assert daily is not None
        dm = reminder([daily])
        await reply.private(replace(dm, text=f"*After `/remind`, this comes as a DM:*\n{dm.text}"))

    @route("demo-duel")
    async def duel(self, reply: Reply, rival_id: int, name: str) -> None:
        await reply.defer()
        rival = Actor(rival_id, name, reply.actor.guild_id)
        await reply.private(await DuelPlay(_ports(reply)).challenge(reply.actor, rival, Programme()))
