"""Marks that stop a member from erasing their data in order to answer a live posting again."""

import hashlib
from collections.abc import Mapping
from datetime import datetime

from core.db.database import Tx, all_for
from core.errors import UserError


def _digest(salt: str, posting_id: int, member_id: int) -> str:
    return hashlib.sha256(f"{salt}:{posting_id}:{member_id}".encode()).hexdigest()


async def mark_live_answers(tx: Tx, member_id: int, salt: str, now: datetime) -> int:
    """Returns how many there were."""
    live = await tx.all(
        """SELECT p.id FROM attempts a JOIN postings p ON p.id = a.posting_id
           WHERE a.member_id = ? AND p.closes_at > ?""",
        member_id,
        now,
    )
    await tx.run_many(
        "INSERT INTO spent_turns (posting_id, salt, digest) VALUES (?, ?, ?)",
        [(row[0], salt, _digest(salt, row[0], member_id)) for row in live],
    )
    return len(live)


async def refuse_second_try(tx: Tx, posting_ids: Mapping[int, int]) -> None:
    """Takes the id of the posting that each member is answering."""
    sql = """SELECT t.salt, t.posting_id, w.member_id, t.digest FROM wanted w CROSS JOIN spent_turns t
             WHERE t.posting_id = w.posting_id"""
    rows = await all_for(tx, "member_id, posting_id", posting_ids.items(), sql)
    if any(_digest(row[0], row[1], row[2]) == row[3] for row in rows):
        raise UserError(
            "You answered this one before you deleted your data, and only a first answer counts. "
            "You can play the next, or `/drill` now."
        )


async def forget_closed(tx: Tx, now: datetime) -> None:
    await tx.run(
        """DELETE FROM spent_turns WHERE NOT EXISTS
           (SELECT 1 FROM postings p WHERE p.id = spent_turns.posting_id AND p.closes_at > ?)""",
        now,
    )
