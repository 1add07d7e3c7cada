"""Recording an answer: the one step that every kind of question shares."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from core.answers.rules import Attempt, Posting
from core.answers.store import attempts, members, postings, spent_turns
from core.db.database import Tx
from core.errors import UserError
from core.runtime.actor import Actor
from core.runtime.events import Event, Events

GONE = "That spot is no longer here, or is not yours to answer. `/drill` deals you a new one."

ANSWERED: Event[Posting, Mapping[int, Attempt]] = Event()
"""First answers to a posting, by member. They are stored, and the members' locks are held."""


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


async def record(
    tx: Tx, events: Events, actor: Actor, posting: Posting, choice: int, now: datetime
) -> Recorded:
    return (await record_all(tx, events, posting, {actor: Attempt.of(posting, actor.id, choice, now)}))[
        actor.id
    ]


async def record_all(
    tx: Tx, events: Events, posting: Posting, given: Mapping[Actor, Attempt]
) -> dict[int, Recorded]:
    """Stores each member's first answer, and returns it by member. No member may be in `given` twice."""
    by_member = {actor.id: attempt for actor, attempt in given.items()}
    await members.remember(tx, *given)
    await spent_turns.refuse_second_try(tx, posting.id, by_member)
    earlier = await attempts.of_members(tx, posting.id, by_member)
    if new := {member_id: attempt for member_id, attempt in by_member.items() if member_id not in earlier}:
        await attempts.add(tx, new.values())
        await events.announce(tx, ANSWERED, posting, new)
    return {
        member_id: Recorded(attempt, is_new=member_id in new)
        for member_id, attempt in (earlier | new).items()
    }
