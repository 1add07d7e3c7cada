"""The transactions that move a quiz on.

Each is given the quiz as its chore saw it, and does nothing if another process has moved it on since.
"""

from dataclasses import replace
from datetime import datetime

from core.answers.rules import Posting
from core.answers.store import postings, scenarios
from core.db.database import Tx
from core.features.quiz import store
from core.features.quiz.rules import PATIENCE, UNANSWERED_TO_END, Ending, Phase, Question, Quiz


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
        ending = quiz.ending or Ending.SHUT_OUT
        await store.update(tx, replace(quiz, phase=Phase.OVER, ending=ending, due_at=None))
