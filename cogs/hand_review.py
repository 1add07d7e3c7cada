"""`/review`, the "Review this hand" message command, and the controls under a review."""

import logging
from collections.abc import Sequence

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interactions import forms
from cogs.interactions.options import MAX_FORM_FIELD
from cogs.interactions.reply import REQUEST_FAILED, Reply
from cogs.interactions.routes import form_text, route
from core.errors import UserError
from core.features.calculations.service import Calculators
from core.features.hand_review.rules import is_typed_hand
from core.features.hand_review.service.reviewing import Reviewing
from core.features.hand_review.service.saving import Polls, Saving
from core.histories.uploads import Upload, check_upload_size
from core.messages.message import Message, action
from core.review.field import ReviewOptions

log = logging.getLogger(__name__)

_FieldText = app_commands.Range[str, 1, MAX_FORM_FIELD]
_OPTION_LABELS = {
    "payouts": "Payouts for ICM, like 50/30/20",
    "others": "Stacks at other tables, or none",
    "hero": "Your name, if the hand does not say",
    "bounties": "What a knockout pays, like 40% or 8bb",
}


class ReviewCog(commands.Cog):
    def __init__(self, reviewing: Reviewing, saving: Saving, polls: Polls, calculators: Calculators) -> None:
        self._reviewing = reviewing
        self._saving = saving
        self._polls = polls
        self._calculators = calculators

    def message_command(self) -> app_commands.ContextMenu:
        """discord.py has no decorator for one inside a cog."""
        return app_commands.ContextMenu(name="Review this hand", callback=self.review_message)

    @app_commands.command(extras={"help": "Study", "example": "/review file:last-night.zip payouts:50/30/20"})
    @app_commands.describe(
        file="A hand history or a zip of them, up to 10 MiB; leave it out to paste a hand",
        payouts="The prizes, like 50/30/20, to grade by ICM",
        others="The stacks at other tables, or none at a final table",
        hero="Your name at the table, if the file does not say",
        bounties="What a knockout pays, like 40% of an average stack or 8bb; or the bounty, like $5",
    )
    async def review(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment | None = None,
        payouts: _FieldText | None = None,
        others: _FieldText | None = None,
        hero: _FieldText | None = None,
        bounties: _FieldText | None = None,
    ) -> None:
        """Study hands that you have played, in private"""
        reply, options = Reply.to(interaction), ReviewOptions(payouts, others, hero, bounties)
        await (self._review(reply, "", [file], options) if file else _open_form(reply, options))

    async def review_message(self, interaction: discord.Interaction, message: discord.Message) -> None:
        parts: list[discord.Message | discord.MessageSnapshot] = [message, *message.message_snapshots]
        files = [file for part in parts for file in part.attachments if not _is_picture(file)]
        await self._review(
            Reply.to(interaction), "\n".join(part.content for part in parts), files, ReviewOptions()
        )

    @route("review-form")
    async def review_paste(self, reply: Reply) -> None:
        options = ReviewOptions(**{name: form_text(reply, name) or None for name in _OPTION_LABELS})
        text, files = form_text(reply, "hand"), forms.uploads(reply.interaction)
        if not text and not files:
            raise UserError("Paste a hand history, or attach a file of them.")
        await self._review(reply, text, files, options)

    async def _review(
        self, reply: Reply, text: str, files: Sequence[discord.Attachment], options: ReviewOptions
    ) -> None:
        async def show(progress: Message) -> None:
            try:
                await reply.update(progress)
            except REQUEST_FAILED as failure:
                log.warning("Could not show a review's progress: %s", failure)

        check_upload_size(sum(file.size for file in files))
        await reply.defer()
        upload = Upload(tuple([(file.filename, await file.read()) for file in files]), text)
        try:
            if not files and is_typed_hand(text):
                typed = {"hand": text, "payouts": options.payouts}
                message = await self._calculators.calculate(reply.actor, "spot", typed)
            else:
                message = await self._reviewing.review(reply.actor, upload, options, show)
        except UserError as refusal:
            message = await reply.refusal(str(refusal))
        await reply.update(message)

    @route("review-drill")
    async def drill(self, reply: Reply, review_id: int) -> None:
        await reply.defer()
        await reply.private(await self._saving.drill_mistakes(reply.actor, review_id))

    @route("review-log")
    async def log_opponent(self, reply: Reply, review_id: int, place: int) -> None:
        await reply.private(await self._saving.log_opponent(reply.actor, review_id, place))

    @route("review-find")
    async def ask_for_name(self, reply: Reply, review_id: int) -> None:
        await reply.form(
            "Find an opponent",
            action("review-found", review_id),
            discord.ui.TextInput(label="Their name, or part of it", custom_id="name", max_length=50),
        )

    @route("review-found")
    async def find(self, reply: Reply, review_id: int) -> None:
        await reply.private(
            await self._saving.find_opponents(reply.actor, review_id, form_text(reply, "name"))
        )

    @route("review-forget")
    async def forget(self, reply: Reply, review_id: int) -> None:
        await reply.update(await self._saving.forget(reply.actor, review_id))

    @route("review-ask")
    async def ask(self, reply: Reply, review_id: int, place: int) -> None:
        await reply.public(lambda: self._polls.ask(reply.actor, review_id, place))

    @route("calc-ask")
    async def ask_calculation(self, reply: Reply, calculation_id: int) -> None:
        await reply.defer()
        await reply.public(lambda: self._polls.ask_calculation(reply.actor, calculation_id))

    @route("poll")
    async def vote(self, reply: Reply, posting_id: int, choice: int) -> None:
        await reply.private(await self._polls.vote(reply.actor, posting_id, choice))

    @route("poll-votes")
    async def votes(self, reply: Reply, posting_id: int) -> None:
        await reply.private(await self._polls.votes(reply.actor, posting_id))


def _is_picture(file: discord.Attachment) -> bool:
    return (file.content_type or "").startswith(("image/", "video/"))


async def _open_form(reply: Reply, options: ReviewOptions) -> None:
    """A form holds five fields. The options that were typed come first, and four leave no room for a file."""
    typed = [name for name in _OPTION_LABELS if getattr(options, name)]
    names = sorted(_OPTION_LABELS, key=lambda name: name not in typed)[: max(3, len(typed))]
    upload = discord.ui.Label[discord.ui.Modal](
        text="Or a file",
        description="A hand history or a zip of them, up to 10 MiB",
        component=discord.ui.FileUpload(custom_id="file", required=False),
    )
    await reply.form(
        "Review a hand",
        "review-form",
        discord.ui.TextInput(
            label="The hand history",
            custom_id="hand",
            style=discord.TextStyle.paragraph,
            placeholder="A hand as your site wrote it",
            max_length=MAX_FORM_FIELD,
            required=False,
        ),
        *([upload] if len(names) < len(_OPTION_LABELS) else []),
        *(
            discord.ui.TextInput(label=label, custom_id=name, default=getattr(options, name), required=False)
            for name, label in _OPTION_LABELS.items()
            if name in names
        ),
    )
