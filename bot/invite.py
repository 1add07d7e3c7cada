"""The link that adds the bot to a server."""

import base64

import discord

from bot.channels import NEEDED_TO_POST
from bot.settings import SettingsError


def application_id(token: str) -> int:
    """A token starts with the bot's id in base 64, so no request is needed."""
    try:
        return int(base64.urlsafe_b64decode(token.partition(".")[0] + "==="))
    except ValueError:
        raise SettingsError(
            "DISCORD_TOKEN is not a bot token. Use Reset Token on your application's Bot page; the client "
            "secret and the public key are something else."
        ) from None


def invite_url(token: str, *, manage_roles: bool = False) -> str:
    return invite_url_of(application_id(token), manage_roles=manage_roles)


def invite_url_of(application: int, *, manage_roles: bool = False) -> str:
    permissions = discord.Permissions(
        **dict.fromkeys(NEEDED_TO_POST, True),
        create_public_threads=True,
        send_messages_in_threads=True,
        manage_roles=manage_roles,
    )
    return discord.utils.oauth_url(application, permissions=permissions)
