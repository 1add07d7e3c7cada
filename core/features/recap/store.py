"""The weeks that are owed a recap."""

from datetime import date, datetime

from core.db.database import Tx
from core.features.daily.rules.spans import Span


async def plan(tx: Tx, guild_id: int, week: Span, due_at: datetime) -> None:
    await tx.run(
        """INSERT INTO recaps (guild_id, last_day, due_at) VALUES (?, ?, ?)
           ON CONFLICT (guild_id, last_day) DO UPDATE SET due_at = excluded.due_at""",
        *(guild_id, week.last, due_at),
    )


async def due(tx: Tx, now: datetime) -> list[tuple[int, Span]]:
    """Each server's weeks that are over and have no daily left to reveal."""
    rows = await tx.all(
        """SELECT r.guild_id, r.last_day FROM recaps r WHERE r.settled = 0 AND r.due_at <= ? AND NOT EXISTS (
               SELECT 1 FROM dailies d
               WHERE d.guild_id = r.guild_id AND d.state <> 'revealed' AND d.day <= r.last_day)""",
        now,
    )
    return [(row[0], Span.week_of(date.fromisoformat(row[1]))) for row in rows]


async def settle(tx: Tx, guild_id: int, week: Span) -> None:
    await tx.run("UPDATE recaps SET settled = 1 WHERE guild_id = ? AND last_day = ?", guild_id, week.last)
