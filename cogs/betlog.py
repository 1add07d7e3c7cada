"""`/betlog`, in servers and in DMs, and the buttons, menus and form of a record."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interactions.options import read_upload, suggestions
from cogs.interactions.reply import Reply, actor_of
from cogs.interactions.routes import form_text, route
from core.features.betlog.rules.bets import FINDINGS, MAX_ID, MAX_NOTE, Label, findings_for
from core.features.betlog.rules.records import TEXT_FIELDS
from core.features.betlog.rules.sheet import Overwriting
from core.features.betlog.service import BetRecords
from core.messages.message import action

_LABELS = [app_commands.Choice(name=finding.text, value=key) for key, finding in FINDINGS.items()]
_RECORD = "One of your records"
_BET = "The bet's id"
_CONTEXT = {
    "bettor": "Whose bets these are",
    "format": "The game and stakes, like 6-max cash, NL50",
    "positions": "Who sits where, like BB v BTN, or any",
    "stacks": "How deep, like 80-120bb, or any",
    "action": "The board and the action so far, like river lead after a checked turn",
    "sizing": "The sizes that count, like over half pot, or any",
    "period": "When, like March 2026",
    "complete": "Do you count every such bet, even when the cards stay hidden? Bounds need that",
}


def _example(text: str) -> dict[str, str]:
    return {"help": "Study", "example": f"/betlog {text}"}


class BetlogCog(commands.GroupCog, group_name="betlog", group_description="Your records of opponents' bets"):
    def __init__(self, records: BetRecords) -> None:
        self._records = records

    async def _complete_record(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return suggestions(await self._records.names(actor_of(interaction), typed))

    async def _complete_bet(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        record = interaction.namespace.record or ""
        found = await self._records.matching_bets(actor_of(interaction), record, typed)
        return [app_commands.Choice(name=title, value=bet_id) for title, bet_id in found]

    @app_commands.command(extras=_example("new bettor:moss format:NL50 positions:any …"))
    @app_commands.describe(**_CONTEXT, name="What to call the record; the bettor's name if left out")
    async def new(
        self,
        interaction: discord.Interaction,
        bettor: str,
        format: str,
        positions: str,
        stacks: str,
        action: str,
        sizing: str,
        period: str,
        complete: bool,
        name: str = "",
    ) -> None:
        """Start a private record of one opponent's bets, by saying which bets count"""
        reply = Reply.to(interaction)
        await reply.private(await self._records.start(reply.actor, _context_given(interaction), complete))

    @app_commands.command(extras=_example("show record:moss"))
    @app_commands.describe(record=f"{_RECORD}; leave it out to list them")
    @app_commands.autocomplete(record=_complete_record)
    async def show(self, interaction: discord.Interaction, record: str | None = None) -> None:
        """Show a record's bluff bounds, or list your records"""
        reply = Reply.to(interaction)
        actor = reply.actor
        await reply.private(
            await (self._records.show(actor, record) if record else self._records.listing(actor))
        )

    @app_commands.command(extras=_example("add record:moss label:Bluff: called"))
    @app_commands.describe(
        record=_RECORD,
        label="What the bet was, and how you know",
        id="Its hand number, say; I number it if you leave this out",
        cards="The bettor's cards, like As 9c",
        note="Anything to remember",
    )
    @app_commands.choices(label=_LABELS)
    @app_commands.autocomplete(record=_complete_record)
    async def add(
        self,
        interaction: discord.Interaction,
        record: str,
        label: str,
        id: str = "",
        cards: str = "",
        note: str = "",
    ) -> None:
        """Add a bet to a record"""
        reply = Reply.to(interaction)
        await reply.private(await self._records.add_bet(reply.actor, record, label, id, cards, note))

    @app_commands.command(extras=_example("label record:moss id:3 label:Value: shown"))
    @app_commands.describe(
        record=_RECORD,
        id=_BET,
        label="What the bet was, and how you know",
        cards="The bettor's cards, like As 9c, or - to clear them",
        note="A new note, or - to clear it",
    )
    @app_commands.choices(label=_LABELS)
    @app_commands.autocomplete(record=_complete_record, id=_complete_bet)
    async def label(
        self,
        interaction: discord.Interaction,
        record: str,
        id: str,
        label: str,
        cards: str | None = None,
        note: str | None = None,
    ) -> None:
        """Relabel a bet when evidence arrives"""
        reply = Reply.to(interaction)
        await reply.private(await self._records.label_bet(reply.actor, record, id, label, cards, note))

    @app_commands.command(extras=_example("remove record:moss id:3"))
    @app_commands.describe(record=_RECORD, id=_BET)
    @app_commands.autocomplete(record=_complete_record, id=_complete_bet)
    async def remove(self, interaction: discord.Interaction, record: str, id: str) -> None:
        """Take one bet out of a record"""
        reply = Reply.to(interaction)
        await reply.private(await self._records.remove_bet(reply.actor, record, id))

    @app_commands.command(extras=_example("edit record:moss complete:False"))
    @app_commands.describe(**_CONTEXT, record=_RECORD, name="A new name for the record")
    @app_commands.autocomplete(record=_complete_record)
    async def edit(
        self,
        interaction: discord.Interaction,
        record: str,
        name: str = "",
        bettor: str = "",
        format: str = "",
        positions: str = "",
        stacks: str = "",
        action: str = "",
        sizing: str = "",
        period: str = "",
        complete: bool | None = None,
    ) -> None:
        """Rename a record, or correct its context"""
        reply = Reply.to(interaction)
        await reply.private(
            await self._records.edit(reply.actor, record, _context_given(interaction), complete)
        )

    @app_commands.command(extras=_example("delete record:moss"))
    @app_commands.describe(record=_RECORD)
    @app_commands.autocomplete(record=_complete_record)
    async def delete(self, interaction: discord.Interaction, record: str) -> None:
        """Delete a whole record; you are asked to confirm"""
        reply = Reply.to(interaction)
        await reply.private(await self._records.ask_to_delete(reply.actor, record))

    @app_commands.command(extras=_example("export record:moss"))
    @app_commands.describe(record=_RECORD)
    @app_commands.autocomplete(record=_complete_record)
    async def export(self, interaction: discord.Interaction, record: str) -> None:
        """Get a record as a CSV file, for a spreadsheet"""
        reply = Reply.to(interaction)
        await reply.private(await self._records.export(reply.actor, record))

    @app_commands.command(name="import", extras=_example("import file:betlog-moss.csv"))
    @app_commands.describe(
        file="A CSV file laid out as /betlog export writes it",
        record="The record to add to; leave it out to use the one that the file names",
    )
    @app_commands.autocomplete(record=_complete_record)
    async def import_(
        self, interaction: discord.Interaction, file: discord.Attachment, record: str | None = None
    ) -> None:
        """Add or update bets from a CSV file"""
        reply = Reply.to(interaction)
        await reply.defer()
        await reply.private(await self._records.import_sheet(reply.actor, await read_upload(file), record))

    @route("betlog-import")
    async def confirm_import(self, reply: Reply, draft_id: int, how: Overwriting) -> None:
        await reply.update(await self._records.confirm_import(reply.actor, draft_id, how))

    @route("betlog")
    async def show_record(self, reply: Reply, record_id: int) -> None:
        await reply.update(await self._records.show(reply.actor, record_id))

    @route("betlog-working")
    async def working(self, reply: Reply, record_id: int) -> None:
        await reply.private(await self._records.working(reply.actor, record_id))

    @route("betlog-open")
    async def open(self, reply: Reply, _menu: int, record_id: int) -> None:
        await self.show_record(reply, record_id)

    @route("betlog-complete")
    async def mark(self, reply: Reply, record_id: int, complete: int) -> None:
        await reply.update(await self._records.edit(reply.actor, record_id, {}, bool(complete)))

    @route("betlog-export")
    async def export_record(self, reply: Reply, record_id: int) -> None:
        await reply.private(await self._records.export(reply.actor, record_id))

    @route("betlog-delete")
    async def delete_record(self, reply: Reply, record_id: int) -> None:
        await reply.update(await self._records.delete(reply.actor, record_id))

    @route("bet-add")
    async def ask_for_bet(self, reply: Reply, record_id: int, label: Label) -> None:
        options = [
            discord.SelectOption(label=finding.basis.capitalize(), value=finding.key)
            for finding in findings_for(label)
        ]
        question = "Why is it unknown?" if label is Label.UNKNOWN else "How were the cards seen?"
        await reply.form(
            f"Add a bet: {label}",
            action("bet-form", record_id),
            discord.ui.Label(text=question, component=discord.ui.Select(custom_id="label", options=options)),
            discord.ui.TextInput(
                label="Id, such as the hand number", custom_id="id", required=False, max_length=MAX_ID
            ),
            discord.ui.TextInput(label="Cards, like As 9c", custom_id="cards", required=False, max_length=60),
            discord.ui.TextInput(label="Note", custom_id="note", required=False, max_length=MAX_NOTE),
        )

    @route("bet-form")
    async def add_bet(self, reply: Reply, record_id: int) -> None:
        typed = (form_text(reply, field) for field in ("label", "id", "cards", "note"))
        await reply.update(await self._records.add_bet(reply.actor, record_id, *typed))

    @route("bets")
    async def page(self, reply: Reply, record_id: int, page: int) -> None:
        await reply.update(await self._records.bet_page(reply.actor, record_id, page))

    @route("bet")
    async def show_bet(self, reply: Reply, record_id: int, place: int) -> None:
        await reply.update(await self._records.show_bet(reply.actor, record_id, place))

    @route("bet-label")
    async def label_bet(self, reply: Reply, record_id: int, place: int, label: str) -> None:
        await reply.update(await self._records.label_bet(reply.actor, record_id, place, label))

    @route("bet-remove")
    async def remove_bet(self, reply: Reply, record_id: int, place: int) -> None:
        await reply.update(await self._records.remove_bet(reply.actor, record_id, place))


def _context_given(interaction: discord.Interaction) -> dict[str, str]:
    return {option: text for option, text in interaction.namespace if option in TEXT_FIELDS}
