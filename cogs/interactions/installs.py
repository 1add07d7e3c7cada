"""Where each command is offered. A host can let members install Railbird to their own account."""

from typing import Any

import discord
from discord import app_commands


def members_can_install(client: discord.Client) -> bool:
    """Whether User Install is on in the developer portal."""
    return client.application is not None and client.application.user_integration_config is not None


def own_account_link(client: discord.Client) -> str:
    query = f"client_id={client.application_id}&integration_type=1&scope=applications.commands"
    return f"https://discord.com/oauth2/authorize?{query}"


def offer_commands(tree: app_commands.CommandTree[Any]) -> None:
    """A command marked `guild_only` needs the bot in the server. The others follow the member."""
    installable = members_can_install(tree.client)
    for command in tree.get_commands():
        personal = not command.guild_only
        command.allowed_installs = app_commands.AppInstallationType(guild=True, user=personal and installable)
        command.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=personal, private_channel=personal and installable
        )
