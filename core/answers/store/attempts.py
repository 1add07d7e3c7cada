"""Attempts: the append-only record that every total is built from."""

from collections.abc import Iterable, Mapping

from core.answers.rules import Attempt, Posting
from core.db.database import Row, Tx, all_for, moment
from core.drills.scenario import Grade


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


async def add(tx: Tx, first_tries: Iterable[Attempt]) -> None:
    await tx.run_many(
        """INSERT INTO attempts (posting_id, member_id, choice, grade, points, loss, mistake, answered_at)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        [
            (a.posting_id, a.member_id, a.choice, a.grade, a.points, a.loss, a.mistake, a.answered_at)
            for a in first_tries
        ],
    )


async def of_members(tx: Tx, posting_ids: Mapping[int, int]) -> dict[int, Attempt]:
    """Takes a posting's id for each member, and returns the attempts of those who have answered it."""
    sql = """SELECT a.* FROM wanted w CROSS JOIN attempts a
             WHERE a.posting_id = w.posting_id AND a.member_id = w.member_id"""
    rows = await all_for(tx, "member_id, posting_id", posting_ids.items(), sql)
    return {row["member_id"]: from_row(row) for row in rows}


async def get(tx: Tx, posting_id: int, member_id: int) -> Attempt | None:
    return (await of_members(tx, {member_id: posting_id})).get(member_id)


async def votes(tx: Tx, posting: Posting) -> tuple[int, ...]:
    """How many chose each option."""
    rows = await tx.all(
        "SELECT choice, COUNT(*) FROM attempts WHERE posting_id = ? GROUP BY choice", posting.id
    )
    counts = {row[0]: row[1] for row in rows}
    return tuple(counts.get(choice, 0) for choice in range(len(posting.scenario.options)))
