"""Recording an answer: the one step that every kind of question shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from core.answers.rules import Answer, Attempt, Posting
from core.answers.store import allowances, attempts, members, postings, spent_turns
from core.db.database import Tx
from core.errors import UserError
from core.runtime.actor import Actor
from core.runtime.events import Event, Events
from core.runtime.service import Service
from core.runtime.ticker import Chore

GONE = "That spot is no longer here, or is not yours to answer. `/drill` deals you a new one."

ANSWERED: Event[Sequence[Answer]] = Event()
"""First answers, no two by one member. They are stored, and the members' locks are held."""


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
    answer = Answer(actor, posting, Attempt.of(posting, actor.id, choice, now))
    return (await record_all(tx, events, [answer]))[actor.id]


async def record_all(tx: Tx, events: Events, answers: Sequence[Answer]) -> dict[int, Recorded]:
    """Stores those that are first answers, and returns the first answers by member. No member gives two."""
    asked = {answer.actor.id: answer.posting.id for answer in answers}
    await members.remember(tx, *(answer.actor for answer in answers))
    await spent_turns.refuse_second_try(tx, asked)
    earlier = await attempts.of_members(tx, asked)
    if new := [answer for answer in answers if answer.actor.id not in earlier]:
        await attempts.add(tx, (answer.attempt for answer in new))
        await events.announce(tx, ANSWERED, new)
    recorded = {member_id: Recorded(attempt, is_new=False) for member_id, attempt in earlier.items()}
    return recorded | {answer.actor.id: Recorded(answer.attempt, is_new=True) for answer in new}


class UnusedSpots(Service):
    """Erasing a member or a server leaves behind the spots that were dealt to them."""

    async def chores(self) -> list[Chore]:
        return [Chore("sweep:unused-spots", None, self._sweep)]

    async def _sweep(self) -> None:
        """The search is a read, and a page at a time, so that it holds up no answer."""
        after: str | None = ""
        while after is not None:
            unused, after = await self._db.read(allowances.unused_after, after)
            if unused:
                await self._db.write(allowances.delete_if_unused, unused)
