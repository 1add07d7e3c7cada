"""Discord's JSON objects, with the fields that discord.py reads."""

from discord import ChannelType, Permissions
from discord.utils import snowflake_time

from tests.wire.world import BOT_ID, Dm, Guild, Interaction, Json


def user(user_id: int) -> Json:
    name = "Railbird" if user_id == BOT_ID else f"member{user_id}"
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


def application(members_can_install: bool) -> Json:
    return {
        "id": str(BOT_ID),
        "name": "Railbird",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "integration_types_config": {"0": {}, "1": {}} if members_can_install else {"0": {}},
        "flags": 0,
    }


def member(user_id: int) -> Json:
    return {"user": user(user_id), "roles": [], "joined_at": "2025-01-01T00:00:00+00:00", "flags": 0}


def channel(guild: Guild) -> Json:
    found = {
        "id": str(guild.channel_id),
        "guild_id": str(guild.id),
        "type": guild.channel_type.value,
        "name": "poker",
        "position": 0,
        "permission_overwrites": [],
    }
    if guild.channel_type is ChannelType.voice:
        found |= {"bitrate": 64000, "user_limit": 0}
    if guild.is_thread:
        state = {"archived": guild.archived, "locked": guild.locked, "auto_archive_duration": 1440}
        found |= {
            "parent_id": str(guild.channel_id + 1),
            "owner_id": "1",
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": state | {"archive_timestamp": "2026-01-01T00:00:00+00:00"},
        }
    return found


def _listed_channels(guild: Guild) -> Json:
    """The gateway lists no thread that is archived, or private and without the bot."""
    if not guild.is_thread:
        return {"channels": [channel(guild)] if guild.has_channel else []}
    is_listed = guild.channel_type is ChannelType.public_thread and not guild.archived
    parent = channel(Guild(guild.id, guild.channel_id + 1))
    return {"channels": [parent], "threads": [channel(guild)] if is_listed else []}


def everyone_role(guild: Guild) -> Json:
    return {"id": str(guild.id), "name": "@everyone", "permissions": str(guild.permissions.value)}


def full_guild(guild: Guild) -> Json:
    return {
        "id": str(guild.id),
        "name": "Study group",
        "unavailable": False,
        "owner_id": "1",
        "member_count": 1000,
        "roles": [everyone_role(guild)],
        "members": [member(BOT_ID) | {"joined_at": guild.joined_at.isoformat()}],
        **_listed_channels(guild),
    }


def message(message_id: int, guild: Guild | Dm, sent: Json, author_id: int = BOT_ID) -> Json:
    return {
        "id": str(message_id),
        "channel_id": str(guild.channel_id),
        "author": user(author_id),
        "type": 0,
        "timestamp": snowflake_time(message_id).isoformat(),
        "edited_timestamp": None,
        "content": sent.get("content") or "",
        "embeds": sent.get("embeds") or [],
        "components": sent.get("components") or [],
        "flags": sent.get("flags") or 0,
        "attachments": [
            {"id": str(message_id), "filename": file["filename"], "size": 1, "url": "", "proxy_url": ""}
            for file in sent.get("attachments") or []
        ],
        "mentions": [],
        "mention_roles": [],
    }


def interaction(source: Interaction, kind: int, data: Json, is_admin: bool) -> Json:
    granted = Permissions(manage_guild=is_admin, send_messages=True, send_messages_in_threads=True)
    granted.manage_threads = is_admin
    return {
        "id": str(source.id),
        "application_id": str(BOT_ID),
        "type": kind,
        "token": str(source.id),
        "version": 1,
        "guild_id": str(source.guild.id),
        "channel": channel(source.guild),
        "member": member(source.member_id) | {"permissions": str(granted.value)},
        "app_permissions": str(source.guild.permissions.value),
        "attachment_size_limit": 10 * 2**20,
        "context": 0,
        "data": data,
    }


def command(name: str, options: dict[str, str | int | Guild]) -> Json:
    """As an option's value, a server stands for its channel, and a number for that member."""
    given: list[Json] = []
    resolved: Json = {"channels": {}, "users": {}, "members": {}}
    for option, value in options.items():
        if isinstance(value, Guild):
            given.append({"name": option, "type": 7, "value": str(value.channel_id)})
            resolved["channels"][str(value.channel_id)] = channel(value) | {"permissions": "0"}
        elif isinstance(value, int):
            given.append({"name": option, "type": 6, "value": str(value)})
            resolved["users"][str(value)], resolved["members"][str(value)] = user(value), member(value)
        else:
            given.append({"name": option, "type": 3, "value": value})
    top, _, subcommand = name.partition(" ")
    if subcommand:
        given = [{"name": subcommand, "type": 1, "options": given}]
    return {"id": "1", "name": top, "type": 1, "options": given, "resolved": resolved}
