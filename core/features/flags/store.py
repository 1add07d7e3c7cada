"""Members' reports that a spot looks wrong. A flag with no server is for the bot's host."""

from datetime import UTC, datetime

from core.answers.store import scenarios
from core.answers.store.listing import LISTED
from core.db.database import Tx, Value, moment
from core.features.daily.rules.challenge import Daily
from core.features.flags.rules import Flag, FlaggedSpot


async def is_personal(tx: Tx, scenario_id: str) -> bool:
    """Whether the spot is from a member's own hands."""
    return await tx.value("SELECT member_id FROM scenarios WHERE id = ?", scenario_id) is not None


async def exists(tx: Tx, scenario_id: str, member_id: int, guild_id: int | None) -> bool:
    rows = await tx.all(
        "SELECT guild_id FROM flags WHERE scenario_id = ? AND member_id = ?", scenario_id, member_id
    )
    return any(row[0] == guild_id for row in rows)


async def add(
    tx: Tx, flag_id: int, scenario_id: str, member_id: int, guild_id: int | None, reason: str, now: datetime
) -> None:
    await tx.run(
        """INSERT INTO flags (id, scenario_id, member_id, guild_id, reason, created_at)
           VALUES (?, ?, ?, ?, ?, ?)""",
        *(flag_id, scenario_id, member_id, guild_id, reason, now),
    )


async def _spots(tx: Tx, guild_id: int, rest: str, *values: Value) -> list[FlaggedSpot]:
    rows = await tx.all(
        f"""SELECT s.body, f.flags, f.latest, d.number, d.voided
            FROM (SELECT scenario_id, COUNT(*) AS flags, MAX(created_at) AS latest FROM flags
                  WHERE guild_id = ? AND dismissed = 0 GROUP BY scenario_id) f
            JOIN scenarios s ON s.id = f.scenario_id
            LEFT JOIN postings p ON p.scenario_id = s.id AND p.kind = 'daily' AND p.guild_id = ?
            LEFT JOIN dailies d ON d.posting_id = p.id {rest}""",
        *(guild_id, guild_id, *values),
    )
    return [
        FlaggedSpot(scenarios.from_body(row[0]), row[1], moment(row[2]), row[3], bool(row[4])) for row in rows
    ]


async def open_spots(tx: Tx, guild_id: int, limit: int) -> list[FlaggedSpot]:
    """Dailies first, then the most flagged."""
    order = "ORDER BY d.number IS NULL, f.flags DESC, f.latest DESC, s.id LIMIT ?"
    return await _spots(tx, guild_id, order, limit)


async def open_spot(tx: Tx, guild_id: int, scenario_id: str) -> FlaggedSpot | None:
    return next(iter(await _spots(tx, guild_id, "WHERE s.id = ?", scenario_id)), None)


async def count_open_spots(tx: Tx, guild_id: int) -> int:
    sql = "SELECT COUNT(DISTINCT scenario_id) FROM flags WHERE guild_id = ? AND dismissed = 0"
    spots: int = await tx.value(sql, guild_id)
    return spots


async def on_spot(tx: Tx, guild_id: int, scenario_id: str) -> list[Flag]:
    """The open ones, oldest first."""
    rows = await tx.all(
        f"""SELECT n.name, f.reason, f.created_at FROM flags f
            LEFT JOIN {LISTED} n ON n.guild_id = f.guild_id AND n.member_id = f.member_id
            WHERE f.guild_id = ? AND f.scenario_id = ? AND f.dismissed = 0 ORDER BY f.created_at, f.id""",
        guild_id,
        scenario_id,
    )
    return [Flag(row[0], row[1], moment(row[2])) for row in rows]


async def dismiss(tx: Tx, guild_id: int, scenario_id: str, raised_by: datetime) -> int:
    return await tx.run(
        """UPDATE flags SET dismissed = 1
           WHERE guild_id = ? AND scenario_id = ? AND created_at <= ? AND dismissed = 0""",
        *(guild_id, scenario_id, raised_by),
    )


async def dismiss_voided(tx: Tx, daily: Daily) -> None:
    await dismiss(tx, daily.guild_id, daily.posting.scenario.id, datetime.max.replace(tzinfo=UTC))
