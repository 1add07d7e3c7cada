"""Names for the members who are mentioned in typed text. Tables and pictures cannot show a mention."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import discord

from core.parsing.names import mentioned, with_names
from core.poker.table import MOST_SEATS


async def with_mentions_named(interaction: discord.Interaction, typed: Mapping[str, Any]) -> dict[str, Any]:
    """Takes the names that came with the interaction or are cached, and asks for a tableful at most."""
    texts = {option: value for option, value in typed.items() if isinstance(value, str)}
    names = _resolved(interaction)
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    unknown = [each for each in dict.fromkeys(mentioned(" ".join(texts.values()))) if each not in names]
    if guild:
        for member_id in unknown[:MOST_SEATS]:
            # Someone who has left, or an id that is nobody's, keeps the parser's stand-in name.
            with suppress(discord.HTTPException):
                member = guild.get_member(member_id) or await guild.fetch_member(member_id)
                names[member_id] = member.display_name
    return {**typed, **{option: with_names(text, names) for option, text in texts.items()}}


def _resolved(interaction: discord.Interaction) -> dict[int, str]:
    resolved: Any = dict(interaction.data or {}).get("resolved") or {}
    members = resolved.get("members", {})
    names = {
        int(key): members.get(key, {}).get("nick") or user.get("global_name") or user["username"]
        for key, user in resolved.get("users", {}).items()
    }
    return names | {interaction.user.id: interaction.user.display_name}
