"""The final places of closed seasons."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby

from core.answers.store.listing import LISTED, UNLISTED
from core.db.database import Tx
from core.features.standings.rules.seasons import (
    PODIUM_PLACES,
    Season,
    SeasonState,
    Step,
    places,
    places_after_recount,
)
from core.features.standings.store import seasons, teams

NAMES_A_STEP = 4
_FIELD = f"""SELECT member_id, points FROM scores
             WHERE guild_id = ? AND period = ? AND points > 0 AND member_id NOT IN {UNLISTED}"""
_OF_SEASON = "guild_id = ? AND first_day = ?"


async def leaders(tx: Tx, season: Season, limit: int) -> list[int]:
    """Who would be on the podium if the season closed now."""
    rows = await tx.all(
        f"{_FIELD} ORDER BY points DESC, member_id LIMIT ?",
        season.guild_id,
        season.span.key,
        season.guild_id,
        limit,
    )
    return [
        row[0]
        for row, place in zip(rows, places([row[1] for row in rows]), strict=True)
        if place <= PODIUM_PLACES
    ]


async def close(tx: Tx, season: Season) -> None:
    """Fixes the places of everyone who is on the season's board with any points."""
    rows = await tx.all(_FIELD, season.guild_id, season.span.key, season.guild_id)
    points = {row[0]: row[1] for row in rows}
    await _put(tx, season, dict(zip(points, places(list(points.values())), strict=True)), points, Counter())
    await teams.save_results(tx, season)
    voided_days = await _voided_days(tx, season)
    await seasons.save_progress(
        tx, replace(season, state=SeasonState.CLOSED, players=len(points), voided_days=voided_days)
    )


async def correct(tx: Tx, season: Season) -> None:
    """Ranks a closed season's field again, after one of its days has been voided."""
    voided_days = await _voided_days(tx, season)
    rows = await tx.all(
        """SELECT p.member_id, p.place, s.points FROM placings p
           LEFT JOIN scores s ON s.guild_id = p.guild_id AND s.period = ? AND s.member_id = p.member_id
           WHERE p.guild_id = ? AND p.first_day = ?""",
        season.span.key,
        season.guild_id,
        season.span.first,
    )
    points = {row[0]: row[2] for row in rows if row[2]}
    erased = await _step_sizes(tx, season) - Counter(row[1] for row in rows)
    await _put(tx, season, places_after_recount((row[1] for row in rows), points), points, erased)
    players = season.players - (len(rows) - len(points))
    await seasons.save_progress(
        tx, replace(season, state=SeasonState.CLOSED, players=players, voided_days=voided_days)
    )


async def podium(tx: Tx, season: Season) -> list[Step]:
    """Whoever has since hidden, left or been erased keeps their place, without a name."""
    rows = await tx.all(
        f"""SELECT p.place, p.points, n.name FROM placings p
            LEFT JOIN {LISTED} n ON n.guild_id = p.guild_id AND n.member_id = p.member_id
            WHERE p.guild_id = ? AND p.first_day = ? AND p.place <= {PODIUM_PLACES}
            ORDER BY p.place, p.member_id""",
        season.guild_id,
        season.span.first,
    )
    at = {place: list(group) for place, group in groupby(rows, lambda row: row["place"])}
    sizes, steps = await _step_sizes(tx, season), []
    for place in range(1, 1 + min(PODIUM_PLACES, season.players)):
        sharing = at.get(place, [])
        names = tuple(row["name"] for row in sharing if row["name"] is not None)
        # An erasure from before the sizes were kept left only a gap, but someone certainly came first.
        if size := max(sizes[place], len(sharing), int(place == 1)):
            points = sharing[0]["points"] if names else None
            steps.append(Step(place, names[:NAMES_A_STEP], size, points))
    return steps


async def place_of(tx: Tx, season: Season, member_id: int) -> int | None:
    sql = f"SELECT place FROM placings WHERE {_OF_SEASON} AND member_id = ?"
    place: int | None = await tx.value(sql, season.guild_id, season.span.first, member_id)
    return place


async def _step_sizes(tx: Tx, season: Season) -> Counter[int]:
    """How many finished in each podium place, erased members included."""
    sql = f"SELECT place, size FROM podium_steps WHERE {_OF_SEASON}"
    return Counter({row[0]: row[1] for row in await tx.all(sql, season.guild_id, season.span.first)})


async def _put(
    tx: Tx, season: Season, place_of: Mapping[int, int], points: Mapping[int, int], erased: Counter[int]
) -> None:
    key, sizes = (season.guild_id, season.span.first), erased + Counter(place_of.values())
    await tx.run(f"DELETE FROM podium_steps WHERE {_OF_SEASON}", *key)
    await tx.run_many(
        "INSERT INTO podium_steps (guild_id, first_day, place, size) VALUES (?, ?, ?, ?)",
        [(*key, place, size) for place, size in sizes.items() if place <= PODIUM_PLACES],
    )
    await tx.run(f"DELETE FROM placings WHERE {_OF_SEASON}", *key)
    await tx.run_many(
        "INSERT INTO placings (guild_id, first_day, member_id, place, points) VALUES (?, ?, ?, ?, ?)",
        [(*key, member_id, place, points[member_id]) for member_id, place in place_of.items()],
    )


async def _voided_days(tx: Tx, season: Season) -> int:
    sql = "SELECT COUNT(*) FROM dailies WHERE guild_id = ? AND day BETWEEN ? AND ? AND voided = 1"
    voided: int = await tx.value(sql, season.guild_id, season.span.first, season.span.last)
    return voided
