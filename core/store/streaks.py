"""Each member's streak in each server, as of the last day that they played."""

from collections import defaultdict
from datetime import date, datetime

from core.store import dailies
from core.store.database import Tx, Value
from core.study.daily import Daily
from core.study.streaks import Streak, replay

_PUT = """INSERT INTO streaks (guild_id, member_id, length, best, freezes, played, last_day)
          VALUES (?, ?, ?, ?, ?, ?, ?)
          ON CONFLICT (guild_id, member_id) DO UPDATE SET
              length = excluded.length, best = excluded.best, freezes = excluded.freezes,
              played = excluded.played, last_day = excluded.last_day"""


def _values(guild_id: int, member_id: int, streak: Streak) -> tuple[Value, ...]:
    return guild_id, member_id, streak.length, streak.best, streak.freezes, streak.played, streak.last_day


async def with_missed_days(tx: Tx, guild_id: int, member_id: int, now: datetime) -> tuple[Streak, int]:
    """The streak when the member last played, and how many days they have missed since."""
    row = await tx.one("SELECT * FROM streaks WHERE guild_id = ? AND member_id = ?", guild_id, member_id)
    if row is None:
        return Streak(), 0
    last_day = date.fromisoformat(row["last_day"])
    streak = Streak(row["length"], row["best"], row["freezes"], row["played"], last_day)
    return streak, await dailies.count_missed(tx, guild_id, last_day, now)


async def current(tx: Tx, guild_id: int, member_id: int, now: datetime) -> Streak:
    streak, missed = await with_missed_days(tx, guild_id, member_id, now)
    return streak.after_missing(missed)


async def put(tx: Tx, guild_id: int, member_id: int, streak: Streak) -> None:
    await tx.run(_PUT, *_values(guild_id, member_id, streak))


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
    await tx.run_many(
        _PUT, (_values(guild_id, member, replay(days, required)) for member, days in played.items())
    )
