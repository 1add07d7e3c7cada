"""Adding, labelling and removing the bets of a record."""

from core.errors import UserError
from core.features.betlog import store
from core.features.betlog.messages import bets as reports
from core.features.betlog.rules.bets import Bet, Why, finding_named
from core.features.betlog.rules.records import OpponentRecord
from core.features.betlog.service.changes import Which, change, own_record
from core.features.betlog.service.records import BetRecords
from core.messages.message import Message
from core.messages.report import MENU_SIZE
from core.runtime.actor import Actor
from core.runtime.ports import Ports
from core.runtime.service import Service


class Bets(Service):
    def __init__(self, ports: Ports) -> None:
        super().__init__(ports)
        self._records = BetRecords(ports)

    async def add(
        self, actor: Actor, which: Which, label: str, typed_id: str, cards: str, note: str
    ) -> Message:
        def added(record: OpponentRecord) -> OpponentRecord:
            bet = Bet.of(typed_id or record.free_id(), finding_named(label), cards, note)
            if any(held.id == bet.id for held in record.bets.values()):
                raise UserError(
                    f"That record already has {reports.bet_name(bet)}. Use `/betlog label` to change it, or "
                    "give a second bet in the hand an id of its own."
                )
            return record.with_new([bet])

        _, record = await self._db.write(change, actor, which, added)
        return await self._records.message(actor, record, _news("Added", record.at(record.places)))

    async def label(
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
        waiting = reports.to_label(after)
        if isinstance(bet, int) and waiting and before.at(place).why is Why.UNLABELLED:
            following = next((other for other in waiting if other > place), waiting[0])
            return reports.bet_message(after, following, f"{news} {len(waiting):,} to go.")
        return await self._records.message(actor, after, news)

    async def remove(self, actor: Actor, which: Which, bet: Which) -> Message:
        before, after = await self._db.write(
            change, actor, which, lambda held: held.without(_place(held, bet))
        )
        news = _news("Removed", before.at(_place(before, bet)))
        if after.context.complete:
            news += " If it fitted the context, the record is no longer complete."
        return await self._records.message(actor, after, news)

    async def page(self, actor: Actor, record_id: int, page: int) -> Message:
        return reports.page_message(await self._db.read(own_record, actor, record_id), page)

    async def show(self, actor: Actor, record_id: int, place: int) -> Message:
        return reports.bet_message(await self._db.read(own_record, actor, record_id), place)

    async def suggestions(self, actor: Actor, name: str, typed: str) -> list[tuple[str, str]]:
        """The title and id of each bet that matches, newest first."""
        record = await self._db.read(store.find, actor.id, name)
        wanted = typed.strip().lstrip("#").casefold()
        bets = reversed([*record.bets.values()] if record else [])
        found = [bet for bet in bets if wanted in f"{bet.id} {bet.finding.text}".casefold()]
        return [(reports.bet_title(bet), bet.id) for bet in found[:MENU_SIZE]]


def _place(record: OpponentRecord, bet: Which) -> int:
    if isinstance(bet, str):
        return record.place_of(bet)
    record.at(bet)
    return bet


def _news(deed: str, bet: Bet) -> str:
    return f"{deed} {reports.bet_name(bet)} ({bet.finding.text.lower()})."
