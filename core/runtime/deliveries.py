"""The record of messages that must appear exactly once."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from core.db.database import Tx, moment

KEPT_FOR = timedelta(days=30)


@dataclass(frozen=True)
class Delivery:
    guild_id: int
    subject: str
    channel_id: int
    title: str
    first_tried_at: datetime
    """Where a search for the message starts. It moves up when a search has found nothing."""
    leased_until: datetime
    message_id: int | None = None


async def get(tx: Tx, guild_id: int, subject: str) -> Delivery | None:
    row = await tx.one("SELECT * FROM deliveries WHERE guild_id = ? AND subject = ?", guild_id, subject)
    if row is None:
        return None
    tried, leased = moment(row["first_tried_at"]), moment(row["leased_until"])
    return Delivery(guild_id, subject, row["channel_id"], row["title"], tried, leased, row["message_id"])


async def put(tx: Tx, delivery: Delivery) -> None:
    """A delivery that has its message never changes again."""
    await tx.run(
        """INSERT INTO deliveries
               (guild_id, subject, channel_id, title, first_tried_at, leased_until, message_id)
           VALUES (?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (guild_id, subject) DO UPDATE SET
               channel_id = excluded.channel_id, title = excluded.title,
               first_tried_at = excluded.first_tried_at,
               leased_until = excluded.leased_until, message_id = excluded.message_id
           WHERE deliveries.message_id IS NULL""",
        delivery.guild_id,
        delivery.subject,
        delivery.channel_id,
        delivery.title,
        delivery.first_tried_at,
        delivery.leased_until,
        delivery.message_id,
    )


async def forget_old(tx: Tx, now: datetime) -> None:
    await tx.run("DELETE FROM deliveries WHERE first_tried_at < ? AND message_id IS NOT NULL", now - KEPT_FOR)


async def release(tx: Tx, delivery: Delivery) -> None:
    """Ends this attempt's lease, unless another has taken over."""
    await tx.run(
        "UPDATE deliveries SET leased_until = 0 WHERE guild_id = ? AND subject = ? AND leased_until = ?",
        delivery.guild_id,
        delivery.subject,
        delivery.leased_until,
    )
