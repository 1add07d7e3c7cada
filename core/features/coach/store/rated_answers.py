"""Which attempts are rated, and the log of those that were. `turn` is an answer's place in the log."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from core.answers.rules import Answer
from core.answers.store import attempts, postings
from core.db.database import Row, Tx, all_for, marks, moment
from core.drills.grading import TOSS_UP
from core.drills.scenario import Level
from core.drills.syllabus import TOPICS
from core.features.coach.rules.progress import RatingPoint, Tally
from core.features.coach.rules.ratings import RatedAnswer, Step
from core.features.coach.store import ratings
from core.features.daily.store.queued_spots import NOT_AN_INSIDER

_ANSWER = (
    "posting_id",
    "topic",
    "concept",
    "level",
    "is_right",
    "loss",
    "mistake",
    "traps",
    "sealed",
    "answered_at",
)
_STEP = (*_ANSWER, *(f"{which}_{column}" for which in ("topic", "overall") for column in ratings.COLUMNS))
_ANSWER_COLUMNS = ", ".join(f"r.{column}" for column in _ANSWER)

_ADD = f"""INSERT INTO rated_answers (member_id, turn, {", ".join(_STEP)})
           VALUES (?, (SELECT COALESCE(MAX(turn), 0) + 1 FROM rated_answers WHERE member_id = ?),
                   {marks(_STEP)})"""

_ATTEMPTS = "attempts a JOIN postings p ON p.id = a.posting_id JOIN scenarios s ON s.id = p.scenario_id"
# Not from the member's own hands, not previewed by them as an admin, not voided, not practice on a spot whose
# answer was public, not a toss-up, and not a second try. Of two tries in one millisecond, the first is rated.
_IS_RATED = f"""
    s.member_id IS NULL
    AND s.concept <> '{TOSS_UP}'
    AND {NOT_AN_INSIDER}
    AND NOT EXISTS (SELECT 1 FROM dailies d WHERE d.posting_id = p.id AND d.voided = 1)
    AND NOT EXISTS (
        SELECT 1 FROM postings other WHERE other.scenario_id = s.id AND other.id <> p.id AND (
            (p.closes_at IS NULL AND other.closes_at <= a.answered_at)
            OR EXISTS (SELECT 1 FROM attempts e WHERE e.posting_id = other.id AND e.member_id = a.member_id
                       AND e.answered_at < a.answered_at)
            OR EXISTS (SELECT 1 FROM rated_answers e
                       WHERE e.posting_id = other.id AND e.member_id = a.member_id)))"""


def _answer(row: Row) -> RatedAnswer:
    return RatedAnswer(
        posting_id=row["posting_id"],
        topic=row["topic"],
        concept=row["concept"],
        level=Level(row["level"]),
        is_right=bool(row["is_right"]),
        loss=row["loss"],
        mistake=row["mistake"],
        traps=tuple(row["traps"].split()),
        sealed=bool(row["sealed"]),
        answered_at=moment(row["answered_at"]),
    )


def _step(row: Row) -> Step:
    return Step(_answer(row), ratings.from_row(row, "topic_"), ratings.from_row(row, "overall_"))


async def to_be_rated(tx: Tx, answers: Sequence[Answer]) -> set[int]:
    """The members whose answer, already stored, is a rated one."""
    keys = [(a.actor.id, a.posting.id) for a in answers if a.posting.scenario.topic in TOPICS]
    sql = f"""SELECT a.member_id FROM wanted w CROSS JOIN {_ATTEMPTS}
              WHERE a.posting_id = w.posting_id AND a.member_id = w.member_id AND {_IS_RATED}"""
    return {row[0] for row in await all_for(tx, "member_id, posting_id", keys, sql)}


async def from_attempts(tx: Tx, member_id: int, since: datetime) -> list[RatedAnswer]:
    """What the log should hold from that moment on, oldest first."""
    rows = await tx.all(
        f"""SELECT {postings.COLUMNS}, a.member_id, a.choice, a.grade, a.points, a.loss, a.mistake,
                   a.answered_at, s.topic
            FROM {_ATTEMPTS} LEFT JOIN rated_answers r ON r.posting_id = p.id AND r.member_id = a.member_id
            WHERE a.member_id = ? AND a.answered_at >= ? AND {_IS_RATED}
            ORDER BY a.answered_at, COALESCE(r.turn, 0), p.id""",
        member_id,
        since,
    )
    rated = (row for row in rows if row["topic"] in TOPICS)
    return await asyncio.to_thread(
        lambda: [RatedAnswer.of(postings.from_row(row), attempts.from_row(row)) for row in rated]
    )


async def add(tx: Tx, by_member: Mapping[int, Sequence[Step]]) -> None:
    await tx.run_many(
        _ADD,
        (
            (
                member_id,
                member_id,
                *(answer.posting_id, answer.topic, answer.concept, answer.level, answer.is_right),
                *(answer.loss, answer.mistake, " ".join(answer.traps), answer.sealed, answer.answered_at),
                *ratings.values(step.topic_before),
                *ratings.values(step.overall_before),
            )
            for member_id, steps in by_member.items()
            for step in steps
            for answer in (step.answer,)
        ),
    )


async def steps_from(tx: Tx, member_id: int, turn: int) -> list[Step]:
    sql = "SELECT * FROM rated_answers WHERE member_id = ? AND turn >= ? ORDER BY turn"
    return [_step(row) for row in await tx.all(sql, member_id, turn)]


async def remove_since(tx: Tx, member_id: int, since: datetime) -> list[Step]:
    """Returns what was removed, oldest first."""
    sql = "DELETE FROM rated_answers WHERE member_id = ? AND answered_at >= ? RETURNING *"
    rows = sorted(await tx.all(sql, member_id, since), key=lambda row: row["turn"])
    return await asyncio.to_thread(lambda: [_step(row) for row in rows])


async def answerers(tx: Tx, posting_id: int, limit: int) -> list[tuple[int, datetime]]:
    """Who was rated on the posting, and when, in the order that members are locked."""
    sql = "SELECT member_id, answered_at FROM rated_answers WHERE posting_id = ? ORDER BY member_id LIMIT ?"
    return [(row[0], moment(row[1])) for row in await tx.all(sql, posting_id, limit)]


async def still_sealed(tx: Tx, member_id: int, now: datetime) -> dict[int, RatedAnswer]:
    """By turn: the answers whose results the member may not know yet."""
    rows = await tx.all(
        f"""SELECT r.turn, {_ANSWER_COLUMNS} FROM rated_answers r JOIN postings p ON p.id = r.posting_id
            WHERE r.member_id = ? AND r.sealed = 1 AND p.closes_at > ?""",
        member_id,
        now,
    )
    return {row["turn"]: _answer(row) for row in rows}


async def on_subjects(tx: Tx, member_id: int, subjects: Collection[str]) -> list[RatedAnswer]:
    """The answers behind these repeat cards, oldest first."""
    rows = await tx.all(
        f"""SELECT {_ANSWER_COLUMNS} FROM rated_answers r
            WHERE member_id = ? AND topic || '/' || concept IN ({marks([*subjects])}) ORDER BY turn""",
        member_id,
        *subjects,
    )
    return await asyncio.to_thread(lambda: [_answer(row) for row in rows])


async def latest(tx: Tx, member_id: int, count: int) -> list[RatedAnswer]:
    """Newest first."""
    sql = f"SELECT {_ANSWER_COLUMNS} FROM rated_answers r WHERE member_id = ? ORDER BY turn DESC LIMIT ?"
    return [_answer(row) for row in await tx.all(sql, member_id, count)]


async def tallies(tx: Tx, member_id: int, without_turns: Collection[int]) -> dict[str, Tally]:
    """By topic."""
    left_out = [0, *without_turns]
    rows = await tx.all(
        f"""SELECT topic, COUNT(*), SUM(is_right), AVG(loss) FROM rated_answers
            WHERE member_id = ? AND turn NOT IN ({marks(left_out)}) GROUP BY topic""",
        member_id,
        *left_out,
    )
    return {row[0]: Tally(row[1], row[2], row[3]) for row in rows}


async def history(tx: Tx, member_id: int, last_turn: int | None, points: int) -> list[RatingPoint]:
    """The overall rating before each of about `points` evenly spaced answers, up to `last_turn` if given."""
    span = await tx.one("SELECT MIN(turn), MAX(turn) FROM rated_answers WHERE member_id = ?", member_id)
    if span is None or span[0] is None:
        return []
    first, last = span[0], last_turn or span[1]
    turns = range(first, last + 1, 1 + (last - first) // points)
    rows = await tx.all(
        f"""SELECT overall_answers, answered_at, overall_rating, overall_deviation FROM rated_answers
            WHERE member_id = ? AND turn IN ({marks(turns)}) ORDER BY turn""",
        member_id,
        *turns,
    )
    return [RatingPoint(row[0], moment(row[1]), row[2], row[3]) for row in rows]
