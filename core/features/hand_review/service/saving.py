"""What a member takes from a review: mistakes to drill, opponents' bets, and polls for the channel.

A poll counts toward no board and no rating.
"""

from dataclasses import replace
from datetime import datetime

import numpy as np

from core.answers import service as answers_service
from core.answers.messages import ALREADY_ANSWERED
from core.answers.rules import Posting
from core.answers.store import attempts, members, postings, scenarios
from core.db.database import Tx
from core.drills.from_seed import new_id
from core.drills.scenario import Scenario
from core.drills.syllabus import TOPICS
from core.errors import UserError
from core.features.betlog import store as betlog_store
from core.features.betlog.messages import to_label
from core.features.betlog.rules.records import OpponentRecord
from core.features.betlog.service import BetRecords, change, create
from core.features.calculations.service import Calculators
from core.features.coach.rules.runs import OWN_HANDS
from core.features.coach.service.coaching import queue_spots
from core.features.coach.service.practice import Practice
from core.features.hand_review import store
from core.features.hand_review.messages import chat as messages
from core.features.hand_review.messages import chat as reports
from core.features.hand_review.rules import KEPT_FOR, KeptReview, Opponent, unlabelled_bets
from core.messages.message import Message
from core.runtime.actor import Actor
from core.runtime.events import Events
from core.runtime.ports import Ports
from core.runtime.service import Service
from core.text import quote

KIND = "poll"


class Saving(Service):
    def __init__(self, ports: Ports) -> None:
        super().__init__(ports)
        self._records = BetRecords(ports)
        self._practice = Practice(ports)

    async def drill_mistakes(self, actor: Actor, review_id: int) -> Message:
        news = await self._db.write(_queue, actor, review_id, self._clock())
        return replace(await self._practice.deal(actor, OWN_HANDS, None), text=news)

    async def find_opponents(self, actor: Actor, review_id: int, typed: str) -> Message:
        opponents = await self._db.read(_opponents, actor, review_id, self._clock())
        found = [each for each in opponents if typed.casefold() in each.name.casefold()]
        if not found:
            raise UserError(f"Nobody with {quote(typed)} in their name bet a river. Try part of the name.")
        return messages.matches_message(review_id, typed, sorted(found, key=lambda each: len(each.name)))

    async def log_opponent(self, actor: Actor, review_id: int, place: int) -> Message:
        record, news = await self._db.write(
            _log, actor, review_id, place, self._ports.new_id(), self._clock()
        )
        return await self._records.message(actor, record, news)

    async def forget(self, actor: Actor, review_id: int) -> Message:
        await self._db.write(_forget, actor, review_id, self._clock())
        return Message(text="Forgotten. Only what you saved from that review stays.")


async def own_review(tx: Tx, actor: Actor, review_id: int, now: datetime) -> KeptReview:
    if review := await store.get(tx, review_id, actor.id, now - KEPT_FOR):
        return review
    raise UserError(messages.EXPIRED)


async def _queue(tx: Tx, actor: Actor, review_id: int, now: datetime) -> str:
    review = await own_review(tx, actor, review_id, now)
    spots = list(map(Scenario.model_validate_json, await store.mistakes(tx, review_id)))
    return messages.queued_news(await queue_spots(tx, actor, spots, now), len(spots), review.errors)


async def _opponents(tx: Tx, actor: Actor, review_id: int, now: datetime) -> list[Opponent]:
    await own_review(tx, actor, review_id, now)
    return await store.opponents(tx, review_id)


async def _log(
    tx: Tx, actor: Actor, review_id: int, place: int, new_id: int, now: datetime
) -> tuple[OpponentRecord, str]:
    await tx.lock(actor.id)
    review = await own_review(tx, actor, review_id, now)
    if (found := await store.opponent(tx, review_id, place)) is None:
        raise UserError(messages.EXPIRED)
    opponent, body = found
    context = opponent.context(review.complete)
    if await betlog_store.find(tx, actor.id, context.name) is None:
        await create(tx, actor, new_id, context, now)

    def logged(record: OpponentRecord) -> OpponentRecord:
        grown = record.with_new(unlabelled_bets(body))
        if review.complete or grown.places == record.places:
            return grown
        return replace(grown, context=replace(grown.context, complete=False))

    before, after = await change(tx, actor, context.name, logged)
    added = after.places - before.places
    return after, messages.logged_news(opponent, added, len(to_label(after)), review.complete)


async def _forget(tx: Tx, actor: Actor, review_id: int, now: datetime) -> None:
    await own_review(tx, actor, review_id, now)
    await store.forget(tx, review_id)


class Polls(Service):
    async def ask(self, actor: Actor, review_id: int, place: int) -> Message:
        posting = await self._db.write(_ask, actor, review_id, place, self._ports.new_id(), self._clock())
        return reports.poll_message(posting, await self._spots.picture(posting.scenario.figure, actor.id))

    async def ask_calculation(self, actor: Actor, calculation_id: int) -> Message:
        spot = await Calculators(self._ports).poll_question(actor, calculation_id)
        posting = await self._db.write(_post, actor, spot, self._ports.new_id(), self._clock())
        return reports.poll_message(posting, await self._spots.picture(spot.figure, actor.id))

    async def vote(self, actor: Actor, posting_id: int, choice: int) -> Message:
        posting, recorded, votes = await self._db.write(
            _vote, self._ports.events, actor, posting_id, choice, self._clock()
        )
        picture = await self._spots.picture(posting.scenario.answer_figure, actor.id)
        notes = () if recorded.is_new else (ALREADY_ANSWERED,)
        return reports.voted_message(posting, recorded.attempt.choice, picture, votes, notes)

    async def votes(self, actor: Actor, posting_id: int) -> Message:
        return await self._db.read(_votes, actor, posting_id)


async def _ask(tx: Tx, actor: Actor, review_id: int, place: int, posting_id: int, now: datetime) -> Posting:
    await own_review(tx, actor, review_id, now)
    body = await store.spot(tx, review_id, place)
    if body is None:
        raise UserError(messages.EXPIRED)
    return await _post(tx, actor, Scenario.model_validate_json(body), posting_id, now)


async def _post(tx: Tx, actor: Actor, spot: Scenario, posting_id: int, now: datetime) -> Posting:
    guild_id = actor.server()
    await members.remember(tx, actor)
    named = spot.model_copy(
        update={"id": new_id(TOPICS[spot.topic].prefix, np.random.default_rng(posting_id))}
    )
    # The scenario stays the asker's: so it is never rated, and is erased with the rest of their data.
    scenario = await scenarios.add(tx, named, guild_id=guild_id, member_id=actor.id)
    posting = Posting(posting_id, KIND, scenario, now, guild_id=guild_id)
    await postings.add(tx, posting)
    return posting


async def _vote(
    tx: Tx, events: Events, actor: Actor, posting_id: int, choice: int, now: datetime
) -> tuple[Posting, answers_service.Recorded, tuple[int, ...]]:
    posting = await answers_service.posting_for(tx, actor, posting_id, KIND)
    recorded = await answers_service.record(tx, events, actor, posting, choice, now)
    return posting, recorded, await attempts.votes(tx, posting)


async def _votes(tx: Tx, actor: Actor, posting_id: int) -> Message:
    posting = await answers_service.posting_for(tx, actor, posting_id, KIND)
    if await attempts.get(tx, posting_id, actor.id) is None:
        raise UserError(reports.VOTE_FIRST)
    return reports.votes_message(posting.scenario, await attempts.votes(tx, posting))
