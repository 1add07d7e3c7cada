"""The buttons, menus and form of a bet record."""

import discord
from discord.ext import commands

from cogs.interactions.reply import Reply
from cogs.interactions.routes import form_text, route
from core.features.betlog.rules.bets import MAX_ID, MAX_NOTE, Label, findings_for
from core.features.betlog.service.bets import Bets
from core.features.betlog.service.records import BetRecords
from core.messages.message import action


class BetlogControlsCog(commands.Cog):
    def __init__(self, records: BetRecords, bets: Bets) -> None:
        self._records = records
        self._bets = bets

    @route("betlog")
    async def show(self, reply: Reply, record_id: int) -> None:
        await reply.update(await self._records.show(reply.actor, record_id))

    @route("betlog-open")
    async def open(self, reply: Reply, _menu: int, record_id: int) -> None:
        await self.show(reply, record_id)

    @route("betlog-complete")
    async def mark(self, reply: Reply, record_id: int, complete: int) -> None:
        await reply.update(await self._records.edit(reply.actor, record_id, {}, bool(complete)))

    @route("betlog-export")
    async def export(self, reply: Reply, record_id: int) -> None:
        await reply.private(await self._records.export(reply.actor, record_id))

    @route("betlog-delete")
    async def delete(self, reply: Reply, record_id: int) -> None:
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
    async def add(self, reply: Reply, record_id: int) -> None:
        typed = (form_text(reply, field) for field in ("label", "id", "cards", "note"))
        await reply.update(await self._bets.add(reply.actor, record_id, *typed))

    @route("bets")
    async def page(self, reply: Reply, record_id: int, page: int) -> None:
        await reply.update(await self._bets.page(reply.actor, record_id, page))

    @route("bet")
    async def show_bet(self, reply: Reply, record_id: int, place: int) -> None:
        await reply.update(await self._bets.show(reply.actor, record_id, place))

    @route("bet-label")
    async def label(self, reply: Reply, record_id: int, place: int, label: str) -> None:
        await reply.update(await self._bets.label(reply.actor, record_id, place, label))

    @route("bet-remove")
    async def remove(self, reply: Reply, record_id: int, place: int) -> None:
        await reply.update(await self._bets.remove(reply.actor, record_id, place))
