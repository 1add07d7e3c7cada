"""The bot's side of a quiz: announce it, then ask, close and reveal each question, then name the winner.

Each transaction is given the quiz as its chore saw it, and does nothing if another process has moved it on.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from core.answers.rules import Posting
from core.answers.store import attempts, listing, postings, scenarios
from core.db.database import Tx
from core.drills.scenario import Scenario
from core.features.contests.service import deal_unlike
from core.features.quiz import messages, store
from core.features.quiz.rules import (
    GATHERING,
    PATIENCE,
    UNANSWERED_TO_END,
    Ending,
    Phase,
    Question,
    Quiz,
    reading_time,
)
from core.messages.message import Message
from core.runtime.courier import Receipt
from core.runtime.ports import BOT_ITSELF, Ports, UndeliverableError
from core.runtime.service import Service
from core.runtime.ticker import Chore
from core.runtime.whole_hands import WholeHands

RETRY_AFTER = timedelta(seconds=5)
BEFORE_THE_WINNER = timedelta(seconds=10)


class QuizCycle(Service):
    def __init__(self, ports: Ports) -> None:
        super().__init__(ports)
        self._awake_since = ports.clock()
        self._steps = {
            Phase.ANNOUNCE: self._announce,
            Phase.ASK: self._ask,
            Phase.CLOSE: self._close,
            Phase.REVEAL: self._reveal,
            Phase.FINISH: self._finish,
        }

    async def chores(self) -> list[Chore]:
        due = await self._db.read(store.due, self._clock())
        return [Chore(f"quiz:{quiz_id}", guild, partial(self.advance, quiz_id)) for quiz_id, guild in due]

    async def advance(self, quiz_id: int) -> None:
        """Takes steps until the quiz is no longer due, or a step has to wait for another attempt."""
        before = None
        while (quiz := await self._db.read(store.get, quiz_id)) and quiz != before:
            if quiz.due_at is None or quiz.due_at > self._clock():
                return
            before = quiz
            try:
                if quiz.ending is None and self._clock() - quiz.due_at >= PATIENCE:
                    await self._db.write(interrupt, quiz)
                else:
                    await self._steps[quiz.phase](quiz)
            except UndeliverableError:
                await self._db.write(end, quiz, self._clock())
            except Exception:
                await self._db.write(store.hold_back, quiz_id, self._clock() + RETRY_AFTER)
                raise

    async def _announce(self, quiz: Quiz) -> None:
        if quiz.ending is not None and not await self._courier.trace(quiz.guild_id, _subject(quiz)):
            await self._db.write(end, quiz, self._clock())
            return
        if await self._db.read(store.awaits_hand, quiz.id):
            await self._db.write(store.put_hand, quiz.id, await WholeHands(self._ports).for_quiz())
        host = await self._db.read(listing.names, quiz.guild_id, [quiz.host_id])
        hand = await self._db.read(store.hand_of, quiz.id)
        announced = replace(quiz, length=len(hand.scenarios)) if hand else quiz
        if await self._post(quiz, messages.announcement(announced, host, is_one_hand=hand is not None)):
            await self._db.write(await_question, quiz, 1, self._clock() + GATHERING)

    async def _ask(self, quiz: Quiz) -> None:
        question = await self._db.read(store.current_question, quiz)
        if quiz.ending is not None:
            receipt = await self._courier.trace(quiz.guild_id, _subject(quiz))
            if question is None or receipt is None:
                await self._db.write(await_finish, quiz, self._clock())
                return
        else:
            question = question or await self._deal(quiz)
            if question is None:
                return
            picture = await self._spots.picture(question.posting.scenario.figure)
            receipt = await self._post(quiz, messages.question_message(quiz, question, picture))
        if receipt is not None:
            await self._start_clock(quiz, replace(question, message_id=receipt.message_id))

    async def _next_spot(self, quiz: Quiz) -> Scenario:
        if hand := await self._db.read(store.hand_of, quiz.id):
            return hand.scenarios[quiz.turn - 1]
        earlier = [question.posting.scenario for question in await self._db.read(store.questions, quiz.id)]
        topic, level = quiz.programme.spot(quiz.turn, quiz.length, quiz.id)
        return await deal_unlike(self._spots, BOT_ITSELF, topic, level, earlier)

    async def _deal(self, quiz: Quiz) -> Question | None:
        scenario = await self._next_spot(quiz)
        now = self._clock()
        posting = Posting(
            self._ports.new_id(), "quiz", scenario, now, quiz.guild_id, closes_at=now + PATIENCE
        )
        await self._db.write(add_question, quiz, posting)
        return await self._db.read(store.current_question, quiz)

    async def _start_clock(self, quiz: Quiz, question: Question) -> None:
        now = self._clock()
        if await self._db.write(start_clock, quiz, question, now):
            restarted = quiz.phase is Phase.CLOSE
            notice = messages.clock_notice(now + quiz.time_allowed, restarted=restarted)
            await self._annotate(quiz, question.message_id, notice)

    async def _close(self, quiz: Quiz) -> None:
        question = await self._asked(quiz)
        if quiz.ending is None and quiz.lost_time(self._clock(), self._awake_since):
            await self._start_clock(quiz, question)
        else:
            await self._db.write(close_question, quiz, question, self._clock())

    async def _reveal(self, quiz: Quiz) -> None:
        question = await self._asked(quiz)
        scenario = question.posting.scenario
        votes = await self._db.read(attempts.votes, question.posting)
        standings = await self._db.read(_standings, quiz)
        picture = await self._spots.picture(scenario.answer_figure)
        receipt = await self._post(quiz, messages.reveal_message(quiz, question, votes, standings, picture))
        if receipt is None:
            return
        if quiz.ending is None:
            next_at = self._clock() + reading_time(scenario)
            await self._db.write(await_question, quiz, quiz.turn + 1, next_at)
            await self._annotate(quiz, receipt.message_id, messages.pause_notice(next_at))
        else:
            pause = BEFORE_THE_WINNER if quiz.ending is Ending.COMPLETE else timedelta()
            await self._db.write(await_finish, quiz, self._clock() + pause)
        await self._annotate(quiz, question.message_id, messages.CLOSED_NOTICE)

    async def _finish(self, quiz: Quiz) -> None:
        hand, standings = await self._db.read(store.hand_of, quiz.id), await self._db.read(_standings, quiz)
        ending = hand.ending if hand and quiz.ending is Ending.COMPLETE else ()
        if await self._post(quiz, messages.final_message(quiz, standings, ending)):
            await self._db.write(end, quiz, self._clock())

    async def _asked(self, quiz: Quiz) -> Question:
        question = await self._db.read(store.current_question, quiz)
        assert question is not None
        return question

    async def _post(self, quiz: Quiz, message: Message) -> Receipt | None:
        return await self._courier.deliver(quiz.guild_id, _subject(quiz), quiz.channel_id, message)

    async def _annotate(self, quiz: Quiz, message_id: int | None, text: str) -> None:
        """The quiz goes on if someone has deleted the message."""
        assert message_id is not None
        with suppress(UndeliverableError):
            await self._poster.annotate(quiz.channel_id, message_id, text)


def _subject(quiz: Quiz) -> str:
    return f"quiz:{quiz.id}:{quiz.phase}:{quiz.turn}"


async def _standings(tx: Tx, quiz: Quiz) -> messages.Standings:
    places = await store.places(tx, quiz)
    shown = [place.member_id for place in places[: messages.SHOWN_AT_END]]
    named = await listing.names(tx, quiz.guild_id, shown)
    return messages.Standings(places, named, await store.scored_count(tx, quiz.id))


async def _unmoved(tx: Tx, seen: Quiz) -> Quiz | None:
    """Locks the quiz and reads it again. None if it is no longer at the phase and turn that were seen."""
    await tx.lock(seen.id)
    quiz = await store.get(tx, seen.id)
    return quiz if quiz and (quiz.phase, quiz.turn) == (seen.phase, seen.turn) else None


async def await_question(tx: Tx, seen: Quiz, turn: int, due_at: datetime) -> None:
    if quiz := await _unmoved(tx, seen):
        if quiz.ending is None:
            await store.update(tx, replace(quiz, phase=Phase.ASK, turn=turn, due_at=due_at))
        else:
            await store.update(tx, replace(quiz, phase=Phase.FINISH))


async def add_question(tx: Tx, seen: Quiz, posting: Posting) -> None:
    quiz = await _unmoved(tx, seen)
    if quiz and await store.current_question(tx, quiz) is None:
        posting = replace(posting, scenario=await scenarios.add(tx, posting.scenario))
        await store.add_question(tx, Question(quiz.id, quiz.turn, posting))


async def start_clock(tx: Tx, seen: Quiz, question: Question, now: datetime) -> bool:
    """Starts the question's time. It stays secret for longer, in case a restart gives it more time."""
    quiz = await _unmoved(tx, seen)
    if quiz is None:
        return False
    due_at = now if quiz.ending else now + quiz.time_allowed
    await store.mark_up(tx, question, now)
    await postings.set_close(tx, question.posting.id, due_at + PATIENCE)
    await store.update(tx, replace(quiz, phase=Phase.CLOSE, due_at=due_at))
    return quiz.ending is None


async def close_question(tx: Tx, seen: Quiz, question: Question, now: datetime) -> None:
    """A question that is stopped scores nothing, or a host could answer and then shut the others out."""
    quiz = await _unmoved(tx, seen)
    if quiz is None or (quiz.due_at and quiz.due_at > now):
        return
    await postings.set_close(tx, question.posting.id, now)
    if quiz.ending is not Ending.STOPPED:
        await store.mark_scored(tx, question)
    ending = quiz.ending
    if ending is None and quiz.turn == quiz.length:
        ending = Ending.COMPLETE
    elif ending is None and quiz.turn - await store.last_answered_turn(tx, quiz.id) >= UNANSWERED_TO_END:
        ending = Ending.DESERTED
    await store.update(tx, replace(quiz, phase=Phase.REVEAL, ending=ending, due_at=now))


async def interrupt(tx: Tx, seen: Quiz) -> None:
    quiz = await _unmoved(tx, seen)
    if quiz and quiz.ending is None:
        await store.update(tx, replace(quiz, ending=Ending.INTERRUPTED))


async def await_finish(tx: Tx, seen: Quiz, due_at: datetime) -> None:
    if quiz := await _unmoved(tx, seen):
        await store.update(tx, replace(quiz, phase=Phase.FINISH, due_at=due_at))


async def end(tx: Tx, seen: Quiz, now: datetime) -> None:
    if quiz := await _unmoved(tx, seen):
        question = await store.current_question(tx, quiz)
        if question and question.posting.is_live(now):
            await postings.set_close(tx, question.posting.id, now)
        await store.forget_hand(tx, quiz.id)
        ending = quiz.ending or Ending.SHUT_OUT
        await store.update(tx, replace(quiz, phase=Phase.OVER, ending=ending, due_at=None))
