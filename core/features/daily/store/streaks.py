"""Each member's streak in each server, as of the last day that they played."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import date, datetime

from core.db.database import Tx, all_for
from core.features.daily.rules.challenge import Daily
from core.features.daily.rules.streaks import Streak, replay
from core.features.daily.store import dailies


async def with_missed_days(
    tx: Tx, asked: Collection[tuple[int, int, datetime]]
) -> dict[int, tuple[Streak, int]]:
    """Takes members, each with a server and a time. Returns their streak as last played, and days missed."""
    sql = f"""SELECT s.*, {dailies.MISSED} AS missed FROM wanted w CROSS JOIN streaks s
              WHERE s.guild_id = w.guild_id AND s.member_id = w.member_id"""
    found = {member_id: (Streak(), 0) for member_id, _, _ in asked}
    for row in await all_for(tx, "member_id, guild_id, asked_at", asked, sql):
        last_day = date.fromisoformat(row["last_day"])
        streak = Streak(row["length"], row["best"], row["freezes"], row["played"], last_day)
        found[row["member_id"]] = streak, row["missed"]
    return found


async def current(tx: Tx, guild_id: int, member_id: int, now: datetime) -> Streak:
    streak, missed = (await with_missed_days(tx, [(member_id, guild_id, now)]))[member_id]
    return streak.after_missing(missed)


async def put(tx: Tx, streaks: Mapping[tuple[int, int], Streak]) -> None:
    """Takes them by server and member."""
    await tx.run_many(
        """INSERT INTO streaks (guild_id, member_id, length, best, freezes, played, last_day)
           VALUES (?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (guild_id, member_id) DO UPDATE SET
               length = excluded.length, best = excluded.best, freezes = excluded.freezes,
               played = excluded.played, last_day = excluded.last_day""",
        [
            (guild_id, member_id, streak.length, streak.best, streak.freezes, streak.played, streak.last_day)
            for (guild_id, member_id), streak in streaks.items()
        ],
    )


async def forgive(tx: Tx, daily: Daily) -> None:
    """After a day is excused, replays the streaks of those who missed it and have played since."""
    guild_id = daily.guild_id
    required = await dailies.required_days(tx, guild_id)
    rows = await tx.all(
        """SELECT s.member_id, d.day FROM streaks s JOIN attempts a ON a.member_id = s.member_id
           JOIN dailies d ON d.posting_id = a.posting_id AND d.guild_id = s.guild_id
           WHERE s.guild_id = ? AND s.last_day > ?
             AND s.member_id NOT IN (SELECT member_id FROM attempts WHERE posting_id = ?)
           ORDER BY d.day""",
        guild_id,
        daily.day,
        daily.posting.id,
    )

    def replay_all() -> dict[tuple[int, int], Streak]:
        played: dict[int, list[date]] = defaultdict(list)
        for row in rows:
            played[row[0]].append(date.fromisoformat(row[1]))
        return {(guild_id, member_id): replay(days, required) for member_id, days in played.items()}

    await put(tx, await asyncio.to_thread(replay_all))


async def last_frozen_day(
    tx: Tx, guild_id: int, member_id: int, streak: Streak, now: datetime
) -> date | None:
    """The latest day of the current streak that a freeze covered."""
    if not streak.length:
        return None
    day = await tx.value(
        f"""SELECT MAX(d.day) FROM dailies d JOIN postings p ON p.id = d.posting_id
            WHERE d.guild_id = ? AND p.closes_at <= ? AND {dailies.REQUIRED}
            AND NOT EXISTS (SELECT 1 FROM attempts a WHERE a.posting_id = p.id AND a.member_id = ?)
            AND d.day > (SELECT played.day FROM dailies played
                         JOIN attempts a ON a.posting_id = played.posting_id AND a.member_id = ?
                         WHERE played.guild_id = ? ORDER BY played.day DESC LIMIT 1 OFFSET ?)""",
        *(guild_id, now, member_id, member_id, guild_id, streak.length - 1),
    )
    return date.fromisoformat(day) if day else None
