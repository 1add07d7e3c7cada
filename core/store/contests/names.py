"""Players' names, for public messages."""

from collections.abc import Iterable

from core.store.database import Tx, marks
from core.store.ritual.names import LISTED


async def of(tx: Tx, guild_id: int, member_ids: Iterable[int | None]) -> dict[int | None, str]:
    """Whoever has hidden, left or erased their data is missing."""
    wanted = [member_id for member_id in member_ids if member_id is not None]
    if not wanted:
        return {}
    sql = f"SELECT member_id, name FROM {LISTED} listed WHERE guild_id = ? AND member_id IN ({marks(wanted)})"
    return {row[0]: row[1] for row in await tx.all(sql, guild_id, *wanted)}
