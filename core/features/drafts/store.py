"""Each member's drafts. Every query names the member, so nobody reaches another's."""

from datetime import datetime, timedelta

from core.answers.store import members
from core.db.database import Tx
from core.runtime.actor import Actor

KEPT_FOR = timedelta(days=1)
MOST_KEPT = 20


async def keep(tx: Tx, actor: Actor, draft_id: int, subject: str, body: str, now: datetime) -> None:
    """Replaces the member's draft on that subject and, past the limit, their oldest."""
    await members.remember(tx, Actor(actor.id, actor.name))
    await tx.run(
        f"""DELETE FROM drafts WHERE member_id = ? AND (subject = ? OR id NOT IN (
                SELECT id FROM drafts WHERE member_id = ? ORDER BY created_at DESC LIMIT {MOST_KEPT - 1}))""",
        *(actor.id, subject, actor.id),
    )
    await tx.run(
        "INSERT INTO drafts (id, member_id, subject, body, created_at) VALUES (?, ?, ?, ?, ?)",
        *(draft_id, actor.id, subject, body, now),
    )


async def latest(tx: Tx, member_id: int, subject: str) -> str | None:
    sql = "SELECT body FROM drafts WHERE member_id = ? AND subject = ?"
    body: str | None = await tx.value(sql, member_id, subject)
    return body


async def take(tx: Tx, member_id: int, subject: str, draft_id: int) -> str | None:
    """Removes the draft, so that a second press of its button finds nothing."""
    sql = "DELETE FROM drafts WHERE member_id = ? AND subject = ? AND id = ? RETURNING body"
    rows = await tx.all(sql, member_id, subject, draft_id)
    return rows[0][0] if rows else None


async def forget_old(tx: Tx, now: datetime) -> None:
    await tx.run("DELETE FROM drafts WHERE created_at < ?", now - KEPT_FOR)
