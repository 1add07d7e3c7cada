"""The daily challenge, for members and for admins."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interactions.options import LEVEL_CHOICES, TRACK_CHOICES, complete_topics, suggestions
from cogs.interactions.reply import Reply
from cogs.interactions.routes import form_text, route
from core.drills.tracks import Track
from core.errors import UserError
from core.features.daily.rules.queued_spots import (
    MAX_ANSWER,
    MAX_EXPLANATION,
    MAX_QUESTION,
    MAX_WRONG_ANSWERS,
    Draft,
)
from core.features.daily.service.admin import BY_WEEKDAY, DailyAdmin, Setup
from core.features.daily.service.play import DailyPlay
from core.features.daily.service.spot_queue import SpotQueue
from core.features.daily.service.voiding import Voiding
from core.features.flags.service import Flags
from core.features.reminders.service import Reminders
from core.messages.message import Message
from core.parsing.schedule import suggest_zones


class DailyCog(commands.Cog):
    def __init__(self, play: DailyPlay, reminders: Reminders) -> None:
        self._play = play
        self._reminders = reminders

    @app_commands.command(extras={"help": "Every day", "example": "/today"})
    @app_commands.guild_only()
    async def today(self, interaction: discord.Interaction) -> None:
        """Show today's challenge"""
        reply = Reply.to(interaction)
        await reply.private(await self._play.today(reply.actor))

    @app_commands.command(extras={"help": "Every day", "example": "/streak"})
    @app_commands.guild_only()
    async def streak(self, interaction: discord.Interaction) -> None:
        """Show your streak and your freezes"""
        reply = Reply.to(interaction)
        await reply.private(
            await self._play.streak(reply.actor, await self._reminders.status_line(reply.actor))
        )

    @route("daily")
    async def answer(self, reply: Reply, posting_id: int, choice: int) -> None:
        await reply.private(await self._play.answer(reply.actor, posting_id, choice))

    @route("daily-share")
    async def share(self, reply: Reply, posting_id: int) -> None:
        await reply.public(lambda: self._play.shared(reply.actor, posting_id))


async def complete_zone(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return suggestions(suggest_zones(typed))


@app_commands.guild_only()
@app_commands.default_permissions(manage_guild=True)
class DailyAdminCog(commands.GroupCog, group_name="daily", group_description="Run the daily challenge"):
    def __init__(self, admin: DailyAdmin, flags: Flags, voiding: Voiding, queue: SpotQueue) -> None:
        self._admin = admin
        self._flags = flags
        self._voiding = voiding
        self._queue = queue

    @app_commands.command(
        extras={"help": "Admins", "example": "/daily setup channel:#poker time:9am timezone:Europe/London"}
    )
    @app_commands.describe(
        channel="Where to post it",
        time="When to post it, like 09:00 or 7pm (09:00 at first)",
        timezone="Start typing a big city near you (UTC at first)",
        track="What your server plays (everything at first)",
        topic="Your own list in place of the track's: topics with commas between them, or all",
        level="One level every day, or easier early in the week",
        role="A role to ping with each challenge",
        ping="Choose False to stop pinging the role",
    )
    @app_commands.autocomplete(timezone=complete_zone, topic=complete_topics)
    @app_commands.choices(
        level=[app_commands.Choice(name="easier early in the week", value=BY_WEEKDAY), *LEVEL_CHOICES],
        track=TRACK_CHOICES,
    )
    async def setup(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel,
        time: str | None = None,
        timezone: str | None = None,
        topic: str | None = None,
        level: str | None = None,
        role: discord.Role | None = None,
        ping: bool = True,
        track: str | None = None,
    ) -> None:
        """Choose where and when the challenge is posted; options left out keep their setting"""
        reply = Reply.to(interaction)
        if role is not None and role.is_default():
            raise UserError(
                "I don't ping everyone. Choose a role that members opt in to, or leave `role` out."
            )
        role_id = role.id if role else None
        setup = Setup(
            channel.id, time, timezone, topic, level, role_id, ping, Track(track) if track else None
        )
        await reply.private(await self._admin.setup(reply.actor, setup))

    @app_commands.command(extras={"help": "Admins", "example": "/daily post"})
    async def post(self, interaction: discord.Interaction) -> None:
        """Put today's challenge up now, if it is not up yet"""
        reply = Reply.to(interaction)
        await reply.defer()
        await reply.private(await self._admin.post_now(reply.actor))

    @app_commands.command(extras={"help": "Admins", "example": "/daily pause"})
    async def pause(self, interaction: discord.Interaction) -> None:
        """Stop posting for now; no streak breaks meanwhile"""
        reply = Reply.to(interaction)
        await reply.private(await self._admin.set_paused(reply.actor, True))

    @app_commands.command(extras={"help": "Admins", "example": "/daily resume"})
    async def resume(self, interaction: discord.Interaction) -> None:
        """Start posting again after a pause"""
        reply = Reply.to(interaction)
        await reply.private(await self._admin.set_paused(reply.actor, False))

    @app_commands.command(extras={"help": "Admins", "example": "/daily status"})
    async def status(self, interaction: discord.Interaction) -> None:
        """Show the settings, the next post and anything that is in its way"""
        reply = Reply.to(interaction)
        await reply.private(await self._admin.status(reply.actor))

    @app_commands.command(extras={"help": "Admins", "example": "/daily flags"})
    async def flags(self, interaction: discord.Interaction) -> None:
        """Show the spots that members say look wrong"""
        reply = Reply.to(interaction)
        await reply.private(await self._flags.overview(reply.actor))

    @app_commands.command(extras={"help": "Admins", "example": "/daily void number:12"})
    @app_commands.describe(number="The number in its title, like 12 for Daily #12")
    async def void(self, interaction: discord.Interaction, number: int) -> None:
        """Take a daily out of the scores; no streak is lost, and I ask you first"""
        reply = Reply.to(interaction)
        await reply.private(await self._voiding.ask(reply.actor, number))

    @app_commands.command(extras={"help": "Admins", "example": "/daily question"})
    async def question(self, interaction: discord.Interaction) -> None:
        """Write your own multiple-choice question for a coming daily"""
        reply = Reply.to(interaction)
        await self._queue.check_room(reply.actor)
        await _open_question_form(reply)

    @app_commands.command(extras={"help": "Admins", "example": "/daily queue"})
    async def queue(self, interaction: discord.Interaction) -> None:
        """List, preview and remove the spots queued for coming dailies"""
        reply = Reply.to(interaction)
        await reply.private(await self._queue.overview(reply.actor))

    @route("void")
    async def ask_to_void(self, reply: Reply, number: int) -> None:
        await reply.update(await self._voiding.ask(reply.actor, number))

    @route("void-confirm")
    async def confirm_void(self, reply: Reply, number: int) -> None:
        await reply.defer(thinking=False)
        await reply.update(await self._voiding.void(reply.actor, number))

    @route("void-cancel")
    async def cancel_void(self, reply: Reply) -> None:
        await reply.update(Message(text="Nothing was changed."))

    @route("queue-form")
    async def add_question(self, reply: Reply) -> None:
        draft = Draft(*(form_text(reply, name) for name in ("question", "right", "wrong", "explanation")))
        await reply.private(await self._queue.add_question(reply.actor, draft))

    @route("calc-queue")
    async def add_calculation(self, reply: Reply, calculation_id: int) -> None:
        await reply.defer()
        await reply.private(await self._queue.add_calculation(reply.actor, calculation_id))

    @route("queue")
    async def show_queue(self, reply: Reply) -> None:
        await reply.update(await self._queue.overview(reply.actor))

    @route("queue-show")
    async def preview(self, reply: Reply, spot_id: int) -> None:
        await reply.update(await self._queue.preview(reply.actor, spot_id))

    @route("queue-answer")
    async def show_answer(self, reply: Reply, spot_id: int) -> None:
        await reply.update(await self._queue.show_answer(reply.actor, spot_id))

    @route("queue-remove")
    async def remove_queued(self, reply: Reply, spot_id: int) -> None:
        await reply.update(await self._queue.remove(reply.actor, spot_id))


async def _open_question_form(reply: Reply) -> None:
    long = discord.TextStyle.paragraph
    await reply.form(
        "Your own question",
        "queue-form",
        discord.ui.TextInput(label="Question", custom_id="question", style=long, max_length=MAX_QUESTION),
        discord.ui.TextInput(label="The right answer", custom_id="right", max_length=MAX_ANSWER),
        discord.ui.TextInput(
            label=f"Wrong answers, one a line (1 to {MAX_WRONG_ANSWERS})",
            custom_id="wrong",
            style=long,
            max_length=MAX_WRONG_ANSWERS * (MAX_ANSWER + 1),
        ),
        discord.ui.TextInput(
            label="Why (shown after answering)",
            custom_id="explanation",
            style=long,
            required=False,
            max_length=MAX_EXPLANATION,
        ),
    )
