"""Voided dailies with work left: a channel to tell, a reveal to correct or ratings to redo."""

from dataclasses import dataclass
from datetime import datetime

from core.db.database import Tx, moment

_STILL_RATED = "EXISTS (SELECT 1 FROM rated_answers r WHERE r.posting_id = v.posting_id)"


@dataclass(frozen=True)
class VoidNotice:
    guild_id: int
    posting_id: int
    voided_at: datetime
    told: bool


async def add(tx: Tx, posting_id: int, now: datetime) -> None:
    await tx.run("INSERT INTO void_notices (posting_id, voided_at) VALUES (?, ?)", posting_id, now)


async def due(tx: Tx) -> list[VoidNotice]:
    """Those with a channel to tell, or a reveal to correct."""
    rows = await tx.all(
        """SELECT d.guild_id, v.posting_id, v.voided_at, v.told FROM void_notices v
           CROSS JOIN dailies d WHERE d.posting_id = v.posting_id AND (v.told = 0 OR d.state = 'revealed')"""
    )
    return [VoidNotice(row[0], row[1], moment(row[2]), bool(row[3])) for row in rows]


async def still_rated(tx: Tx) -> list[tuple[int, int]]:
    """The server and posting of each voided daily that is still in someone's rating."""
    rows = await tx.all(
        f"""SELECT d.guild_id, v.posting_id FROM void_notices v
            CROSS JOIN dailies d WHERE d.posting_id = v.posting_id AND {_STILL_RATED}"""
    )
    return [(row[0], row[1]) for row in rows]


async def mark_told(tx: Tx, posting_id: int) -> None:
    await tx.run("UPDATE void_notices SET told = 1 WHERE posting_id = ?", posting_id)


async def remove_unless_rated(tx: Tx, posting_id: int) -> None:
    await tx.run(f"DELETE FROM void_notices AS v WHERE v.posting_id = ? AND NOT {_STILL_RATED}", posting_id)
