"""A server's seasons: an admin's own, and the monthly ones that have had an answer."""

from collections.abc import Set
from datetime import date

from core.db.database import Row, Tx, Value, all_for
from core.features.daily.rules.calendar import Span
from core.features.standings.rules.seasons import Season, SeasonState, monthly_span

_INSERT = """INSERT INTO seasons (guild_id, first_day, last_day, name, topics) VALUES (?, ?, ?, ?, ?)
             ON CONFLICT DO NOTHING"""


def _from_row(row: Row) -> Season:
    return Season(
        guild_id=row["guild_id"],
        span=Span(date.fromisoformat(row["first_day"]), date.fromisoformat(row["last_day"])),
        name=row["name"],
        topics=tuple(row["topics"].split()),
        state=SeasonState(row["state"]),
        players=row["players"],
        voided_days=row["voided_days"],
        channel_id=row["channel_id"],
        message_id=row["message_id"],
    )


async def _where(tx: Tx, condition: str, *values: Value) -> list[Season]:
    return [_from_row(row) for row in await tx.all(f"SELECT * FROM seasons s WHERE {condition}", *values)]


async def of_guild(tx: Tx, guild_id: int) -> list[Season]:
    """Oldest first."""
    return await _where(tx, "guild_id = ? ORDER BY first_day", guild_id)


async def stored_on(tx: Tx, guild_id: int, day: date) -> Season | None:
    found = await _where(tx, "guild_id = ? AND first_day <= ? ORDER BY first_day DESC LIMIT 1", guild_id, day)
    return next((season for season in found if season.span.holds(day)), None)


async def on(tx: Tx, guild_id: int, day: date) -> Season:
    """Every day is in a season, whether or not it has a row yet."""
    if season := await stored_on(tx, guild_id, day):
        return season
    known = await of_guild(tx, guild_id)
    # On PostgreSQL, another member's first answer may have stored it since the last query.
    stored = next((season for season in known if season.span.holds(day)), None)
    return stored or Season(guild_id, monthly_span(day, (season.span for season in known)))


async def begin(tx: Tx, guild_id: int, day: date) -> Season:
    """The day's season, stored so that it will be closed."""
    if season := await stored_on(tx, guild_id, day):
        return season
    season = await on(tx, guild_id, day)
    await add(tx, season)
    return season


async def begin_all(tx: Tx, days: Set[tuple[int, date]]) -> dict[tuple[int, date], Span]:
    """`begin` for many pairs of a server and a day. Returns each season's span."""
    sql = """SELECT w.day, s.* FROM wanted w CROSS JOIN seasons s
             WHERE s.guild_id = w.guild_id AND w.day BETWEEN s.first_day AND s.last_day"""
    rows = await all_for(tx, "guild_id, day", days, sql)
    spans = {(row["guild_id"], date.fromisoformat(row["day"])): _from_row(row).span for row in rows}
    # Sorted, because two batches that stored the same seasons in different orders would deadlock.
    for guild_id, day in sorted(days - spans.keys()):
        spans[guild_id, day] = (await begin(tx, guild_id, day)).span
    return spans


async def topics_on(tx: Tx, guild_id: int, day: date) -> tuple[str, ...]:
    """Empty if the day's season does not narrow the topics."""
    season = await stored_on(tx, guild_id, day)
    return season.topics if season else ()


async def has_ended(tx: Tx, guild_id: int, day: date) -> bool:
    """Whether the season that holds the day has closed."""
    return (await on(tx, guild_id, day)).state is not SeasonState.OPEN


async def add(tx: Tx, season: Season) -> None:
    span = season.span
    await tx.run(_INSERT, season.guild_id, span.first, span.last, season.name, " ".join(season.topics))


async def remove(tx: Tx, season: Season) -> None:
    await tx.run(
        "DELETE FROM seasons WHERE guild_id = ? AND first_day = ?", season.guild_id, season.span.first
    )


async def save_progress(tx: Tx, season: Season) -> None:
    await tx.run(
        """UPDATE seasons SET state = ?, players = ?, voided_days = ?, channel_id = ?, message_id = ?
           WHERE guild_id = ? AND first_day = ?""",
        season.state,
        season.players,
        season.voided_days,
        season.channel_id,
        season.message_id,
        season.guild_id,
        season.span.first,
    )


async def unannounced(tx: Tx, ended_by: date) -> list[Season]:
    """Every server's seasons that end by that day and have no daily left to reveal, oldest first."""
    return await _where(
        tx,
        """s.state <> 'announced' AND s.last_day <= ? AND NOT EXISTS (
               SELECT 1 FROM dailies d
               WHERE d.guild_id = s.guild_id AND d.state <> 'revealed' AND d.day <= s.last_day
           ) ORDER BY s.last_day""",
        ended_by,
    )


async def reopen(tx: Tx, rewound: tuple[int, date]) -> None:
    """The seasons that a wrong clock closed before their last day."""
    early = "guild_id = ? AND last_day > ? AND state <> 'open'"
    await tx.run(
        f"""DELETE FROM team_days WHERE posting_id IN (SELECT d.posting_id FROM dailies d
            JOIN (SELECT * FROM seasons WHERE {early}) s
            ON s.guild_id = d.guild_id AND d.day BETWEEN s.first_day AND s.last_day)""",
        *rewound,
    )
    for table in ("placings", "podium_steps", "team_results"):
        closed = f"SELECT guild_id, first_day FROM seasons WHERE {early}"
        await tx.run(f"DELETE FROM {table} WHERE (guild_id, first_day) IN ({closed})", *rewound)
    await tx.run(
        f"""UPDATE seasons SET state = 'open', players = 0, voided_days = 0,
            channel_id = NULL, message_id = NULL WHERE {early}""",
        *rewound,
    )
