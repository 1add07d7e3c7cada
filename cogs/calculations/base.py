"""What the calculators' commands have in common."""

from typing import Any

import discord
from discord.ext import commands

from cogs.interactions.options import read_upload
from cogs.interactions.reply import Reply
from core.features.calculations.service import Calculators
from core.messages.report import OptionValue


def example(text: str) -> dict[Any, Any]:
    return {"help": "Calculators", "example": text}


class CalculatorCog(commands.Cog):
    def __init__(self, calculators: Calculators) -> None:
        self._calculators = calculators

    async def calculate(
        self, interaction: discord.Interaction, calculator: str, **options: OptionValue | discord.Attachment
    ) -> None:
        reply = Reply.to(interaction)
        await reply.defer()
        given = {
            name: await read_upload(value) if isinstance(value, discord.Attachment) else value
            for name, value in options.items()
        }
        await reply.private(await self._calculators.calculate(reply.actor, calculator, given))
