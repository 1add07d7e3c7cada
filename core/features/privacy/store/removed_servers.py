"""Servers that have removed the bot, and since when."""

from collections.abc import Iterable
from datetime import datetime

from core.db.database import Tx, moment_or_none


async def removal_times(tx: Tx) -> dict[int, datetime | None]:
    """Every server that we hold data on. None means that we were in it when we last looked."""
    rows = await tx.all("SELECT id, removed_at FROM guilds")
    return {row[0]: moment_or_none(row[1]) for row in rows}


async def mark(tx: Tx, guild_ids: Iterable[int], removed_at: datetime | None) -> None:
    await tx.run_many(
        "UPDATE guilds SET removed_at = ? WHERE id = ?", [(removed_at, guild) for guild in sorted(guild_ids)]
    )


async def erase_if_removed_by(tx: Tx, guild_id: int, cutoff: datetime) -> bool:
    await tx.lock(guild_id)
    return await tx.run("DELETE FROM guilds WHERE id = ? AND removed_at <= ?", guild_id, cutoff) > 0
