"""Recording an answer: the one step that every kind of question shares."""

from dataclasses import dataclass
from datetime import datetime

from core.errors import UserError
from core.services import coaching
from core.store import attempts, members, postings
from core.store.coach import rated_answers
from core.store.database import Tx
from core.study.actor import Actor
from core.study.postings import Attempt, Posting

GONE = "That spot is no longer here, or is not yours to answer. `/drill` deals you a new one."


@dataclass(frozen=True)
class Recorded:
    attempt: Attempt
    """The member's first answer, which may not be the one just given."""
    is_new: bool


async def posting_for(tx: Tx, actor: Actor, posting_id: int, kind: str) -> Posting:
    """The posting behind a button, if it is this member's to answer, here."""
    posting = await postings.get(tx, posting_id)
    if posting is None or posting.kind != kind or not posting.is_for(actor):
        raise UserError(GONE)
    return posting


async def record(tx: Tx, actor: Actor, posting: Posting, choice: int, now: datetime) -> Recorded:
    attempt = Attempt.of(posting, actor.id, choice, now)
    await members.remember(tx, actor)
    if await attempts.add(tx, attempt):
        await coaching.learn_from(tx, posting, attempt)
        return Recorded(attempt, is_new=True)
    first = await attempts.get(tx, posting.id, actor.id)
    assert first is not None
    return Recorded(first, is_new=False)


async def rebuild_after_void(tx: Tx, posting_id: int) -> None:
    """Takes a daily out of its players' ratings, reviews and profiles. Mark it as voided first."""
    for member_id, answered_at in await rated_answers.answerers(tx, posting_id):
        await coaching.rebuild(tx, member_id, answered_at)
