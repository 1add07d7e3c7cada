"""Each member's spaced-repetition cards."""

from collections.abc import Mapping
from datetime import datetime

from core.db.database import Row, Tx, all_for, moment, moment_or_none
from core.features.coach.rules.repetition import RepeatCard


def _from_row(row: Row) -> RepeatCard:
    return RepeatCard(
        subject=row["subject"],
        topic=row["topic"],
        concept=row["concept"],
        due_at=moment(row["due_at"]),
        scenario_id=row["scenario_id"],
        state=row["state"],
        step=row["step"],
        stability=row["stability"],
        difficulty=row["difficulty"],
        reviewed_at=moment_or_none(row["reviewed_at"]),
    )


async def on_subjects(tx: Tx, subjects: Mapping[int, str]) -> dict[int, RepeatCard]:
    """Takes a subject for each member, and returns the cards of those who have one on it."""
    return await _matching(tx, "subject", subjects)


async def of_spots(tx: Tx, scenario_ids: Mapping[int, str]) -> dict[int, RepeatCard]:
    """Takes a scenario's id for each member, and returns the cards of those who have saved it."""
    return await _matching(tx, "scenario_id", scenario_ids)


async def _matching(tx: Tx, column: str, by_member: Mapping[int, str]) -> dict[int, RepeatCard]:
    sql = f"""SELECT c.* FROM wanted w CROSS JOIN review_cards c
              WHERE c.member_id = w.member_id AND c.{column} = w.{column}"""
    rows = await all_for(tx, f"member_id, {column}", by_member.items(), sql)
    return {row["member_id"]: _from_row(row) for row in rows}


async def due(tx: Tx, member_id: int, now: datetime) -> list[RepeatCard]:
    """The longest overdue first."""
    sql = "SELECT * FROM review_cards WHERE member_id = ? AND due_at <= ? ORDER BY due_at, subject"
    return [_from_row(row) for row in await tx.all(sql, member_id, now)]


async def put(tx: Tx, by_member: Mapping[int, RepeatCard]) -> None:
    await tx.run_many(
        """INSERT INTO review_cards (member_id, subject, topic, concept, scenario_id, state, step, stability,
                                     difficulty, due_at, reviewed_at)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (member_id, subject) DO UPDATE SET
               state = excluded.state, step = excluded.step, stability = excluded.stability,
               difficulty = excluded.difficulty, due_at = excluded.due_at,
               reviewed_at = excluded.reviewed_at""",
        [
            (
                *(member_id, card.subject, card.topic, card.concept, card.scenario_id, card.state, card.step),
                *(card.stability, card.difficulty, card.due_at, card.reviewed_at),
            )
            for member_id, card in by_member.items()
        ],
    )


async def remove(tx: Tx, member_id: int, subject: str) -> None:
    await tx.run("DELETE FROM review_cards WHERE member_id = ? AND subject = ?", member_id, subject)
