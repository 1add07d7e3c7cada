"""Who may be named in a server, and finding out who has left it."""

from collections.abc import Collection, Iterable
from datetime import datetime

from core.db.database import Tx, marks

# With a join in here, SQLite would build it for every server at once before each LEFT JOIN to it.
LISTED = """(SELECT ms.guild_id, ms.member_id, ms.name FROM memberships ms WHERE ms.departed = 0
             AND EXISTS (SELECT 1 FROM members m WHERE m.id = ms.member_id AND m.hidden = 0))"""
"""A table to join on `guild_id` and `member_id`. It has no row for a member who has hidden or left."""
UNLISTED = """(SELECT id FROM members WHERE hidden = 1
               UNION ALL SELECT member_id FROM memberships WHERE guild_id = ? AND departed = 1)"""
"""Those whom `LISTED` leaves out: `member_id NOT IN` is quicker on a long board. It takes the server's id."""
_NAMES = f"SELECT member_id, name FROM {LISTED} listed WHERE guild_id = ?"


async def names(tx: Tx, guild_id: int, member_ids: Iterable[int | None]) -> dict[int | None, str]:
    """The members' names in the server, by id. Whoever has hidden, left or been erased is missing."""
    wanted = [member_id for member_id in member_ids if member_id is not None]
    if not wanted:
        return {}
    rows = await tx.all(f"{_NAMES} AND member_id IN ({marks(wanted)})", guild_id, *wanted)
    return {row[0]: row[1] for row in rows}


async def all_names(tx: Tx, guild_id: int) -> dict[int, str]:
    return {row[0]: row[1] for row in await tx.all(_NAMES, guild_id)}


async def is_hidden(tx: Tx, member_id: int) -> bool:
    return bool(await tx.value("SELECT hidden FROM members WHERE id = ?", member_id))


async def unchecked_since(tx: Tx, guild_id: int, member_ids: Collection[int], since: datetime) -> list[int]:
    """Those of the members whose presence we have not checked since then."""
    if not member_ids:
        return []
    rows = await tx.all(
        f"""SELECT member_id FROM memberships WHERE guild_id = ? AND checked_at < ?
            AND member_id IN ({marks(list(member_ids))})""",
        guild_id,
        since,
        *member_ids,
    )
    return [row[0] for row in rows]


async def want_checks(tx: Tx, guild_id: int, member_ids: Collection[int]) -> None:
    await tx.run_many(
        "UPDATE memberships SET check_wanted = 1 WHERE guild_id = ? AND member_id = ?",
        [(guild_id, member_id) for member_id in sorted(member_ids)],
    )


async def guilds_with_checks(tx: Tx) -> list[int]:
    return [
        row[0] for row in await tx.all("SELECT DISTINCT guild_id FROM memberships WHERE check_wanted = 1")
    ]


async def wanted_checks(tx: Tx, guild_id: int, limit: int) -> list[int]:
    sql = "SELECT member_id FROM memberships WHERE guild_id = ? AND check_wanted = 1 LIMIT ?"
    return [row[0] for row in await tx.all(sql, guild_id, limit)]


async def note_check(tx: Tx, guild_id: int, member_id: int, present: bool, now: datetime) -> None:
    await tx.run(
        """UPDATE memberships SET departed = ?, checked_at = ?, check_wanted = 0
           WHERE guild_id = ? AND member_id = ?""",
        not present,
        now,
        guild_id,
        member_id,
    )
    if not present:
        # Leaving a server takes its roles away.
        await tx.run("DELETE FROM granted_roles WHERE guild_id = ? AND member_id = ?", guild_id, member_id)
