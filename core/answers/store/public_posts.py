"""What each member has lately had us post in public."""

from datetime import datetime, timedelta

from core.db.database import Tx, moment

WINDOW = timedelta(minutes=10)
"""How long a post counts towards the member's limit."""


async def recent(tx: Tx, member_id: int, now: datetime) -> list[tuple[str, datetime]]:
    """The subject and time of each post that still counts, oldest first."""
    rows = await tx.all(
        """SELECT subject, created_at FROM public_posts
           WHERE member_id = ? AND created_at > ? AND created_at <= ? ORDER BY created_at""",
        *(member_id, now - WINDOW, now + WINDOW),
    )
    return [(row[0], moment(row[1])) for row in rows]


async def add(tx: Tx, post_id: int, member_id: int, subject: str, now: datetime) -> None:
    await tx.run(
        "INSERT INTO public_posts (id, member_id, subject, created_at) VALUES (?, ?, ?, ?)",
        *(post_id, member_id, subject, now),
    )


async def remove(tx: Tx, post_id: int) -> None:
    await tx.run("DELETE FROM public_posts WHERE id = ?", post_id)


async def forget_old(tx: Tx, now: datetime) -> None:
    await tx.run("DELETE FROM public_posts WHERE created_at <= ?", now - WINDOW)
