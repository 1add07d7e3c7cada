"""`/equity`, `/range`, `/outs` and `/showdown`."""

from typing import Literal

import discord
from discord import app_commands

from cogs.calculations.base import CalculatorCog, example


class CardCalculatorsCog(CalculatorCog):
    @app_commands.command(extras=example("/equity hands:AsKs vs QQ+,AK board:Js7s2d"))
    @app_commands.describe(
        hands="Two to ten hands or ranges, with vs between them",
        board="Three to five cards, like Js7s2d",
        dead="Cards known to be out of play",
        game="Hold'em, unless you choose another",
    )
    async def equity(
        self,
        interaction: discord.Interaction,
        hands: str,
        board: str | None = None,
        dead: str | None = None,
        game: Literal["holdem", "omaha", "omaha8"] = "holdem",
    ) -> None:
        """Each hand's or range's share of the pot at showdown"""
        await self.calculate(interaction, "equity", hands=hands, board=board, dead=dead, game=game)

    @app_commands.command(extras=example("/range hands:22+, A2s+, KTo+"))
    @app_commands.describe(hands="A range, like 22+, A2s+, KTo+ or 15%")
    async def range(self, interaction: discord.Interaction, hands: str) -> None:
        """Draw a range as a grid, and count its combos"""
        await self.calculate(interaction, "range", hands=hands)

    @app_commands.command(extras=example("/outs hand:8d7d board:9d6d2c against:AsAh"))
    @app_commands.describe(
        hand="Your two cards, like 8d7d",
        board="The flop or turn, like 9d6d2c",
        against="A hand or range, to see which outs are dirty",
    )
    async def outs(
        self, interaction: discord.Interaction, hand: str, board: str, against: str | None = None
    ) -> None:
        """Your made hand, your draws and each out"""
        await self.calculate(interaction, "outs", hand=hand, board=board, against=against)

    @app_commands.command(extras=example("/showdown hands:AsKd vs AhQc board:Ac7d4s9h2c"))
    @app_commands.describe(
        hands="The hands, with vs between them",
        board="The five shared cards, if the game has them",
        game="Hold'em, unless you choose another",
        bets="What each player put in the pot, for side pots",
    )
    async def showdown(
        self,
        interaction: discord.Interaction,
        hands: str,
        board: str | None = None,
        game: Literal["holdem", "omaha", "omaha8", "stud", "draw"] = "holdem",
        bets: str | None = None,
    ) -> None:
        """Who wins, with which five cards, and why"""
        await self.calculate(interaction, "showdown", hands=hands, board=board, game=game, bets=bets)
