"""A member's side of a quiz: hosting it and answering. `cycle.py` posts everything public."""

from dataclasses import replace
from datetime import datetime

from core.answers import service as answers_service
from core.answers.public_posts import PublicPosts
from core.answers.rules import Attempt
from core.answers.store import attempts, members
from core.db.database import Tx
from core.errors import UserError
from core.features.contests.rules import Programme
from core.features.contests.service import channel_to_post_in
from core.features.quiz import messages, store
from core.features.quiz.rules import Ending, Phase, Question, Quiz, check_limits
from core.messages.message import Message
from core.runtime.actor import Actor
from core.runtime.events import Events
from core.runtime.service import Service

MOST_STARTS = 2
"""By one member within the window for public posts. A quiz that is stopped at once still makes two posts."""

_GONE = "That quiz is no longer here. `/quiz start` begins one."


class QuizPlay(Service):
    async def start(
        self, actor: Actor, programme: Programme, length: int, seconds: int, *, one_hand: bool = False
    ) -> Message:
        """A quiz of one hand gets its real length when the hand is dealt."""
        check_limits(length, seconds)
        channel_id = await channel_to_post_in(self._poster, actor)
        quiz_id, now = self._ports.new_id(), self._clock()
        quiz = Quiz(quiz_id, actor.server(), channel_id, 0, actor.id, programme, length, seconds, now)
        async with PublicPosts(self._ports).turn(actor, "quiz", times=MOST_STARTS):
            return messages.started_message(await self._db.write(_start, actor, quiz, one_hand))

    async def stop_here(self, actor: Actor) -> Message:
        quiz = await self._db.read(store.running_in, actor.channel_id or 0)
        if quiz is None:
            raise UserError("No quiz is running in this channel. `/quiz start` begins one.")
        return await self.stop(actor, quiz.id)

    async def stop(self, actor: Actor, quiz_id: int) -> Message:
        await self._db.write(_stop, actor, quiz_id, self._clock())
        return Message(text="Stopping the quiz.")

    async def hurry(self, actor: Actor, quiz_id: int, turn: int) -> None:
        """Cuts short the reading time before that question."""
        await self._db.write(_hurry, actor, quiz_id, turn, self._clock())

    async def answer(self, actor: Actor, posting_id: int, choice: int) -> Message:
        now = self._clock()
        question, recorded = await self._db.write(_answer, self._ports.events, actor, posting_id, choice, now)
        if recorded is not None:
            return messages.acknowledgement(question, recorded.attempt.choice, is_new=recorded.is_new)
        if question.posting.is_live(self._clock()):
            raise UserError("The quiz is ending, so this question takes no more answers.")
        own = await self._db.read(attempts.get, posting_id, actor.id)
        shown = own or Attempt.of(question.posting, actor.id, choice, now)
        picture = await self._spots.picture(question.posting.scenario.answer_figure, actor.id)
        return messages.late_message(question, shown.choice, picture, answered=own is not None)

    async def place(self, actor: Actor, quiz_id: int) -> Message:
        quiz = await self._db.read(_quiz_for, actor, quiz_id)
        return messages.place_message(await self._db.read(store.places, quiz), actor.id)


async def _quiz_for(tx: Tx, actor: Actor, quiz_id: int) -> Quiz:
    quiz = await store.get(tx, quiz_id)
    if quiz is None or quiz.guild_id != actor.server():
        raise UserError(_GONE)
    return quiz


async def _start(tx: Tx, actor: Actor, quiz: Quiz, one_hand: bool) -> Quiz:
    await tx.lock(quiz.guild_id)
    if await store.running_in(tx, quiz.channel_id):
        raise UserError("A quiz is already running here: join in! Its host or an admin can `/quiz stop` it.")
    await members.remember(tx, actor)
    quiz = replace(quiz, number=await store.next_number(tx, quiz.guild_id))
    await store.add(tx, quiz)
    if one_hand:
        await store.ask_for_hand(tx, quiz.id)
    return quiz


async def _run_by(tx: Tx, actor: Actor, quiz_id: int) -> Quiz:
    await tx.lock(quiz_id)
    quiz = await _quiz_for(tx, actor, quiz_id)
    if quiz.ending is not None:
        raise UserError("That quiz has ended. `/quiz start` begins another.")
    if not quiz.is_run_by(actor):
        raise UserError("Only the quiz's host or an admin can do that.")
    return quiz


async def _stop(tx: Tx, actor: Actor, quiz_id: int, now: datetime) -> None:
    await store.update(tx, replace(await _run_by(tx, actor, quiz_id), ending=Ending.STOPPED, due_at=now))


async def _hurry(tx: Tx, actor: Actor, quiz_id: int, turn: int, now: datetime) -> None:
    quiz = await _run_by(tx, actor, quiz_id)
    if quiz.turn > turn or (quiz.turn == turn and quiz.phase is not Phase.ASK):
        raise UserError("That question has already been asked.")
    if quiz.turn == turn:
        await store.update(tx, replace(quiz, due_at=now))


async def _answer(
    tx: Tx, events: Events, actor: Actor, posting_id: int, choice: int, now: datetime
) -> tuple[Question, answers_service.Recorded | None]:
    """Closing takes the same lock, so an answer is either in the vote split or told that it was late."""
    quiz_id = await store.id_of(tx, posting_id)
    if quiz_id is None:
        raise UserError(_GONE)
    await tx.lock(quiz_id, shared=True)
    quiz, question = await _quiz_for(tx, actor, quiz_id), await store.question_of(tx, posting_id)
    assert question is not None
    if quiz.takes_answers(question.turn) and question.posting.is_live(now):
        return question, await answers_service.record(tx, events, actor, question.posting, choice, now)
    return question, None
