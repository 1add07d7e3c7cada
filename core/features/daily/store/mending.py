"""Mending a server's days, after a wrong clock or a restore."""

import asyncio
from collections import defaultdict
from datetime import date, datetime

from core.db.database import Tx
from core.features.daily.rules.challenge import Daily
from core.features.daily.rules.streaks import Streak, replay
from core.features.daily.store import dailies, streaks


async def guilds_ahead(tx: Tx, day: date) -> list[int]:
    """Those whose next daily is after the day."""
    return [row[0] for row in await tx.all("SELECT guild_id FROM schedules WHERE next_day > ?", day)]


async def dailies_after(tx: Tx, guild_id: int, day: date) -> list[Daily]:
    """Oldest first."""
    rows = await tx.all("SELECT posting_id FROM dailies WHERE guild_id = ? AND day > ?", guild_id, day)
    found = await dailies.of_postings(tx, [row[0] for row in rows]) if rows else {}
    return sorted(found.values(), key=lambda daily: daily.day)


async def last_daily_by(tx: Tx, guild_id: int, day: date) -> Daily | None:
    sql = "SELECT posting_id FROM dailies WHERE guild_id = ? AND day <= ? ORDER BY day DESC LIMIT 1"
    posting_id = await tx.value(sql, guild_id, day)
    return None if posting_id is None else await dailies.of_posting(tx, posting_id)


async def forget_deliveries(tx: Tx, guild_id: int, after: datetime) -> None:
    await tx.run("DELETE FROM deliveries WHERE guild_id = ? AND first_tried_at > ?", guild_id, after)


async def replay_streaks(tx: Tx, guild_id: int, day: date) -> None:
    """For those who played after the day, once those dailies are gone."""
    required = await dailies.required_days(tx, guild_id)
    rows = await tx.all(
        """SELECT s.member_id, d.day FROM streaks s JOIN attempts a ON a.member_id = s.member_id
           JOIN dailies d ON d.posting_id = a.posting_id AND d.guild_id = s.guild_id
           WHERE s.guild_id = ? AND s.last_day > ? ORDER BY d.day""",
        guild_id,
        day,
    )

    def replay_all() -> dict[tuple[int, int], Streak]:
        played: dict[int, list[date]] = defaultdict(list)
        for row in rows:
            played[row[0]].append(date.fromisoformat(row[1]))
        return {(guild_id, member_id): replay(days, required) for member_id, days in played.items()}

    await tx.run("DELETE FROM streaks WHERE guild_id = ? AND last_day > ?", guild_id, day)
    await streaks.put(tx, await asyncio.to_thread(replay_all))


async def renumber(tx: Tx, daily: Daily) -> None:
    await tx.run("UPDATE dailies SET number = ? WHERE posting_id = ?", daily.number, daily.posting.id)
