"""Starting, showing, editing and deleting records, and moving them to and from CSV."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from functools import partial

from core.db.database import Tx
from core.errors import UserError
from core.features.betlog import store
from core.features.betlog.messages import record as reports
from core.features.betlog.rules.records import TEXT_FIELDS, Context, OpponentRecord, name_key
from core.features.betlog.rules.sheet import Sheet, read_sheet, write_sheet
from core.features.betlog.service.changes import Which, change, create, own_record
from core.messages.message import Message
from core.runtime.actor import Actor
from core.runtime.service import Service
from core.text import count, escape, quote


class BetRecords(Service):
    async def message(self, actor: Actor, record: OpponentRecord, news: str = "") -> Message:
        picture = await self._spots.picture(reports.figure_of(record), actor.id)
        return reports.record_message(record, picture, news)

    async def start(self, actor: Actor, texts: Mapping[str, str], complete: bool) -> Message:
        context = Context.declared(texts, complete)
        record = await self._db.write(create, actor, self._ports.new_id(), context, self._clock())
        return await self.message(actor, record)

    async def show(self, actor: Actor, which: Which) -> Message:
        return await self.message(actor, await self._db.read(own_record, actor, which))

    async def listing(self, actor: Actor) -> Message:
        return reports.listing_message(await self._db.read(store.listing, actor.id))

    async def names(self, actor: Actor, typed: str) -> list[str]:
        listed = await self._db.read(store.listing, actor.id)
        return [name for _, name, _ in listed if name_key(typed) in name_key(name)]

    async def edit(
        self, actor: Actor, which: Which, texts: Mapping[str, str], complete: bool | None
    ) -> Message:
        if not texts and complete is None:
            raise UserError("Say what to change, like `/betlog edit record:moss complete:True`.")
        before, after = await self._db.write(
            change,
            actor,
            which,
            lambda record: replace(record, context=record.context.edited(texts, complete)),
        )
        redefined = reports.context_differences(before.context, before.context.edited(texts, None))
        news = f"You changed {redefined}: check that the bets still fit." if redefined and after.bets else ""
        return await self.message(actor, after, news)

    async def ask_to_delete(self, actor: Actor, name: str) -> Message:
        return reports.deletion_question(await self._db.read(own_record, actor, name))

    async def delete(self, actor: Actor, record_id: int) -> Message:
        record = await self._db.write(_delete, actor, record_id)
        return Message(text=f"Deleted **{escape(record.context.name)}**.")

    async def export(self, actor: Actor, which: Which) -> Message:
        record = await self._db.read(own_record, actor, which)
        content = await self._ports.workers.quick(actor.id, partial(write_sheet, record))
        return reports.export_message(record, content)

    async def import_sheet(self, actor: Actor, content: bytes, into: str | None) -> Message:
        sheet = await self._ports.workers.heavy(actor.id, partial(read_sheet, content))
        before, after = await self._db.write(_import, actor, sheet, into, self._ports.new_id(), self._clock())
        news = [f"Read {count(len(sheet.bets), 'bet')}: {reports.changes(before, after)}."]
        in_file = before.context.edited(sheet.texts, sheet.complete)
        if differing := reports.context_differences(before.context, in_file):
            outcome = "I kept the record's" if into else "I took the file's"
            news.append(f"The file and the record differ in {differing}. {outcome}.")
        if sheet.ignored:
            more = " and more" if len(sheet.ignored) > 5 else ""
            news.append(f"Columns left out: {', '.join(map(quote, sheet.ignored[:5]))}{more}.")
        return await self.message(actor, after, "\n".join(news))


async def _delete(tx: Tx, actor: Actor, record_id: int) -> OpponentRecord:
    await tx.lock(actor.id)
    record = await own_record(tx, actor, record_id)
    await store.remove(tx, actor.id, record_id)
    return record


async def _import(
    tx: Tx, actor: Actor, sheet: Sheet, into: str | None, new_id: int, now: datetime
) -> tuple[OpponentRecord, OpponentRecord]:
    await tx.lock(actor.id)
    name = into or sheet.texts.get("name") or sheet.texts.get("bettor")
    if not name or (not into and not await store.find(tx, actor.id, name)):
        missing = [field for field in TEXT_FIELDS[1:] if field not in sheet.texts]
        if missing or sheet.complete is None:
            raise UserError(
                f"That file does not declare its `{[*missing, 'complete'][0]}`. Start a record with "
                "`/betlog new`, and name it as `record` when you import."
            )
        name = (
            await create(tx, actor, new_id, Context.declared(sheet.texts, sheet.complete), now)
        ).context.name

    def merged(record: OpponentRecord) -> OpponentRecord:
        bettor = sheet.texts.get("bettor", record.context.bettor)
        if name_key(bettor) != name_key(record.context.bettor):
            raise UserError(
                f"That file is about {quote(bettor)}, but {quote(record.context.name)} is about "
                f"{quote(record.context.bettor)}. Nothing was imported. Name another `record`."
            )
        context = record.context if into else record.context.edited(sheet.texts, sheet.complete)
        return sheet.merged_into(replace(record, context=context))

    return await change(tx, actor, name, merged)
