"""Quizzes and their questions."""

from datetime import datetime, timedelta

from core.answers.store import postings
from core.db.database import Row, Tx, moment_or_none
from core.drills.scenario import Grade
from core.drills.whole_hand.jobs import QuizHand
from core.features.contests.store import programme_of, programme_values
from core.features.quiz.rules import Ending, Phase, Place, Question, Quiz, TimedAnswer, standings

_QUESTIONS = f"""SELECT q.quiz_id, q.turn, q.message_id, q.scored, {postings.COLUMNS} FROM quiz_questions q
                 JOIN postings p ON p.id = q.posting_id JOIN scenarios s ON s.id = p.scenario_id"""


def _quiz(row: Row) -> Quiz:
    return Quiz(
        id=row["id"],
        guild_id=row["guild_id"],
        channel_id=row["channel_id"],
        number=row["number"],
        host_id=row["host_id"],
        programme=programme_of(row),
        length=row["length"],
        seconds=row["seconds"],
        due_at=moment_or_none(row["due_at"]),
        phase=Phase(row["phase"]),
        turn=row["turn"],
        ending=row["ending"] and Ending(row["ending"]),
    )


def _question(row: Row) -> Question:
    return Question(
        row["quiz_id"], row["turn"], postings.from_row(row), row["message_id"], bool(row["scored"])
    )


async def next_number(tx: Tx, guild_id: int) -> int:
    return 1 + int(await tx.value("SELECT MAX(number) FROM quizzes WHERE guild_id = ?", guild_id) or 0)


async def add(tx: Tx, quiz: Quiz) -> None:
    await tx.run(
        """INSERT INTO quizzes (id, guild_id, channel_id, number, host_id, topics, level, length, seconds,
                                phase, turn, due_at)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        *(quiz.id, quiz.guild_id, quiz.channel_id, quiz.number, quiz.host_id),
        *programme_values(quiz.programme),
        *(quiz.length, quiz.seconds, quiz.phase, quiz.turn, quiz.due_at),
    )


async def ask_for_hand(tx: Tx, quiz_id: int) -> None:
    await tx.run("INSERT INTO quiz_hands (quiz_id) VALUES (?)", quiz_id)


async def awaits_hand(tx: Tx, quiz_id: int) -> bool:
    return await tx.value("SELECT 1 FROM quiz_hands WHERE quiz_id = ? AND body IS NULL", quiz_id) is not None


async def put_hand(tx: Tx, quiz_id: int, hand: QuizHand) -> None:
    """It does nothing if another process was first."""
    sql = "UPDATE quiz_hands SET body = ? WHERE quiz_id = ? AND body IS NULL"
    await tx.lock(quiz_id)
    if await tx.run(sql, hand.model_dump_json(), quiz_id):
        await tx.run("UPDATE quizzes SET length = ? WHERE id = ?", len(hand.scenarios), quiz_id)


async def hand_of(tx: Tx, quiz_id: int) -> QuizHand | None:
    body = await tx.value("SELECT body FROM quiz_hands WHERE quiz_id = ?", quiz_id)
    return None if body is None else QuizHand.model_validate_json(body)


async def forget_hand(tx: Tx, quiz_id: int) -> None:
    await tx.run("DELETE FROM quiz_hands WHERE quiz_id = ?", quiz_id)


async def update(tx: Tx, quiz: Quiz) -> None:
    sql = "UPDATE quizzes SET phase = ?, turn = ?, ending = ?, due_at = ?, retry_at = 0 WHERE id = ?"
    await tx.run(sql, quiz.phase, quiz.turn, quiz.ending, quiz.due_at, quiz.id)


async def hold_back(tx: Tx, quiz_id: int, retry_at: datetime) -> None:
    await tx.run("UPDATE quizzes SET retry_at = ? WHERE id = ?", retry_at, quiz_id)


async def get(tx: Tx, quiz_id: int) -> Quiz | None:
    row = await tx.one("SELECT * FROM quizzes WHERE id = ?", quiz_id)
    return None if row is None else _quiz(row)


async def running_in(tx: Tx, channel_id: int) -> Quiz | None:
    row = await tx.one("SELECT * FROM quizzes WHERE channel_id = ? AND due_at IS NOT NULL", channel_id)
    return None if row is None else _quiz(row)


async def due(tx: Tx, now: datetime) -> list[tuple[int, int]]:
    """The id and server of each quiz whose next step is due."""
    rows = await tx.all("SELECT id, guild_id FROM quizzes WHERE due_at <= ? AND retry_at <= ?", now, now)
    return [(row[0], row[1]) for row in rows]


async def add_question(tx: Tx, question: Question) -> None:
    await postings.add(tx, question.posting)
    sql = "INSERT INTO quiz_questions (quiz_id, turn, posting_id) VALUES (?, ?, ?)"
    await tx.run(sql, question.quiz_id, question.turn, question.posting.id)


async def mark_up(tx: Tx, question: Question, now: datetime) -> None:
    sql = "UPDATE quiz_questions SET message_id = ?, opened_at = ? WHERE posting_id = ? AND opened_at IS NULL"
    await tx.run(sql, question.message_id, now, question.posting.id)


async def mark_scored(tx: Tx, question: Question) -> None:
    await tx.run("UPDATE quiz_questions SET scored = 1 WHERE posting_id = ?", question.posting.id)


async def questions(tx: Tx, quiz_id: int) -> list[Question]:
    return list(map(_question, await tx.all(f"{_QUESTIONS} WHERE q.quiz_id = ? ORDER BY q.turn", quiz_id)))


async def current_question(tx: Tx, quiz: Quiz) -> Question | None:
    """None until it has been dealt."""
    row = await tx.one(f"{_QUESTIONS} WHERE q.quiz_id = ? AND q.turn = ?", quiz.id, quiz.turn)
    return None if row is None else _question(row)


async def question_of(tx: Tx, posting_id: int) -> Question | None:
    row = await tx.one(f"{_QUESTIONS} WHERE q.posting_id = ?", posting_id)
    return None if row is None else _question(row)


async def id_of(tx: Tx, posting_id: int) -> int | None:
    quiz_id: int | None = await tx.value(
        "SELECT quiz_id FROM quiz_questions WHERE posting_id = ?", posting_id
    )
    return quiz_id


async def last_answered_turn(tx: Tx, quiz_id: int) -> int:
    sql = """SELECT MAX(turn) FROM quiz_questions q WHERE quiz_id = ?
             AND EXISTS (SELECT 1 FROM attempts a WHERE a.posting_id = q.posting_id)"""
    return int(await tx.value(sql, quiz_id) or 0)


async def scored_count(tx: Tx, quiz_id: int) -> int:
    return int(
        await tx.value("SELECT COUNT(*) FROM quiz_questions WHERE quiz_id = ? AND scored = 1", quiz_id)
    )


async def places(tx: Tx, quiz: Quiz) -> list[Place]:
    rows = await tx.all(
        """SELECT a.member_id, a.grade, a.answered_at - q.opened_at FROM quiz_questions q
           JOIN attempts a ON a.posting_id = q.posting_id WHERE q.quiz_id = ? AND q.scored = 1""",
        quiz.id,
    )
    answers = (TimedAnswer(row[0], Grade(row[1]), timedelta(milliseconds=row[2])) for row in rows)
    return standings(answers, await scored_count(tx, quiz.id), quiz.time_allowed)
