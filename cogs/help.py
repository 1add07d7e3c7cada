"""`/help`, built from each command's `extras`: its section under `help`, and an `example`.

The first screen only names the commands. It lists none that the member could not use where they are.
"""

from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interactions.grants import Grants
from cogs.interactions.installs import members_can_install, own_account_link
from cogs.interactions.reply import Reply
from cogs.interactions.routes import route
from core.errors import UserError
from core.messages.message import Button, Choice, Menu, Message, action
from core.messages.report import Report

SECTIONS = ("Every day", "Study", "Compete", "Calculators", "Your data", "Admins")

AnyCommand = app_commands.Command[Any, ..., Any]
Sections = dict[str, list[AnyCommand]]

_FIRST_STEPS = (
    Button("I'm new to poker", action("learn-index"), "primary"),
    Button("Deal me a spot", action("deal", "", "")),
)


class HelpCog(commands.Cog):
    def __init__(self, tree: app_commands.CommandTree[Any]) -> None:
        self._tree = tree
        self._grants = Grants(tree)

    @app_commands.command(extras={"help": "Study", "example": "/help"})
    async def help(self, interaction: discord.Interaction) -> None:
        """List the commands, with an example of each"""
        reply = Reply.to(interaction)
        sections = await self._sections(reply)
        lines = ["New to poker? Start with `/learn`. Otherwise, try `/drill`.", ""]
        lines += [f"**{name}** {_names(found)}" for name, found in sections.items()]
        if reply.actor.guild_id is None:
            lines += ["", "Dailies and contests need a server that has added me."]
        elif members_can_install(interaction.client):
            lines += [
                "",
                f"[Add me to your account]({own_account_link(interaction.client)}) to study anywhere.",
            ]
        report = Report("Railbird, a poker coach", tuple(lines), footer="For study only: no wagers.")
        await reply.private(Message(report, rows=(_FIRST_STEPS, _menu(sections, None))))

    @route("help")
    async def section(self, reply: Reply, name: str) -> None:
        sections = await self._sections(reply)
        if name not in sections:
            raise UserError("Those commands are not open to you here. `/help` lists the ones that are.")
        lines = [
            f"**/{command.qualified_name}**: {command.description}\n`{command.extras['example']}`"
            for command in sections[name]
        ]
        if name == "Study":
            lines.append(
                "To study a hand that someone has posted, open its menu: Apps, **Review this hand**."
            )
        await reply.update(Message(Report(name, tuple(lines)), rows=(_menu(sections, name),)))

    async def _sections(self, reply: Reply) -> Sections:
        found: Sections = {name: [] for name in SECTIONS}
        for top in self._tree.get_commands(type=discord.AppCommandType.chat_input):
            if top.guild_only and reply.actor.guild_id is None:
                continue
            if top.default_permissions is None or await self._grants.allow(reply.interaction, top.name):
                for command in top.walk_commands() if isinstance(top, app_commands.Group) else [top]:
                    if isinstance(command, app_commands.Command):
                        found[command.extras["help"]].append(command)
        return {name: listed for name, listed in found.items() if listed}


def _names(found: list[AnyCommand]) -> str:
    """A group is named once: Discord lists its commands as it is typed."""
    names = dict.fromkeys((command.root_parent or command).name for command in found)
    return " ".join(f"`/{name}`" for name in names if name != "help")


def _menu(sections: Sections, shown: str | None) -> Menu:
    return Menu("What does each command do?", "help", tuple(Choice(s, s, s == shown) for s in sections))
