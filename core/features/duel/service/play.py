"""A player's side of a duel: answering its spots, declining it, and reviewing it."""

from datetime import datetime

from core.answers import service as answers_service
from core.answers.messages import ALREADY_ANSWERED
from core.answers.store import listing
from core.db.database import Tx
from core.errors import UserError
from core.features.duel import messages, store
from core.features.duel.rules import Outcome, Scorecard
from core.features.duel.service.cycle import settled
from core.messages.message import Message
from core.runtime.actor import Actor
from core.runtime.events import Events
from core.runtime.service import Service

_NOT_YOURS = "That duel is between two other members. `/duel` starts one of your own."


class DuelPlay(Service):
    async def resume(self, actor: Actor, duel_id: int, note: str = "") -> Message:
        """Wherever the player has got to: their next spot, the wait, or the review."""
        card = await self._db.write(own_scorecard, actor, duel_id, self._clock())
        return await self._progress(actor, card, note)

    async def answer(self, actor: Actor, posting_id: int, choice: int) -> Message:
        card, note = await self._db.write(
            _answer, self._ports.events, actor, posting_id, choice, self._clock()
        )
        return await self._progress(actor, card, note)

    async def decline(self, actor: Actor, duel_id: int) -> Message:
        await self._db.write(_decline, actor, duel_id, self._clock())
        return Message(text="Declined. It counts for nobody, and they cannot ask again for a few days.")

    async def review(self, actor: Actor, duel_id: int, turn: int) -> Message:
        card = await self._db.write(own_scorecard, actor, duel_id, self._clock())
        if card.duel.outcome is None or not 1 <= turn <= len(card.spots):
            return await self._progress(actor, card, "")
        scenario = card.spots[turn - 1].scenario
        picture = await self._spots.picture(scenario.answer_figure or scenario.figure, actor.id)
        named = await self._db.read(listing.names, card.duel.guild_id, card.duel.players)
        return messages.review_message(card, turn, actor.id, named, picture)

    async def _progress(self, actor: Actor, card: Scorecard, note: str) -> Message:
        is_open = card.duel.outcome is None
        if is_open and (spot := card.next_spot(actor.id)):
            picture = await self._spots.picture(spot.scenario.figure, actor.id)
            return messages.spot_message(card, spot, picture, note)
        named = await self._db.read(listing.names, card.duel.guild_id, card.duel.players)
        write = messages.waiting_message if is_open else messages.summary_message
        return write(card, actor.id, named, note)


async def own_scorecard(tx: Tx, actor: Actor, duel_id: int, now: datetime) -> Scorecard:
    card = await settled(tx, duel_id, now)
    if card is None or card.duel.guild_id != actor.server() or actor.id not in card.duel.players:
        raise UserError(_NOT_YOURS)
    return card


async def _answer(
    tx: Tx, events: Events, actor: Actor, posting_id: int, choice: int, now: datetime
) -> tuple[Scorecard, str]:
    duel_id = await store.id_of(tx, posting_id)
    if duel_id is None:
        raise UserError(answers_service.GONE)
    card = await own_scorecard(tx, actor, duel_id, now)
    if card.duel.outcome is not None:
        given = (actor.id, posting_id) in card.attempts
        return card, ALREADY_ANSWERED if given else "The duel had ended, so that answer did not count."
    spot = next(spot for spot in card.spots if spot.id == posting_id)
    recorded = await answers_service.record(tx, events, actor, spot, choice, now)
    note = messages.saved_note(spot, choice) if recorded.is_new else ALREADY_ANSWERED
    return await own_scorecard(tx, actor, duel_id, now), note


async def _decline(tx: Tx, actor: Actor, duel_id: int, now: datetime) -> None:
    card = await own_scorecard(tx, actor, duel_id, now)
    if card.duel.outcome is not None:
        raise UserError("That duel has already ended.")
    if actor.id != card.duel.opponent_id:
        raise UserError(
            "Only the member you challenged can decline. If they never play, it counts for nobody."
        )
    if card.is_accepted:
        raise UserError("You accepted this duel by answering a spot. Press **Play** to finish it.")
    await store.close(tx, duel_id, Outcome.DECLINED, now)
