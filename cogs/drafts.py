"""Offering any form again, filled in, when its submission is refused. `Reply` calls this for every form."""

import logging
from contextlib import suppress

from discord.ext import commands

from cogs.interactions import forms
from cogs.interactions.reply import FORM_KEEPER, Reply
from cogs.interactions.routes import route
from core.errors import StoreUnavailableError
from core.features.drafts.service import Form, FormDrafts
from core.messages.message import Button, Message, action
from core.messages.report import Download, Report

log = logging.getLogger(__name__)


class DraftsCog(commands.Cog, name=FORM_KEEPER):
    def __init__(self, drafts: FormDrafts) -> None:
        self._drafts = drafts

    async def note_opened(self, reply: Reply, form: Form) -> None:
        # The form is already on screen, and Discord allows no message after it.
        with suppress(StoreUnavailableError):
            await self._drafts.note_opened(reply.actor, form)

    async def refusal(self, reply: Reply, text: str, *, database_works: bool) -> Message:
        """If the form cannot be kept, what was typed comes back as a file."""
        interaction = reply.interaction
        if database_works and (draft_id := await self._keep(reply)):
            again = "\nI can't keep a file, so attach it again." if forms.uploads(interaction) else ""
            button = Button("Open the form again", action("form-again", draft_id), "primary")
            return Message(text=text + again, rows=((button,),))
        if typed := forms.typed_text(interaction):
            download = Download("what-you-typed.txt", typed.encode(errors="replace"))
            return Message(Report("What you typed", download=download), text)
        return Message(text=text)

    async def _keep(self, reply: Reply) -> int | None:
        try:
            if form := await self._drafts.as_opened(reply.actor, reply.interaction.custom_id or ""):
                return await self._drafts.keep_filled_in(
                    reply.actor, forms.filled_in(form, reply.interaction)
                )
        except Exception:
            log.exception("Could not keep a form")
        return None

    @route("form-again")
    async def open_again(self, reply: Reply, draft_id: int) -> None:
        await reply.show_form(await self._drafts.filled_in(reply.actor, draft_id))
