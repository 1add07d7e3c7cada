"""A member's records and their bets: adding, editing and deleting them, and moving them to and from CSV."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from pydantic import TypeAdapter

from core.answers.store import members
from core.db.database import Tx
from core.errors import UserError
from core.features.betlog import messages, store
from core.features.betlog.rules.bets import Bet, Why, finding_named
from core.features.betlog.rules.records import MOST_RECORDS, TEXT_FIELDS, Context, OpponentRecord, name_key
from core.features.betlog.rules.sheet import Overwriting, Sheet, read_sheet, write_sheet
from core.features.drafts import store as drafts
from core.messages.message import Message
from core.messages.report import MENU_SIZE
from core.runtime.actor import Actor
from core.runtime.service import Service
from core.text import count, escape, quote

Which = int | str
"""A record's id, from a button, or its name, from a command."""


@dataclass(frozen=True)
class _Import:
    sheet: Sheet
    into: str | None
    only_new: bool = False
    agreed_to: str = ""
    """A digest of what the member was told that it would overwrite."""


_IMPORT_JSON = TypeAdapter(_Import)
_IMPORT_DRAFT = "betlog-import"


async def own_record(tx: Tx, actor: Actor, which: Which) -> OpponentRecord:
    if record := await store.find(tx, actor.id, which):
        return record
    if isinstance(which, int):
        raise UserError("That record has been deleted, or is not yours. `/betlog show` lists your records.")
    raise UserError(
        f"You have no record called {quote(which)}. Pick one from the list as you type, or use `/betlog new`."
    )


async def create(tx: Tx, actor: Actor, record_id: int, context: Context, now: datetime) -> OpponentRecord:
    await members.remember(tx, actor)
    await _refuse_taken(tx, actor, context.name)
    if len(await store.listing(tx, actor.id)) >= MOST_RECORDS:
        raise UserError(f"You have {MOST_RECORDS} records, the limit. Export one, then `/betlog delete` it.")
    await store.add(tx, actor.id, record_id, context, now)
    return OpponentRecord(record_id, context, {})


async def change(
    tx: Tx, actor: Actor, which: Which, edit: Callable[[OpponentRecord], OpponentRecord]
) -> tuple[OpponentRecord, OpponentRecord]:
    """Changes one of the member's records, and returns it as it was before and after."""
    await tx.lock(actor.id)
    before = await own_record(tx, actor, which)
    after = edit(before)
    if name_key(after.context.name) != name_key(before.context.name):
        await _refuse_taken(tx, actor, after.context.name)
    await store.save(tx, before, after)
    return before, after


async def _refuse_taken(tx: Tx, actor: Actor, name: str) -> None:
    if await store.find(tx, actor.id, name):
        raise UserError(f"You already have a record called {quote(name)}. Give this one another `name`.")


class BetRecords(Service):
    async def message(self, actor: Actor, record: OpponentRecord, news: str = "") -> Message:
        picture = await self._spots.picture(messages.figure_of(record), actor.id)
        return messages.record_message(record, picture, news)

    async def start(self, actor: Actor, texts: Mapping[str, str], complete: bool) -> Message:
        context = Context.declared(texts, complete)
        record = await self._db.write(create, actor, self._ports.new_id(), context, self._clock())
        return await self.message(actor, record)

    async def show(self, actor: Actor, which: Which) -> Message:
        return await self.message(actor, await self._db.read(own_record, actor, which))

    async def working(self, actor: Actor, record_id: int) -> Message:
        return messages.working_message(await self._db.read(own_record, actor, record_id))

    async def listing(self, actor: Actor) -> Message:
        return messages.listing_message(await self._db.read(store.listing, actor.id))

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
        redefined = messages.context_differences(before.context, before.context.edited(texts, None))
        news = f"You changed {redefined}: check that the bets still fit." if redefined and after.bets else ""
        return await self.message(actor, after, news)

    async def ask_to_delete(self, actor: Actor, name: str) -> Message:
        return messages.deletion_question(await self._db.read(own_record, actor, name))

    async def delete(self, actor: Actor, record_id: int) -> Message:
        record = await self._db.write(_delete, actor, record_id)
        return Message(text=f"Deleted **{escape(record.context.name)}**.")

    async def export(self, actor: Actor, which: Which) -> Message:
        record = await self._db.read(own_record, actor, which)
        content = await self._ports.workers.quick(actor.id, partial(write_sheet, record))
        return messages.export_message(record, content)

    async def import_sheet(self, actor: Actor, content: bytes, into: str | None) -> Message:
        sheet = await self._ports.workers.heavy(actor.id, partial(read_sheet, content))
        return await self._import(actor, _Import(sheet, into))

    async def confirm_import(self, actor: Actor, draft_id: int, how: Overwriting) -> Message:
        body = await self._db.write(drafts.take, actor.id, _IMPORT_DRAFT, draft_id)
        if how is Overwriting.CANCEL:
            return Message(text="Nothing was imported.")
        if body is None:
            raise UserError("That import has finished, expired or been replaced. Send the file again.")
        asked = _IMPORT_JSON.validate_json(body)
        return await self._import(actor, replace(asked, only_new=how is Overwriting.NONE))

    async def _import(self, actor: Actor, asked: _Import) -> Message:
        new_id, sheet = self._ports.new_id(), asked.sheet
        before, after, saved = await self._db.write(_import, actor, asked, new_id, self._clock())
        if not saved:
            return messages.import_question(before, after, new_id)
        news = [f"Read {count(len(sheet.bets), 'bet')}: {messages.changes(before, after)}."]
        in_file = before.context.edited(sheet.texts, sheet.complete)
        if differing := messages.context_differences(before.context, in_file):
            outcome = "I kept the record's" if after.context == before.context else "I took the file's"
            news.append(f"The file and the record differ in {differing}. {outcome}.")
        taken = {bet.id for place, bet in after.bets.items() if before.bets.get(place) != bet}
        if guessed := [bet_id for bet_id in sheet.taken_as_shown if bet_id in taken]:
            news.append(f"With no `how seen`, I took the cards as shown for {_first_few(guessed)}.")
        if sheet.ignored:
            news.append(f"Columns left out: {_first_few(sheet.ignored)}.")
        return await self.message(actor, after, "\n".join(news))

    async def add_bet(
        self, actor: Actor, which: Which, label: str, typed_id: str, cards: str, note: str
    ) -> Message:
        def added(record: OpponentRecord) -> OpponentRecord:
            bet = Bet.of(typed_id or record.free_id(), finding_named(label), cards, note)
            if any(held.id == bet.id for held in record.bets.values()):
                raise UserError(
                    f"That record already has {messages.bet_name(bet)}. Use `/betlog label` to change it, or "
                    "give a second bet in the hand an id of its own."
                )
            return record.with_new([bet])

        _, record = await self._db.write(change, actor, which, added)
        return await self.message(actor, record, _news("Added", record.at(record.places)))

    async def label_bet(
        self,
        actor: Actor,
        which: Which,
        bet: Which,
        label: str,
        cards: str | None = None,
        note: str | None = None,
    ) -> Message:
        """From a button, it moves on to the next bet that waits for a label."""

        def relabelled(record: OpponentRecord) -> OpponentRecord:
            place = _place(record, bet)
            return record.with_bet(place, record.at(place).relabelled(finding_named(label), cards, note))

        before, after = await self._db.write(change, actor, which, relabelled)
        place = _place(after, bet)
        news = _news("Labelled", after.at(place))
        waiting = messages.to_label(after)
        if isinstance(bet, int) and waiting and before.at(place).why is Why.UNLABELLED:
            following = next((other for other in waiting if other > place), waiting[0])
            return messages.bet_message(after, following, f"{news} {len(waiting):,} to go.")
        return await self.message(actor, after, news)

    async def remove_bet(self, actor: Actor, which: Which, bet: Which) -> Message:
        before, after = await self._db.write(
            change, actor, which, lambda held: held.without(_place(held, bet))
        )
        news = _news("Removed", before.at(_place(before, bet)))
        if after.context.complete:
            news += " If it fitted the context, add it back or press **Mark incomplete**."
        return await self.message(actor, after, news)

    async def bet_page(self, actor: Actor, record_id: int, page: int) -> Message:
        return messages.page_message(await self._db.read(own_record, actor, record_id), page)

    async def show_bet(self, actor: Actor, record_id: int, place: int) -> Message:
        return messages.bet_message(await self._db.read(own_record, actor, record_id), place)

    async def matching_bets(self, actor: Actor, name: str, typed: str) -> list[tuple[str, str]]:
        """The title and id of each bet that matches, newest first."""
        record = await self._db.read(store.find, actor.id, name)
        wanted = typed.strip().lstrip("#").casefold()
        bets = reversed([*record.bets.values()] if record else [])
        found = [bet for bet in bets if wanted in f"{bet.id} {bet.finding.text}".casefold()]
        return [(messages.bet_title(bet), bet.id) for bet in found[:MENU_SIZE]]


async def _delete(tx: Tx, actor: Actor, record_id: int) -> OpponentRecord:
    await tx.lock(actor.id)
    record = await own_record(tx, actor, record_id)
    await store.remove(tx, actor.id, record_id)
    return record


def _first_few(texts: Sequence[str]) -> str:
    return ", ".join(map(quote, texts[:5])) + (" and more" if len(texts) > 5 else "")


async def _import(
    tx: Tx, actor: Actor, asked: _Import, new_id: int, now: datetime
) -> tuple[OpponentRecord, OpponentRecord, bool]:
    """The record before and after, and whether that was saved. If not, `new_id` is the draft to confirm."""
    await tx.lock(actor.id)
    sheet, into = asked.sheet, asked.into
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

    before = await own_record(tx, actor, name)
    bettor = sheet.texts.get("bettor", before.context.bettor)
    if name_key(bettor) != name_key(before.context.bettor):
        raise UserError(
            f"That file is about {quote(bettor)}, but {quote(before.context.name)} is about "
            f"{quote(before.context.bettor)}. Nothing was imported. Name another `record`."
        )
    context = before.context if into else before.context.edited(sheet.texts, sheet.complete)
    after = (
        before.with_new(sheet.bets) if asked.only_new else sheet.merged_into(replace(before, context=context))
    )
    # The record may have changed since the member was asked, and they agreed only to what they saw.
    losses = [repr(before.at(place)) for place in messages.overwritten(before, after)]
    losses += [repr(before.context)] if messages.context_differences(before.context, after.context) else []
    agreeing_to = hashlib.sha256(repr(losses).encode()).hexdigest()
    if losses and asked.agreed_to != agreeing_to:
        body = _IMPORT_JSON.dump_json(replace(asked, agreed_to=agreeing_to)).decode()
        await drafts.keep(tx, actor, new_id, _IMPORT_DRAFT, body, now)
        return before, after, False
    await store.save(tx, before, after)
    return before, after, True


def _place(record: OpponentRecord, bet: Which) -> int:
    if isinstance(bet, str):
        return record.place_of(bet)
    record.at(bet)
    return bet


def _news(deed: str, bet: Bet) -> str:
    return f"{deed} {messages.bet_name(bet)} ({bet.finding.text.lower()})."
