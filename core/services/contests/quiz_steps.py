"""The transactions that move a quiz on.

Each is given the quiz as its chore saw it, and does nothing if another process has moved it on since.
"""

from dataclasses import replace
from datetime import datetime

from core.store import postings, scenarios
from core.store.contests import quizzes
from core.store.database import Tx
from core.study.contests.quiz import PATIENCE, UNANSWERED_TO_END, Ending, Phase, Question, Quiz
from core.study.postings import Posting


async def _unmoved(tx: Tx, seen: Quiz) -> Quiz | None:
    """It may have been stopped meanwhile, which changes only its `ending` and `due_at`."""
    await tx.lock(seen.id)
    quiz = await quizzes.get(tx, seen.id)
    return quiz if quiz and (quiz.phase, quiz.turn) == (seen.phase, seen.turn) else None


async def await_question(tx: Tx, seen: Quiz, turn: int, due_at: datetime) -> None:
    if quiz := await _unmoved(tx, seen):
        if quiz.ending is None:
            await quizzes.update(tx, replace(quiz, phase=Phase.ASK, turn=turn, due_at=due_at))
        else:
            await quizzes.update(tx, replace(quiz, phase=Phase.FINISH))


async def add_question(tx: Tx, seen: Quiz, posting: Posting) -> None:
    quiz = await _unmoved(tx, seen)
    if quiz and await quizzes.current_question(tx, quiz) is None:
        posting = replace(posting, scenario=await scenarios.add(tx, posting.scenario))
        await quizzes.add_question(tx, Question(quiz.id, quiz.turn, posting))


async def start_clock(tx: Tx, seen: Quiz, question: Question, now: datetime) -> bool:
    """The spot stays secret past its time, for as long as its clock could be started again."""
    quiz = await _unmoved(tx, seen)
    if quiz is None:
        return False
    due_at = now if quiz.ending else now + quiz.time_allowed
    await quizzes.mark_up(tx, question, now)
    await postings.set_close(tx, question.posting.id, due_at + PATIENCE)
    await quizzes.update(tx, replace(quiz, phase=Phase.CLOSE, due_at=due_at))
    return quiz.ending is None


async def close_question(tx: Tx, seen: Quiz, question: Question, now: datetime) -> None:
    """A question that is stopped scores nothing, or a host could answer and then shut the others out."""
    quiz = await _unmoved(tx, seen)
    if quiz is None or (quiz.due_at and quiz.due_at > now):
        return
    await postings.set_close(tx, question.posting.id, now)
    if quiz.ending is not Ending.STOPPED:
        await quizzes.mark_scored(tx, question)
    ending = quiz.ending
    if ending is None and quiz.turn == quiz.length:
        ending = Ending.COMPLETE
    elif ending is None and quiz.turn - await quizzes.last_answered_turn(tx, quiz.id) >= UNANSWERED_TO_END:
        ending = Ending.DESERTED
    await quizzes.update(tx, replace(quiz, phase=Phase.REVEAL, ending=ending, due_at=now))


async def interrupt(tx: Tx, seen: Quiz) -> None:
    quiz = await _unmoved(tx, seen)
    if quiz and quiz.ending is None:
        await quizzes.update(tx, replace(quiz, ending=Ending.INTERRUPTED))


async def await_finish(tx: Tx, seen: Quiz, due_at: datetime) -> None:
    if quiz := await _unmoved(tx, seen):
        await quizzes.update(tx, replace(quiz, phase=Phase.FINISH, due_at=due_at))


async def end(tx: Tx, seen: Quiz, now: datetime) -> None:
    if quiz := await _unmoved(tx, seen):
        question = await quizzes.current_question(tx, quiz)
        if question and question.posting.is_live(now):
            await postings.set_close(tx, question.posting.id, now)
        ending = quiz.ending or Ending.SHUT_OUT
        await quizzes.update(tx, replace(quiz, phase=Phase.OVER, ending=ending, due_at=None))
