"""The days on which a server had a challenge. The unique (server, day) row is the claim on that day."""

from collections.abc import Collection
from datetime import date, datetime

from core.answers.rules import fingerprint
from core.answers.store import postings
from core.db.database import Row, Tx, Value, marks
from core.features.daily.rules.challenge import Daily, DailyState

_JOINED = "dailies d JOIN postings p ON p.id = d.posting_id JOIN scenarios s ON s.id = p.scenario_id"
_COLUMNS = "d.guild_id, d.day, d.number, d.state, d.channel_id, d.message_id, d.excused, d.voided"
REQUIRED = "state <> 'claimed' AND excused = 0"

MISSED = f"""(SELECT COUNT(*) FROM dailies d JOIN postings p ON p.id = d.posting_id
              WHERE d.guild_id = s.guild_id AND d.day > s.last_day AND p.closes_at <= w.asked_at
              AND {REQUIRED})"""
"""For a query on `streaks s`: the required days since its last one that had closed by `w.asked_at`."""


def _from_row(row: Row) -> Daily:
    return Daily(
        guild_id=row["guild_id"],
        day=date.fromisoformat(row["day"]),
        number=row["number"],
        posting=postings.from_row(row),
        state=DailyState(row["state"]),
        channel_id=row["channel_id"],
        message_id=row["message_id"],
        excused=bool(row["excused"]),
        voided=bool(row["voided"]),
    )


async def _where(tx: Tx, condition: str, *values: Value) -> list[Daily]:
    rows = await tx.all(f"SELECT {_COLUMNS}, {postings.COLUMNS} FROM {_JOINED} WHERE {condition}", *values)
    return [_from_row(row) for row in rows]


async def _first_where(tx: Tx, condition: str, *values: Value) -> Daily | None:
    return next(iter(await _where(tx, condition + " LIMIT 1", *values)), None)


async def of_posting(tx: Tx, posting_id: int) -> Daily | None:
    return await _first_where(tx, "d.posting_id = ?", posting_id)


async def of_postings(tx: Tx, posting_ids: Collection[int]) -> dict[int, Daily]:
    found = await _where(tx, f"d.posting_id IN ({marks(posting_ids)})", *posting_ids)
    return {daily.posting.id: daily for daily in found}


async def numbered(tx: Tx, guild_id: int, number: int) -> Daily | None:
    return await _first_where(
        tx, "d.guild_id = ? AND d.number = ? AND d.state <> 'claimed'", guild_id, number
    )


async def latest(tx: Tx, guild_id: int) -> Daily | None:
    """The newest one that members have seen."""
    return await _first_where(tx, "d.guild_id = ? AND d.state <> 'claimed' ORDER BY d.day DESC", guild_id)


async def unfinished(tx: Tx, guild_id: int) -> list[Daily]:
    return await _where(tx, "d.guild_id = ? AND d.state <> 'revealed' ORDER BY d.day", guild_id)


async def add(tx: Tx, daily: Daily) -> None:
    await postings.add(tx, daily.posting)
    await tx.run(
        """INSERT INTO dailies (guild_id, day, number, posting_id, fingerprint, state)
           VALUES (?, ?, ?, ?, ?, ?)""",
        daily.guild_id,
        daily.day,
        daily.number,
        daily.posting.id,
        fingerprint(daily.posting.scenario),
        daily.state,
    )


async def next_number(tx: Tx, guild_id: int) -> int:
    return 1 + (await tx.value("SELECT MAX(number) FROM dailies WHERE guild_id = ?", guild_id) or 0)


async def mark_posted(tx: Tx, daily: Daily, channel_id: int | None, message_id: int | None) -> None:
    await tx.run(
        """UPDATE dailies SET state = 'posted', channel_id = ?, message_id = ?
           WHERE posting_id = ? AND state = 'claimed'""",
        channel_id,
        message_id,
        daily.posting.id,
    )


async def mark_revealed(tx: Tx, daily: Daily) -> None:
    await tx.run("UPDATE dailies SET state = 'revealed' WHERE posting_id = ?", daily.posting.id)


async def mark_excused(tx: Tx, daily: Daily) -> None:
    await tx.run("UPDATE dailies SET excused = 1 WHERE posting_id = ?", daily.posting.id)


async def mark_voided(tx: Tx, daily: Daily) -> None:
    await tx.run("UPDATE dailies SET voided = 1, excused = 1 WHERE posting_id = ?", daily.posting.id)


async def guilds_to_claim(tx: Tx, now: datetime) -> list[int]:
    """The longest overdue first."""
    sql = "SELECT guild_id FROM schedules WHERE due_at <= ? ORDER BY due_at, guild_id"
    return [row[0] for row in await tx.all(sql, now)]


async def guilds_to_post(tx: Tx) -> list[int]:
    sql = "SELECT DISTINCT guild_id FROM dailies WHERE state <> 'revealed' AND state = 'claimed'"
    return [row[0] for row in await tx.all(sql)]


async def guilds_to_close(tx: Tx, now: datetime) -> list[int]:
    rows = await tx.all(
        """SELECT DISTINCT d.guild_id FROM dailies d JOIN postings p ON p.id = d.posting_id
           WHERE d.state <> 'revealed' AND p.closes_at <= ?""",
        now,
    )
    return [row[0] for row in rows]


async def guilds_with_unrevealed(tx: Tx) -> list[int]:
    return [row[0] for row in await tx.all("SELECT DISTINCT guild_id FROM dailies WHERE state <> 'revealed'")]


async def recent_topics(tx: Tx, guild_id: int, limit: int) -> list[str]:
    """Newest first."""
    sql = f"SELECT s.topic FROM {_JOINED} WHERE d.guild_id = ? ORDER BY d.day DESC LIMIT ?"
    return [row[0] for row in await tx.all(sql, guild_id, limit)]


async def has_asked(tx: Tx, guild_id: int, spot_fingerprint: str) -> bool:
    sql = "SELECT 1 FROM dailies WHERE guild_id = ? AND fingerprint = ? LIMIT 1"
    return await tx.value(sql, guild_id, spot_fingerprint) is not None


async def required_days(tx: Tx, guild_id: int) -> list[date]:
    """The days that a streak must not miss, in order."""
    rows = await tx.all(f"SELECT day FROM dailies WHERE guild_id = ? AND {REQUIRED} ORDER BY day", guild_id)
    return [date.fromisoformat(row[0]) for row in rows]
