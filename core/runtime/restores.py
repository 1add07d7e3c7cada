"""What a restore has lost: whatever we did between the backup and the restore is not on record."""

from datetime import datetime

from core.db.database import Database, Tx
from core.messages.message import Message
from core.runtime import deliveries, process_state
from core.runtime.deliveries import Delivery

_NAME = "restored_at"


async def note(tx: Tx, now: datetime) -> None:
    await process_state.put(tx, _NAME, now.isoformat())


async def happened_since(tx: Tx, moment: datetime) -> bool:
    restored_at = await process_state.get(tx, _NAME)
    return restored_at is not None and datetime.fromisoformat(restored_at) > moment


async def guard(
    db: Database, guild_id: int, subject: str, channel_id: int, message: Message, since: datetime
) -> None:
    """Call it before delivering a message that could have gone out at any time `since`.

    If a restore may have lost the record of that, the courier will look in the channel first.
    """
    if message.report is not None and await db.read(happened_since, since):
        await db.write(
            _assume_tried, Delivery(guild_id, subject, channel_id, message.report.title, since, since)
        )


async def _assume_tried(tx: Tx, attempt: Delivery) -> None:
    await tx.lock(attempt.guild_id)
    if await deliveries.get(tx, attempt.guild_id, attempt.subject) is None:
        await deliveries.put(tx, attempt)
