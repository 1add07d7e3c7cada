"""`/help`, built from each command's `extras`: its section under `help`, and an `example`."""

from collections import defaultdict
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interactions.reply import Reply
from cogs.interactions.routes import route
from core.messages.message import Choice, Menu, Message
from core.messages.report import Report, Section

SECTIONS = ("Every day", "Study", "Compete", "Calculators", "Your data", "Admins")

AnyCommand = app_commands.Command[Any, ..., Any]


class HelpCog(commands.Cog):
    def __init__(self, tree: app_commands.CommandTree[Any]) -> None:
        self._tree = tree

    @app_commands.command(extras={"help": "Study", "example": "/help"})
    async def help(self, interaction: discord.Interaction) -> None:
        """Show an example of every command"""
        sections = tuple(
            Section(name, tuple(f"`{command.extras['example']}`" for command in found))
            for name, found in self._sections().items()
        )
        lines = (
            "A poker coach: every answer is computed, priced in EV and explained. Start with `/drill`.",
            "To study a hand that someone has posted, open its menu: Apps, **Review this hand**.",
        )
        report = Report(
            "Railbird", lines, sections=sections, footer="For study only: no wagers, no currency."
        )
        await Reply.to(interaction).private(Message(report, rows=(self._menu(None),)))

    @route("help")
    async def section(self, reply: Reply, name: str) -> None:
        lines = tuple(
            f"**/{command.qualified_name}**: {command.description}\n`{command.extras['example']}`"
            for command in self._sections().get(name, ())
        )
        await reply.update(Message(Report(name, lines), rows=(self._menu(name),)))

    def _sections(self) -> dict[str, list[AnyCommand]]:
        found: dict[str, list[AnyCommand]] = defaultdict(list)
        for command in self._tree.walk_commands():
            if isinstance(command, app_commands.Command):
                found[command.extras["help"]].append(command)
        return {name: found[name] for name in SECTIONS if name in found}

    def _menu(self, shown: str | None) -> Menu:
        choices = tuple(Choice(name, name, name == shown) for name in self._sections())
        return Menu("What does each command do?", "help", choices)
