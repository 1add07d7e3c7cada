"""Leaderboards. Each is a query for `member_id, score, answers`, which one piece of code ranks and pages."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from core.answers.store import listing
from core.answers.store.listing import UNLISTED
from core.answers.store.postings import SEALS_RESULTS
from core.db.database import Row, Tx, Value, marks
from core.features.coach.rules.ratings import OVERALL
from core.features.daily.rules.calendar import Span
from core.features.daily.rules.streaks import MAX_FREEZES
from core.features.daily.store.queued_spots import NOT_AN_INSIDER
from core.features.daily.store.results import ANSWERS, IS_RIGHT, SCORED
from core.features.standings.rules.boards import (
    ANSWERS_FOR_RATING,
    PAGE_SIZE,
    SETTLED_DEVIATION,
    Board,
    ExportRow,
    Measure,
    Page,
    Period,
    Standing,
    nearest_page,
)

_ORDER = "ORDER BY score DESC, answers DESC, member_id"
_CLOSED = "dailies d JOIN postings p ON p.id = d.posting_id WHERE d.guild_id = ? AND p.closes_at <= ?"


@dataclass(frozen=True)
class _Query:
    sql: str
    values: tuple[Value, ...]


async def closed_dailies(tx: Tx, guild_id: int, span: Span, now: datetime) -> int:
    closed: int = await tx.value(
        f"SELECT COUNT(*) FROM {_CLOSED} AND d.day BETWEEN ? AND ? AND d.voided = 0 AND d.state <> 'claimed'",
        guild_id,
        now,
        span.first,
        span.last,
    )
    return closed


async def page(tx: Tx, board: Board, number: int, member_id: int) -> Page:
    entries = await _entries(tx, board)
    tally, shown, own = await _ranked(tx, entries, max(0, number), member_id)
    place_of, size = _placing(tally), sum(tally.values())
    if (nearest := nearest_page(number, size)) != number:
        return await page(tx, board, nearest, member_id)
    rows = {row["member_id"]: row for row in (*shown, *own)}
    names = await listing.names(tx, board.guild_id, rows)
    moving = board.period is Period.SEASON and board.measure is Measure.POINTS
    earlier = await _earlier_places(tx, board, list(rows)) if moving and rows else None
    standings = {
        member: Standing(
            place_of(row["score"]),
            member,
            names[member],
            row["score"],
            row["answers"],
            earlier.get(member) if earlier else None,
        )
        for member, row in rows.items()
    }
    on_page = tuple(standings[row["member_id"]] for row in shown)
    return Page(number, size, on_page, standings.get(member_id), shows_movement=earlier is not None)


async def answers_of(tx: Tx, board: Board, member_id: int) -> int:
    totals = _totals(board)
    sql = f"SELECT answers FROM ({totals.sql}) t WHERE member_id = ?"
    return await tx.value(sql, *totals.values, member_id) or 0


async def whole(tx: Tx, board: Board) -> list[ExportRow]:
    entries = await _entries(tx, board)
    rows = await tx.all(
        f"""SELECT e.*, ms.name FROM ({entries.sql}) e
            JOIN memberships ms ON ms.guild_id = ? AND ms.member_id = e.member_id
            ORDER BY e.score DESC, e.answers DESC, e.member_id""",
        *entries.values,
        board.guild_id,
    )
    place_of = _placing(Counter(row["score"] for row in rows))
    return [
        ExportRow(
            Standing(place_of(row["score"]), row["member_id"], row["name"], row["score"], row["answers"]),
            row["points"],
            row["right_answers"],
        )
        for row in rows
    ]


async def _ranked(
    tx: Tx, entries: _Query, number: int, member_id: int
) -> tuple[dict[int, int], list[Row], list[Row]]:
    """How many have each score, the page's rows and the member's own: one query, to read the entries once."""
    skipped = number * PAGE_SIZE
    # Only those with the page's scores are sorted: a late page need not sort everyone ahead of it.
    rows = await tx.all(
        f"""WITH e AS MATERIALIZED (SELECT member_id, score, answers FROM ({entries.sql}) entries),
            tally AS MATERIALIZED (
                SELECT score, COUNT(*) AS members, SUM(COUNT(*)) OVER (ORDER BY score DESC) AS reach
                FROM e GROUP BY score
            ), band AS MATERIALIZED (
                SELECT MIN(score) AS low, MAX(score) AS high, ? - MIN(reach - members) AS skipped
                FROM tally WHERE reach > ? AND reach - members < ?
            )
            SELECT 'page' AS part, p.* FROM (
                SELECT * FROM e WHERE score BETWEEN (SELECT low FROM band) AND (SELECT high FROM band)
                {_ORDER} LIMIT {PAGE_SIZE} OFFSET (SELECT COALESCE(skipped, 0) FROM band)
            ) p
            UNION ALL SELECT 'own', e.* FROM e WHERE member_id = ?
            UNION ALL SELECT 'tally', 0, score, members FROM tally
            {_ORDER}""",
        *entries.values,
        *(skipped, skipped, skipped + PAGE_SIZE, member_id),
    )
    tally, shown, own = ([row for row in rows if row[0] == part] for part in ("tally", "page", "own"))
    return {row["score"]: row["answers"] for row in tally}, shown, own


def _placing(members_by_score: dict[int, int]) -> Callable[[int], int]:
    place_of, ahead = {}, 0
    for score in sorted(members_by_score, reverse=True):
        place_of[score] = ahead + 1
        ahead += members_by_score[score]
    return place_of.__getitem__


def _totals(board: Board) -> _Query:
    """The `points, answers, right_answers` of everyone listed who answered a daily in the period."""
    if board.period is Period.DAY:
        return _Query(
            f"""SELECT a.member_id, a.points, 1 AS answers, {IS_RIGHT} AS right_answers FROM {ANSWERS}
                WHERE a.member_id NOT IN {UNLISTED} AND d.guild_id = ? AND d.day = ? AND d.voided = 0""",
            (board.guild_id, board.guild_id, board.span.first),
        )
    return _Query(
        f"""SELECT member_id, points, answers, right_answers FROM scores
            WHERE member_id NOT IN {UNLISTED} AND guild_id = ? AND period = ?""",
        (board.guild_id, board.guild_id, board.span.key),
    )


async def _entries(tx: Tx, board: Board) -> _Query:
    totals = _totals(board)
    match board.measure:
        case Measure.POINTS:
            return _Query(f"SELECT t.*, t.points AS score FROM ({totals.sql}) t", totals.values)
        case Measure.ACCURACY:
            # Whole-number division that rounds to the nearest tenth of a per cent.
            return _Query(
                f"""SELECT t.*, (2000 * t.right_answers + t.answers) / (2 * t.answers) AS score
                    FROM ({totals.sql}) t WHERE t.answers >= ?""",
                (*totals.values, board.least_answers),
            )
        case Measure.STREAK:
            cases = " ".join(f"WHEN {freezes} THEN ?" for freezes in range(MAX_FREEZES + 1))
            return _Query(
                f"""SELECT t.*, k.length AS score FROM ({totals.sql}) t
                    JOIN streaks k ON k.guild_id = ? AND k.member_id = t.member_id
                    WHERE k.last_day >= CASE k.freezes {cases} END""",
                (*totals.values, board.guild_id, *await _last_chances(tx, board)),
            )
        case Measure.RATING:
            return _rated(board, totals)


def _rated(board: Board, totals: _Query) -> _Query:
    """While a quiz or duel in any server keeps an answer secret, the rating from before it is used."""
    excess = f"COALESCE(held.overall_deviation, r.deviation) - {SETTLED_DEVIATION}"
    rating = f"COALESCE(held.overall_rating, r.rating) - 2 * CASE WHEN {excess} > 0 THEN {excess} ELSE 0 END"
    return _Query(
        f"""SELECT t.*, CAST(ROUND({rating}) AS INTEGER) AS score FROM ({totals.sql}) t
            JOIN ratings r ON r.member_id = t.member_id AND r.topic = '{OVERALL}'
            LEFT JOIN (
                SELECT member_id, MIN(turn) AS turn FROM rated_answers WHERE posting_id IN (
                    SELECT p.id FROM postings p WHERE p.closes_at > ? AND {SEALS_RESULTS}
                ) GROUP BY member_id
            ) secret ON secret.member_id = t.member_id
            LEFT JOIN rated_answers held ON held.member_id = secret.member_id AND held.turn = secret.turn
            WHERE COALESCE(held.overall_answers, r.answers) >= {ANSWERS_FOR_RATING}""",
        (*totals.values, board.now),
    )


async def _last_chances(tx: Tx, board: Board) -> list[date]:
    """By freezes held, the earliest day on which a streak can have been played last and still be alive."""
    rows = await tx.all(
        f"SELECT d.day FROM {_CLOSED} AND d.state <> 'claimed' AND d.excused = 0 ORDER BY d.day DESC LIMIT ?",
        board.guild_id,
        board.now,
        MAX_FREEZES + 1,
    )
    days = [date.fromisoformat(row[0]) for row in rows]
    return days + [date.min] * (MAX_FREEZES + 1 - len(days))


async def _earlier_places(tx: Tx, board: Board, member_ids: Sequence[int]) -> dict[int, int] | None:
    """The members' places by points before the last daily that was answered. None if that was the first."""
    latest = await tx.all(
        f"""SELECT d.posting_id FROM dailies d WHERE {SCORED}
            AND EXISTS (SELECT 1 FROM attempts a WHERE a.posting_id = d.posting_id)
            ORDER BY d.day DESC LIMIT 2""",
        board.guild_id,
        board.span.first,
        board.span.last,
    )
    if len(latest) < 2:
        return None
    totals = _totals(board)
    earlier = f"""(SELECT t.member_id, t.points - COALESCE(a.points, 0) AS score FROM ({totals.sql}) t
                   JOIN postings p ON p.id = ? LEFT JOIN attempts a ON a.posting_id = p.id
                       AND a.member_id = t.member_id AND (a.points > 0 OR {NOT_AN_INSIDER})
                   WHERE t.answers > 1 OR a.points IS NULL) e"""
    values = (*totals.values, latest[0][0])
    tally = await tx.all(f"SELECT score, COUNT(*) FROM {earlier} GROUP BY score", *values)
    place_of = _placing({row[0]: row[1] for row in tally})
    rows = await tx.all(
        f"SELECT * FROM {earlier} WHERE member_id IN ({marks(member_ids)})", *values, *member_ids
    )
    return {row[0]: place_of(row[1]) for row in rows}
