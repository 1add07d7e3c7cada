"""`/icm`, `/mratio` and `/pushfold`."""

import discord
from discord import app_commands

from cogs.calculations.base import CalculatorCog, example
from cogs.interactions.options import MAX_FORM_FIELD, suggestions
from cogs.interactions.reply import Reply
from cogs.interactions.routes import form_text, route
from core.poker.payouts import PRESETS

_PAYOUTS = "The prizes, like 50/30/20, or a preset"
_BLINDS = "Like 200/400, 200/400/25 or 200/400 BBA"


async def complete_payouts(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return suggestions([name for name in PRESETS if name.startswith(typed.strip().casefold())])


class TournamentCalculatorsCog(CalculatorCog):
    @app_commands.command(extras=example("/icm payouts:50/30/20 stacks:5000 3000 2000"))
    @app_commands.describe(
        payouts=_PAYOUTS,
        stacks="Like 5000 3000 2000, or Ann 245k, Bob 90k. Leave it out to paste a lobby",
        file="A CSV file of stacks, for a big field",
        hero="Your name or position in the list",
    )
    @app_commands.autocomplete(payouts=complete_payouts)
    async def icm(
        self,
        interaction: discord.Interaction,
        payouts: str,
        stacks: str | None = None,
        file: discord.Attachment | None = None,
        hero: str | None = None,
    ) -> None:
        """What each stack is worth in prizes, with bubble factors and a fair deal"""
        if stacks is None and file is None and max(len(payouts), len(hero or "")) <= MAX_FORM_FIELD:
            await self._ask_for_lobby(Reply.to(interaction), payouts, hero)
        else:
            await self.calculate(interaction, "icm", payouts=payouts, stacks=stacks, file=file, hero=hero)

    async def _ask_for_lobby(self, reply: Reply, payouts: str, hero: str | None) -> None:
        """A command's option cannot hold line breaks, and a form's field can."""
        long = discord.TextStyle.paragraph
        await reply.form(
            "Paste the lobby",
            "icm-lobby",
            discord.ui.TextInput(label="Stacks, one player a line", custom_id="stacks", style=long),
            discord.ui.TextInput(label="Payouts", custom_id="payouts", style=long, default=payouts),
            discord.ui.TextInput(label="Your name", custom_id="hero", required=False, default=hero),
        )

    @route("icm-lobby")
    async def lobby_pasted(self, reply: Reply) -> None:
        options = {name: form_text(reply, name) or None for name in ("stacks", "hero")}
        await self.calculate(reply.interaction, "icm", payouts=form_text(reply, "payouts"), **options)

    @app_commands.command(extras=example("/mratio stack:8500 blinds:200/400/25"))
    @app_commands.describe(
        stack="Your chips", blinds=_BLINDS, players="Players at your table (9 if left out)"
    )
    async def mratio(
        self, interaction: discord.Interaction, stack: str, blinds: str, players: int = 9
    ) -> None:
        """How many rounds your stack lasts, its zone, and what that calls for"""
        await self.calculate(interaction, "mratio", stack=stack, blinds=blinds, players=players)

    @app_commands.command(extras=example("/pushfold stacks:10 12 8 hand:K9s"))
    @app_commands.describe(
        stacks="From first to act to the big blind, before posting",
        blinds=f"{_BLINDS} (0.5/1 if left out)",
        payouts=f"{_PAYOUTS}, to solve by ICM",
        others="The stacks at other tables",
        hand="A hand to price, like K9s",
        seat="The seat to show, like BTN",
        against="The seat that shoved, to show calls",
        lock="Fix an opponent's range, like BB calls 15%",
    )
    @app_commands.autocomplete(payouts=complete_payouts)
    async def pushfold(
        self,
        interaction: discord.Interaction,
        stacks: str,
        blinds: str | None = None,
        payouts: str | None = None,
        others: str | None = None,
        hand: str | None = None,
        seat: str | None = None,
        against: str | None = None,
        lock: str | None = None,
    ) -> None:
        """Solve who shoves and who calls, in chips or by ICM"""
        await self.calculate(
            interaction,
            "pushfold",
            stacks=stacks,
            blinds=blinds,
            payouts=payouts,
            others=others,
            hand=hand,
            seat=seat,
            against=against,
            lock=lock,
        )
