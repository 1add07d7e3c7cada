"""A spot from a review as a poll for the channel, which counts toward no board and no rating."""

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
from core.features.hand_review import store
from core.features.hand_review.messages import chat as reports
from core.features.hand_review.rules import ASK_AGAIN_AFTER
from core.features.hand_review.service.saving import own_review
from core.messages.message import Message
from core.runtime.actor import Actor
from core.runtime.events import Events
from core.runtime.service import Service

KIND = "poll"


class Polls(Service):
    async def ask(self, actor: Actor, review_id: int, place: int) -> Message:
        posting = await self._db.write(_ask, actor, review_id, place, self._ports.new_id(), self._clock())
        return reports.poll_message(posting, await self._spots.picture(posting.scenario.figure, actor.id))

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
    guild_id = actor.server()
    await members.remember(tx, actor)
    await own_review(tx, actor, review_id, now)
    body = await store.claim_to_ask(tx, review_id, place, now, now - ASK_AGAIN_AFTER)
    if body is None:
        raise UserError("You asked the group about that spot a moment ago.")
    spot = Scenario.model_validate_json(body)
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
