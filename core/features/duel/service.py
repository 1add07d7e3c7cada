"""Duels: the bot posts the challenge and the result, and the players answer, decline and go over it."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from core.answers import service as answers_service
from core.answers.messages import ALREADY_ANSWERED
from core.answers.rules import Posting
from core.answers.store import listing, members, scenarios
from core.db.database import Tx
from core.drills.scenario import Scenario
from core.errors import UserError
from core.features.contests.messages import Names
from core.features.contests.rules import Programme
from core.features.contests.service import channel_to_post_in, deal_unlike
from core.features.duel import messages, store
from core.features.duel.rules import (
    COOLING_OFF,
    HOURS_OPEN,
    SPOTS,
    Duel,
    HeadToHead,
    Outcome,
    Scorecard,
    check_challenge,
)
from core.messages.message import Message
from core.runtime import restores
from core.runtime.actor import Actor
from core.runtime.events import Events
from core.runtime.ports import UndeliverableError
from core.runtime.service import Service
from core.runtime.ticker import Chore

RETRY_AFTER = timedelta(seconds=30)
RESULT_PATIENCE = timedelta(days=1)
"""How long a result waits for a channel that is closed to us."""

_NOT_YOURS = "That duel is between two other members. `/duel` starts one of your own."
_UNAVAILABLE = "That member is not taking duels. Try someone else, or `/quiz start`."
_ALREADY_OPEN = "You two already have a duel open, so here it is."


class DuelCycle(Service):
    async def chores(self) -> list[Chore]:
        return self._advancing(await self._db.read(store.due, self._clock()))

    async def chores_after_erasure(self) -> list[Chore]:
        """So that nobody waits two days for a rival who has gone."""
        return self._advancing(await self._db.read(store.short_of_a_player))

    def _advancing(self, found: list[tuple[int, int]]) -> list[Chore]:
        return [Chore(f"duel:{duel_id}", guild, partial(self.advance, duel_id)) for duel_id, guild in found]

    async def advance(self, duel_id: int) -> None:
        card = await self._db.write(settled, duel_id, self._clock())
        if card is None or card.duel.due_at is None:
            return
        try:
            if card.duel.outcome is not None:
                await self._report(card)
            elif card.duel.due_at <= self._clock():
                await self._post_challenge(card.duel)
        except Exception:
            await self._try_later(card.duel)
            raise

    async def _post_challenge(self, duel: Duel) -> None:
        message = messages.challenge_message(duel, *await self._db.read(_rivalry, duel))
        try:
            receipt = await self._courier.deliver(duel.guild_id, f"duel:{duel.id}", duel.channel_id, message)
        except UndeliverableError:
            await self._db.write(_call_off, duel.id, self._clock())
            return
        if receipt is not None:
            await self._db.write(store.mark_posted, duel.id, receipt.message_id)

    async def _report(self, card: Scorecard) -> None:
        duel = card.duel
        assert duel.outcome is not None
        assert duel.closed_at is not None
        if duel.outcome.counts:
            message = messages.result_message(card, *await self._db.read(_rivalry, duel))
            subject = f"duel-result:{duel.id}"
            await restores.guard(self._db, duel.guild_id, subject, duel.channel_id, message, duel.created_at)
            try:
                if not await self._courier.deliver(duel.guild_id, subject, duel.channel_id, message):
                    return
            except UndeliverableError:
                if self._clock() < duel.closed_at + RESULT_PATIENCE:
                    await self._try_later(duel)
                    return
        if duel.message_id is not None:
            with suppress(UndeliverableError):
                closed = messages.closed_challenge(duel)
                await self._poster.edit(duel.channel_id, duel.message_id, closed)
        await self._db.write(store.set_due, duel.id, None)

    async def _try_later(self, duel: Duel) -> None:
        await self._db.write(store.set_due, duel.id, self._clock() + RETRY_AFTER)


async def settled(tx: Tx, duel_id: int, now: datetime) -> Scorecard | None:
    """The duel, locked, and closed first if both have finished or its time is up."""
    await tx.lock(duel_id)
    card = await store.scorecard(tx, duel_id)
    if card is None or card.duel.outcome is not None or (outcome := card.verdict(now)) is None:
        return card
    await store.close(tx, duel_id, outcome, now)
    return await store.scorecard(tx, duel_id)


async def _call_off(tx: Tx, duel_id: int, now: datetime) -> None:
    await tx.lock(duel_id)
    await store.close(tx, duel_id, Outcome.VOID, now)


async def _rivalry(tx: Tx, duel: Duel) -> tuple[Names, HeadToHead]:
    return await listing.names(tx, duel.guild_id, duel.players), await store.head_to_head(tx, duel)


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

    async def challenge(self, actor: Actor, opponent: Actor, programme: Programme) -> Message:
        """If the two have a duel open, it carries on with that."""
        if opponent.id == actor.id:
            raise UserError("You can't duel yourself. Choose another member, or practise with `/drill`.")
        if ongoing := await self._db.read(_ongoing, actor, opponent.id, self._clock()):
            return await self.resume(actor, ongoing.id, _ALREADY_OPEN)
        channel_id, duel_id = await channel_to_post_in(self._poster, actor), self._ports.new_id()
        dealt: list[Scenario] = []
        for turn in range(1, SPOTS + 1):
            dealt.append(
                await deal_unlike(self._spots, actor.id, *programme.spot(turn, SPOTS, duel_id), dealt)
            )

        guild_id, now = actor.server(), self._clock()
        expires_at = now + timedelta(hours=HOURS_OPEN)
        duel = Duel(duel_id, guild_id, channel_id, 0, actor.id, opponent.id, programme, now, expires_at, now)
        spots = [Posting(self._ports.new_id(), "duel", s, now, guild_id, closes_at=expires_at) for s in dealt]
        duel = await self._db.write(_add, actor, opponent, duel, spots)
        if duel.id != duel_id:
            return await self.resume(actor, duel.id, _ALREADY_OPEN)
        return messages.sent_message(duel)

    async def rematch(self, actor: Actor, duel_id: int) -> Message:
        duel = (await self._db.write(own_scorecard, actor, duel_id, self._clock())).duel
        rival_id = duel.rival_of(actor.id)
        name = (await self._db.read(listing.names, duel.guild_id, [rival_id])).get(rival_id)
        if rival_id is None or name is None or not await self._poster.is_member(duel.guild_id, rival_id):
            raise UserError(_UNAVAILABLE)
        return await self.challenge(actor, Actor(rival_id, name, duel.guild_id), duel.programme)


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


async def _ongoing(tx: Tx, actor: Actor, opponent_id: int, now: datetime) -> Duel | None:
    """The pair's open duel. If there is none, it raises unless a new one is allowed."""
    recent = await store.recent(tx, actor.server(), actor.id, opponent_id, now - COOLING_OFF)
    for duel in recent:
        if duel.outcome is None and set(duel.players) == {actor.id, opponent_id}:
            return duel
    if await listing.is_hidden(tx, actor.id):
        raise UserError("A duel shows both names, and you have hidden yours. `/privacy show` undoes that.")
    if await listing.is_hidden(tx, opponent_id):
        raise UserError(_UNAVAILABLE)
    check_challenge(actor.id, opponent_id, recent, now)
    return None


async def _add(tx: Tx, actor: Actor, opponent: Actor, duel: Duel, spots: list[Posting]) -> Duel:
    """Returns another duel if one was opened while we were dealing."""
    await tx.lock(duel.guild_id)
    if ongoing := await _ongoing(tx, actor, opponent.id, duel.created_at):
        return ongoing
    await members.remember(tx, actor, opponent)
    duel = replace(duel, number=await store.next_number(tx, duel.guild_id))
    await store.add(
        tx, duel, [replace(spot, scenario=await scenarios.add(tx, spot.scenario)) for spot in spots]
    )
    return duel
