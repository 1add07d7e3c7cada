"""Dealing a member a hand, grading each decision, and playing on."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from cachetools import LRUCache

from core.answers import service as answers_service
from core.answers.rules import Posting
from core.answers.store import allowances, members, scenarios
from core.db.database import Tx
from core.drills.supply import Format
from core.drills.tracks import Track
from core.drills.whole_hand.ending import ending_figure
from core.drills.whole_hand.hand import WholeHand
from core.drills.whole_hand.jobs import PackedStep
from core.drills.whole_hand.playing import usual_move
from core.errors import UserError
from core.features.play import messages, store
from core.features.play.rules import HANDS_KEPT, KIND, Turn
from core.messages.message import Message
from core.runtime.actor import Actor
from core.runtime.events import Events
from core.runtime.ports import Ports
from core.runtime.service import Service
from core.runtime.whole_hands import WholeHands

SOLVES_KEPT_BYTES = 4 * 2**20

_GONE = f"That hand is not yours, or is not among your last {HANDS_KEPT}. `/play` deals you a new one."


class Playing(Service):
    def __init__(self, ports: Ports) -> None:
        super().__init__(ports)
        self._hands = WholeHands(ports)
        self._solved: LRUCache[int, bytes] = LRUCache(SOLVES_KEPT_BYTES, getsizeof=len)
        """By a turn's posting, the streets solved so far. Without them the next step solves them again."""

    async def deal(self, actor: Actor, track: Track) -> Message:
        # Cash games have no antes or prizes to learn first.
        format = Format.CASH if track is Track.FOUNDATIONS else track.table_format
        return await self._ask(actor, await self._hands.deal(actor.id, format), track, None)

    async def answer(self, actor: Actor, posting_id: int, choice: int) -> Message:
        turn, is_new = await self._db.write(
            _answer, self._ports.events, actor, posting_id, choice, self._clock()
        )
        await self._solve_ahead(actor, turn, turn.hand_after)
        picture = await self._spots.picture(turn.posting.scenario.answer_figure, actor.id)
        return messages.answer_message(turn, picture, is_new=is_new)

    async def play_on(self, actor: Actor, posting_id: int) -> Message:
        """The hand's open question, or else what follows its last answer, whichever button was pressed."""
        turns = await self._db.read(_turns, actor, posting_id)
        last = turns[-1]
        if last.choice is None:
            return await self._question(actor, last)
        hand = last.hand_after
        if not hand.is_over:
            step = await self._ports.workers.urgent(actor.id, await self._next_step(last, hand))
            if step.scenario:
                return await self._ask(actor, step, last.track, last)
            hand = step.hand
        return messages.ending_message(hand, turns, await self._spots.picture(ending_figure(hand), actor.id))

    async def _ask(self, actor: Actor, step: PackedStep, track: Track, last: Turn | None) -> Message:
        assert step.scenario is not None
        posting = Posting(self._ports.new_id(), KIND, step.scenario, self._clock(), member_id=actor.id)
        first_id, number = (last.first_posting_id, last.number + 1) if last else (posting.id, 1)
        turn = await self._db.write(_add_turn, actor, Turn(posting, first_id, number, track, step.hand))
        self._solved[turn.posting.id] = step.streets
        await self._solve_ahead(actor, turn, turn.hand.after(usual_move(turn.hand, turn.posting.scenario)))
        return await self._question(actor, turn)

    async def _question(self, actor: Actor, turn: Turn) -> Message:
        picture = await self._spots.picture(turn.posting.scenario.figure, actor.id)
        return messages.question_message(turn, picture)

    async def _solve_ahead(self, actor: Actor, turn: Turn, hand: WholeHand) -> None:
        """While the member reads."""
        if not hand.is_over:
            self._ports.workers.prepare(actor.id, await self._next_step(turn, hand))

    async def _next_step(self, turn: Turn, hand: WholeHand) -> Callable[[], PackedStep]:
        return await self._hands.next_step(hand, self._solved.get(turn.posting.id))


async def _turns(tx: Tx, actor: Actor, posting_id: int) -> list[Turn]:
    turns = await store.turns_of_hand(tx, posting_id, actor.id)
    if not turns:
        raise UserError(_GONE)
    return turns


async def _add_turn(tx: Tx, actor: Actor, turn: Turn) -> Turn:
    """The turn as stored. After a double click, that is the first click's."""
    await members.remember(tx, actor)
    if turn.number == 1:
        await store.make_room_for_a_hand(tx, actor.id)
    elif (last := (await _turns(tx, actor, turn.first_posting_id))[-1]).number >= turn.number:
        return last
    posting = replace(turn.posting, scenario=await scenarios.add(tx, turn.posting.scenario))
    turn = replace(turn, posting=posting)
    await store.add(tx, turn)
    await allowances.admit_drill(tx, posting)
    return turn


async def _answer(
    tx: Tx, events: Events, actor: Actor, posting_id: int, choice: int, now: datetime
) -> tuple[Turn, bool]:
    """The turn with its first answer, and whether that is this one."""
    await tx.lock(actor.id)
    turn = next(turn for turn in await _turns(tx, actor, posting_id) if turn.posting.id == posting_id)
    recorded = await answers_service.record(tx, events, actor, turn.posting, choice, now)
    return replace(turn, choice=recorded.attempt.choice), recorded.is_new
