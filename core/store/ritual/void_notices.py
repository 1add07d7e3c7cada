"""Voids that the channel does not yet show in full."""

from dataclasses import dataclass
from datetime import datetime

from core.store.database import Tx, moment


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


async def mark_told(tx: Tx, posting_id: int) -> None:
    await tx.run("UPDATE void_notices SET told = 1 WHERE posting_id = ?", posting_id)


async def remove(tx: Tx, posting_id: int) -> None:
    await tx.run("DELETE FROM void_notices WHERE posting_id = ?", posting_id)
