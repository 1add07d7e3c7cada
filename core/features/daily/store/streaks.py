"""Each member's streak in each server, as of the last day that they played."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import date, datetime

from core.db.database import Tx, marks
from core.features.daily.rules.challenge import Daily
from core.features.daily.rules.streaks import Streak, replay
from core.features.daily.store import dailies


async def with_missed_days(
    tx: Tx, guild_id: int, member_ids: Collection[int], now: datetime
) -> dict[int, tuple[Streak, int]]:
    """Each member's streak when they last played, and how many days they have missed since."""
    sql = f"SELECT * FROM streaks WHERE guild_id = ? AND member_id IN ({marks(member_ids)})"
    found = dict.fromkeys(member_ids, (Streak(), 0))
    missed_since: dict[date, int] = {}
    for row in await tx.all(sql, guild_id, *member_ids):
        last_day = date.fromisoformat(row["last_day"])
        if last_day not in missed_since:
            missed_since[last_day] = await dailies.count_missed(tx, guild_id, last_day, now)
        streak = Streak(row["length"], row["best"], row["freezes"], row["played"], last_day)
        found[row["member_id"]] = streak, missed_since[last_day]
    return found


async def current(tx: Tx, guild_id: int, member_id: int, now: datetime) -> Streak:
    streak, missed = (await with_missed_days(tx, guild_id, [member_id], now))[member_id]
    return streak.after_missing(missed)


async def put(tx: Tx, guild_id: int, by_member: Mapping[int, Streak]) -> None:
    await tx.run_many(
        """INSERT INTO streaks (guild_id, member_id, length, best, freezes, played, last_day)
           VALUES (?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (guild_id, member_id) DO UPDATE SET
               length = excluded.length, best = excluded.best, freezes = excluded.freezes,
               played = excluded.played, last_day = excluded.last_day""",
        [
            (guild_id, member_id, streak.length, streak.best, streak.freezes, streak.played, streak.last_day)
            for member_id, streak in by_member.items()
        ],
    )


async def forgive(tx: Tx, daily: Daily) -> None:
    """After a day is excused, replays the streaks of those who missed it and have played since."""
    guild_id = daily.guild_id
    required = await dailies.required_days(tx, guild_id)
    played: dict[int, list[date]] = defaultdict(list)
    for row in await tx.all(
        """SELECT s.member_id, d.day FROM streaks s JOIN attempts a ON a.member_id = s.member_id
           JOIN dailies d ON d.posting_id = a.posting_id AND d.guild_id = s.guild_id
           WHERE s.guild_id = ? AND s.last_day > ?
             AND s.member_id NOT IN (SELECT member_id FROM attempts WHERE posting_id = ?)
           ORDER BY d.day""",
        guild_id,
        daily.day,
        daily.posting.id,
    ):
        played[row[0]].append(date.fromisoformat(row[1]))
    await put(tx, guild_id, {member_id: replay(days, required) for member_id, days in played.items()})
