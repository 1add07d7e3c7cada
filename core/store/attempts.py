"""Attempts: the append-only record that every total is built from."""

from core.drills.scenario import Grade
from core.store.database import Row, Tx, moment
from core.store.privacy import spent_turns
from core.study.postings import Attempt, Posting


def from_row(row: Row) -> Attempt:
    return Attempt(
        posting_id=row["posting_id"],
        member_id=row["member_id"],
        choice=row["choice"],
        grade=Grade(row["grade"]),
        points=row["points"],
        loss=row["loss"],
        mistake=row["mistake"],
        answered_at=moment(row["answered_at"]),
    )


async def add(tx: Tx, attempt: Attempt) -> bool:
    """False, and no change, if the member has answered this posting before."""
    await spent_turns.refuse_second_try(tx, attempt.posting_id, attempt.member_id)
    return (
        await tx.run(
            """INSERT INTO attempts (posting_id, member_id, choice, grade, points, loss, mistake, answered_at)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING""",
            attempt.posting_id,
            attempt.member_id,
            attempt.choice,
            attempt.grade,
            attempt.points,
            attempt.loss,
            attempt.mistake,
            attempt.answered_at,
        )
        == 1
    )


async def get(tx: Tx, posting_id: int, member_id: int) -> Attempt | None:
    row = await tx.one("SELECT * FROM attempts WHERE posting_id = ? AND member_id = ?", posting_id, member_id)
    return None if row is None else from_row(row)


async def votes(tx: Tx, posting: Posting) -> tuple[int, ...]:
    """How many chose each option."""
    rows = await tx.all(
        "SELECT choice, COUNT(*) FROM attempts WHERE posting_id = ? GROUP BY choice", posting.id
    )
    counts = {row[0]: row[1] for row in rows}
    return tuple(counts.get(choice, 0) for choice in range(len(posting.scenario.options)))
