"""`/potodds` and `/bluffbounds`."""

from typing import Literal

import discord
from discord import app_commands

from cogs.calculations.base import CalculatorCog, example


class PriceCalculatorsCog(CalculatorCog):
    @app_commands.command(extras=example("/potodds pot:100 bet:70 outs:9"))
    @app_commands.describe(
        pot="The pot before the bet",
        bet="The bet that you face",
        outs="How many cards make your hand",
        street="When the bet is made",
        stack="Your stack before calling",
        hand="Your two cards, instead of outs",
        board="The board, with hand",
    )
    async def potodds(
        self,
        interaction: discord.Interaction,
        pot: str,
        bet: str,
        outs: int | None = None,
        street: Literal["flop", "turn"] | None = None,
        stack: str | None = None,
        hand: str | None = None,
        board: str | None = None,
    ) -> None:
        """The equity that a call needs, and whether your draw has it"""
        await self.calculate(
            interaction,
            "potodds",
            pot=pot,
            bet=bet,
            outs=outs,
            street=street,
            stack=stack,
            hand=hand,
            board=board,
        )

    @app_commands.command(extras=example("/bluffbounds bluffs:4 value:6 unknown:10"))
    @app_commands.describe(
        bluffs="Bets known to be bluffs",
        value="Bets known to be for value",
        unknown="Bets that you could not label",
        complete="Choose False if some comparable bets were not counted",
    )
    async def bluffbounds(
        self, interaction: discord.Interaction, bluffs: int, value: int, unknown: int, complete: bool = True
    ) -> None:
        """What a record of bets can and cannot say about how often someone bluffs"""
        await self.calculate(
            interaction, "bluffbounds", bluffs=bluffs, value=value, unknown=unknown, complete=complete
        )
