"""Walks the whole command tree, so that a new command cannot forget these."""

import discord
from discord import app_commands

from tests.support.server import reply_of, text_of

SAMPLES = {
    discord.AppCommandOptionType.string: lambda server: "1",
    discord.AppCommandOptionType.integer: lambda server: 1,
    discord.AppCommandOptionType.boolean: lambda server: True,
    discord.AppCommandOptionType.channel: lambda server: server.channel,
    discord.AppCommandOptionType.role: lambda server: server.guild.create_role("Some role"),
    discord.AppCommandOptionType.user: lambda server: server.bob,
    discord.AppCommandOptionType.attachment: lambda server: ("some.csv", b"1"),
}


def commands_of(server):
    return [c for c in server.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]


def is_for_admins(command):
    return (command.root_parent or command).default_permissions is not None


def least_options(server, command):
    return {
        option.display_name: option.choices[0].value if option.choices else SAMPLES[option.type](server)
        for option in command.parameters
        if option.required
    }


async def test_help_has_an_example_of_every_command(server):
    overview = await server.slash(server.admin, "help")
    for command in commands_of(server):
        assert f"`/{(command.root_parent or command).name}`" in text_of(overview) + "`/help`"
        assert all(option.description != "…" for option in command.parameters), command.qualified_name

    described = ""
    for choice in overview.components[-1]["components"][0]["options"]:
        described += text_of(reply_of(await server.admin.select(overview, [choice["value"]])))
    assert all(command.description in described for command in commands_of(server))
    assert all(f"`/{command.qualified_name}" in described for command in commands_of(server))


async def test_admin_commands_are_refused_even_if_discord_lets_a_member_through(server):
    await server.start_daily()
    admin_commands = list(filter(is_for_admins, commands_of(server)))
    assert admin_commands
    for command in admin_commands:
        command.root_parent.default_permissions = None
    await server.bot.tree.sync()

    for command in admin_commands:
        reply = await server.slash(server.ann, command.qualified_name, **least_options(server, command))
        assert "Manage Server" in reply.content, command.qualified_name


async def test_every_command_answers_in_a_server_with_no_history(server):
    for command in commands_of(server):
        result = await server.admin.slash(
            server.channel, command.qualified_name, **least_options(server, command)
        )
        assert result.modal or text_of(reply_of(result)), command.qualified_name


async def test_no_command_is_too_long_for_discord(server):
    def length(part):
        """Discord adds up every name, description and choice under a top-level command."""
        own = sum(len(str(part.get(key, ""))) for key in ("name", "description", "value"))
        return own + sum(map(length, (*part.get("options", ()), *part.get("choices", ()))))

    for command in server.bot.tree.get_commands():
        assert length(command.to_dict(server.bot.tree)) <= 8000, command.name


async def test_commands_are_synced_only_when_they_change(server):
    await server.restart()
    assert len([request for request in server.env.http_requests if request.method == "PUT"]) == 1
