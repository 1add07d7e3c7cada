"""The demo's own command and button, for skipping to the next day."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit.reply import Reply
from cogs.kit.routes import route
from core.reports.message import Button, Message

SKIP_MESSAGE = Message(
    text="**Demo.** Answer the challenge above, or type `/` for commands. The other members are simulated: "
    "they join your `/quiz start`, and play their half of a `/duel`.",
    rows=((Button("Skip to the next day", "demo-skip", "success"),),),
)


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
