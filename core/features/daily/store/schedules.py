"""Each server's settings for the daily challenge."""

from datetime import date, time

from core.db.database import Tx
from core.drills.scenario import Level
from core.drills.tracks import Track
from core.errors import UserError
from core.features.daily.rules.calendar import Calendar
from core.features.daily.rules.challenge import Schedule


async def get(tx: Tx, guild_id: int) -> Schedule | None:
    row = await tx.one("SELECT * FROM schedules WHERE guild_id = ?", guild_id)
    if row is None:
        return None
    return Schedule(
        guild_id=guild_id,
        channel_id=row["channel_id"],
        calendar=Calendar(time.fromisoformat(row["post_time"]), row["zone"]),
        next_day=date.fromisoformat(row["next_day"]),
        topics=tuple(row["topics"].split()),
        level=Level(row["level"]) if row["level"] else None,
        role_id=row["role_id"],
        paused=row["due_at"] is None,
        problem=row["problem"],
        track=Track(row["track"]),
    )


async def require(tx: Tx, guild_id: int) -> Schedule:
    """For an admin's command that needs a daily."""
    schedule = await get(tx, guild_id)
    if schedule is None:
        raise UserError("This server has no daily challenge yet. Start with `/daily setup channel:#poker`.")
    return schedule


async def calendar_of(tx: Tx, guild_id: int) -> Calendar:
    """The server's calendar, or the default before it has a daily."""
    schedule = await get(tx, guild_id)
    return schedule.calendar if schedule else Calendar()


async def put(tx: Tx, schedule: Schedule) -> None:
    await tx.run(
        """INSERT INTO schedules
               (guild_id, channel_id, post_time, zone, topics, level, role_id, next_day, due_at, problem,
                track)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (guild_id) DO UPDATE SET
               channel_id = excluded.channel_id, post_time = excluded.post_time, zone = excluded.zone,
               topics = excluded.topics, level = excluded.level, role_id = excluded.role_id,
               next_day = excluded.next_day, due_at = excluded.due_at, problem = excluded.problem,
               track = excluded.track""",
        schedule.guild_id,
        schedule.channel_id,
        schedule.calendar.post_time.isoformat("minutes"),
        schedule.calendar.zone,
        " ".join(schedule.topics),
        schedule.level,
        schedule.role_id,
        schedule.next_day,
        schedule.due_at,
        schedule.problem,
        schedule.track,
    )


async def set_problem(tx: Tx, guild_id: int, problem: str | None) -> None:
    await tx.run("UPDATE schedules SET problem = ? WHERE guild_id = ?", problem, guild_id)
