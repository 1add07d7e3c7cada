"""Admin commands that a server has opened to other members, under Server Settings, Integrations.

Discord applies those settings before it sends us a command. It does not apply them to buttons and forms.
"""

import logging
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import AppCommandPermissions

from cogs.interactions.reply import REQUEST_FAILED, actor_of

log = logging.getLogger(__name__)


class Grants:
    def __init__(self, tree: app_commands.CommandTree[Any]) -> None:
        self._tree = tree
        self._registered: dict[str, app_commands.AppCommand] = {}

    async def allow(self, interaction: discord.Interaction, command: str) -> bool:
        """Whether the member may use this top-level admin command. If Discord will not say, they may not."""
        actor = actor_of(interaction)
        if actor.guild_id is None:
            return False
        if actor.is_admin:
            return True
        try:
            if command not in self._registered:
                self._registered = {each.name: each for each in await self._tree.fetch_commands()}
            settings = await self._registered[command].fetch_permissions(discord.Object(actor.guild_id))
        except discord.NotFound:
            return False  # The server has changed nothing for this command.
        except REQUEST_FAILED as failure:
            log.warning("Could not read who may use /%s: %s", command, failure)
            return False
        return _is_allowed(settings.permissions, actor.id, actor.role_ids, actor.guild_id)


def _is_allowed(
    settings: Sequence[AppCommandPermissions], member_id: int, role_ids: frozenset[int], everyone_id: int
) -> bool:
    """The member's own setting decides, then their roles', of which one is enough, then @everyone's."""
    people = [each for each in settings if each.type is not discord.AppCommandPermissionType.channel]
    for ids in ({member_id}, role_ids - {everyone_id}, {everyone_id}):
        if verdicts := [each.permission for each in people if each.id in ids]:
            return any(verdicts)
    return False
