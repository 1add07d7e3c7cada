"""The hello in a new server, and the form behind its button."""

from typing import Any

import discord
from discord.ext import commands
from discord.ui import ChannelSelect, Label, RoleSelect, Select, TextInput

from cogs.interactions.reply import Reply
from cogs.interactions.routes import form_text, route
from core.drills.tracks import Track
from core.features.arrival.rules import MAX_TIME, MAX_ZONE, SetupForm
from core.features.arrival.service import Arrival


class ArrivalCog(commands.Cog):
    def __init__(self, arrival: Arrival) -> None:
        self._arrival = arrival

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._arrival.say_hello(guild.id)

    @route("hello-setup", admin_command="daily")
    async def open_form(self, reply: Reply) -> None:
        await _show(reply, await self._arrival.form(reply.actor))

    @route("hello-form", admin_command="daily")
    async def set_up(self, reply: Reply) -> None:
        channel, role, time, zone = (form_text(reply, name) for name in ("channel", "role", "time", "zone"))
        track = form_text(reply, "track")
        form = SetupForm(
            int(channel), int(role) if role else None, time, zone, Track(track) if track else None
        )
        await reply.private(await self._arrival.set_up(reply.actor, form))

    @route("hello-post", admin_command="daily")
    async def post_now(self, reply: Reply) -> None:
        await reply.defer()
        await reply.private(await self._arrival.post_now(reply.actor))


async def _show(reply: Reply, form: SetupForm) -> None:
    channel: ChannelSelect[Any] = ChannelSelect(
        custom_id="channel",
        channel_types=[discord.ChannelType.text, discord.ChannelType.news],
        default_values=[discord.Object(form.channel_id, type=discord.abc.GuildChannel)],
        required=True,
    )
    role: RoleSelect[Any] = RoleSelect(
        custom_id="role",
        default_values=[discord.Object(form.role_id, type=discord.Role)] if form.role_id else [],
        min_values=0,
        required=False,
    )
    time: TextInput[Any] = TextInput(custom_id="time", default=form.time, max_length=MAX_TIME)
    zone: TextInput[Any] = TextInput(custom_id="zone", default=form.zone or None, max_length=MAX_ZONE)
    chosen = form.track or Track.EVERYTHING
    tracks = [discord.SelectOption(label=t.capitalize(), value=t.value, default=t is chosen) for t in Track]
    track: Select[Any] = Select(custom_id="track", options=tracks, min_values=0, required=False)
    await reply.form(
        "Set up the daily",
        "hello-form",
        Label(text="Where to post it", component=channel),
        Label(text="When to post it", description="Like 09:00 or 7pm", component=time),
        Label(text="Your time zone", description="A big city near you, like London, or UTC", component=zone),
        Label(text="What your server plays", description="Foundations is for new players", component=track),
        Label(text="A role to ping (optional)", component=role),
    )
