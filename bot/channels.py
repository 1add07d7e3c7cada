"""What the bot needs in each kind of channel before it can post there."""

import discord

NEEDED_TO_POST = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}


def obstacle_in(channel: discord.abc.GuildChannel | discord.Thread) -> str | None:
    """Why we cannot post there, in words for an admin, if we cannot."""
    granted, needed, where = channel.permissions_for(channel.guild.me), dict(NEEDED_TO_POST), "its"
    if isinstance(channel, discord.Thread):
        if channel.locked and not granted.manage_threads:
            return f"{channel.mention} is locked, so I can't post in it."
        del needed["send_messages"]
        needed["send_messages_in_threads"] = "Send Messages in Threads"
        where = f"<#{channel.parent_id}>'s"
    elif isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        # Discord shows a voice channel's messages only to those who may join it.
        needed["connect"] = "Connect"
    missing = [label for name, label in needed.items() if not getattr(granted, name)]
    if not missing:
        return None
    return f"I can't post in {channel.mention}. In {where} permissions, give me **{', '.join(missing)}**."


def hello_channel(guild: discord.Guild) -> discord.TextChannel | None:
    """The channel that welcomes new members, or else the first where everyone talks, or else any."""

    def preference(channel: discord.TextChannel) -> tuple[bool, bool]:
        return channel == guild.system_channel, channel.permissions_for(guild.default_role).send_messages

    return max((each for each in guild.text_channels if not obstacle_in(each)), key=preference, default=None)
