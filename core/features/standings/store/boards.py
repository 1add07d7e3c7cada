"""Leaderboards. Each is a query for `member_id, score, answers`, which one piece of code ranks and pages."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime

from core.answers.store import attempts, listing
from core.answers.store.listing import UNLISTED
from core.answers.store.postings import SEALS_RESULTS
from core.db.database import Row, Tx, Value
from core.features.coach.rules.ratings import OVERALL
from core.features.daily.rules.calendar import Span
from core.features.daily.rules.challenge import Daily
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
    Turnout,
    nearest_page,
)

_NAMED_IN_TURNOUT = 3
_ORDER = "ORDER BY score DESC, answers DESC, member_id"
_CLOSED = "dailies d JOIN postings p ON p.id = d.posting_id WHERE d.guild_id = ? AND p.closes_at <= ?"
_SERVERS_SHARING_A_MEMBER = """SELECT theirs.guild_id FROM memberships ours
    JOIN memberships theirs ON theirs.member_id = ours.member_id WHERE ours.guild_id = ?"""
_THEIR_ANSWER = f"""CROSS JOIN (SELECT id, scenario_id FROM postings WHERE id = ?) p
    LEFT JOIN attempts a ON a.posting_id = p.id AND a.member_id = t.member_id
        AND (a.points > 0 OR {NOT_AN_INSIDER})"""
"""Joins totals `t` to the scored answer `a`, if any, that each member gave to one posting."""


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
    # These two show no points or grades, so they are spared the cost of leaving out the open daily.
    is_blind = board.measure in (Measure.STREAK, Measure.RATING)
    entries = await _entries(tx, board, _running_totals(board) if is_blind else _totals(board))
    moved_by = await _last_move(tx, board)
    parts = await _ranked(tx, _with_earlier_scores(entries, moved_by), max(0, number), member_id)
    tally, earlier_tally = ({row[2]: row[3] for row in parts[name]} for name in ("tally", "earlier"))
    place_of, earlier_place_of, size = _placing(tally), _placing(earlier_tally), sum(tally.values())
    if (nearest := nearest_page(number, size)) != number:
        return await page(tx, board, nearest, member_id)
    rows = {row["member_id"]: row for row in (*parts["page"], *parts["own"])}
    names = await listing.names(tx, board.guild_id, rows)
    standings = {
        member: Standing(
            place_of(row["score"]),
            member,
            names[member],
            row["score"],
            row["answers"],
            None if row["earlier"] is None else earlier_place_of(row["earlier"]),
        )
        for member, row in rows.items()
    }
    on_page = tuple(standings[row["member_id"]] for row in parts["page"])
    return Page(number, size, on_page, standings.get(member_id), shows_movement=moved_by is not None)


async def turnout(tx: Tx, daily: Daily, member_id: int) -> Turnout:
    played = f"FROM attempts WHERE posting_id = ? AND member_id NOT IN {UNLISTED}"
    key = daily.posting.id, daily.guild_id
    some = await tx.all(f"SELECT member_id {played} ORDER BY member_id LIMIT {_NAMED_IN_TURNOUT}", *key)
    names = await listing.names(tx, daily.guild_id, (row[0] for row in some))
    own = await attempts.get(tx, daily.posting.id, member_id)
    return Turnout(
        daily,
        await tx.value(f"SELECT COUNT(*) {played}", *key),
        {row[0]: names[row[0]] for row in some},
        own.points if own else None,
    )


async def answers_of(tx: Tx, board: Board, member_id: int) -> int:
    totals = _totals(board)
    sql = f"SELECT answers FROM ({totals.sql}) t WHERE member_id = ?"
    return await tx.value(sql, *totals.values, member_id) or 0


async def whole(tx: Tx, board: Board) -> list[ExportRow]:
    entries = await _entries(tx, board, _totals(board))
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


async def _ranked(tx: Tx, entries: _Query, number: int, member_id: int) -> dict[str, list[Row]]:
    """The page's rows, the member's own, and how many have and had each score: one read of the entries."""
    skipped = number * PAGE_SIZE
    # Only those with the page's scores are sorted: a late page need not sort everyone ahead of it.
    rows = await tx.all(
        f"""WITH e AS MATERIALIZED ({entries.sql}),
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
            UNION ALL SELECT 'tally', 0, score, members, 0 FROM tally
            UNION ALL SELECT 'earlier', 0, earlier, COUNT(*), 0 FROM e
                WHERE earlier IS NOT NULL GROUP BY earlier
            {_ORDER}""",
        *entries.values,
        *(skipped, skipped, skipped + PAGE_SIZE, member_id),
    )
    return {part: [row for row in rows if row[0] == part] for part in ("page", "own", "tally", "earlier")}


def _placing(members_by_score: dict[int, int]) -> Callable[[int], int]:
    place_of, ahead = {}, 0
    for score in sorted(members_by_score, reverse=True):
        place_of[score] = ahead + 1
        ahead += members_by_score[score]
    return place_of.__getitem__


def _totals(board: Board) -> _Query:
    """The running totals less the open dailies. Whoever has answered only those has zeros."""
    totals = _running_totals(board)
    for daily in board.withheld:
        totals = _Query(
            f"""SELECT t.member_id, t.points - COALESCE(a.points, 0) AS points,
                       t.answers - CASE WHEN a.points IS NULL THEN 0 ELSE 1 END AS answers,
                       t.right_answers - {IS_RIGHT} AS right_answers
                FROM ({totals.sql}) t {_THEIR_ANSWER}""",
            (*totals.values, daily.posting.id),
        )
    return totals


def _running_totals(board: Board) -> _Query:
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


async def _entries(tx: Tx, board: Board, totals: _Query) -> _Query:
    match board.measure:
        case Measure.POINTS:
            sql = f"SELECT t.*, t.points AS score FROM ({totals.sql}) t WHERE t.answers > 0"
            return _Query(sql, totals.values)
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
    """Uses the rating from before a member's first answer that is still open, in this server or another.

    Most members have one to this server's daily, so `here` finds that directly. `held` finds an earlier one.
    The CASE keeps the planner from listing the members' servers when no other daily is open.
    """

    def before(column: str) -> str:
        current = f"SELECT {column} FROM ratings WHERE member_id = t.member_id AND topic = '{OVERALL}'"
        return f"COALESCE(held.overall_{column}, here.overall_{column}, ({current}))"

    excess = f"{before('deviation')} - {SETTLED_DEVIATION}"
    rating = f"{before('rating')} - 2 * CASE WHEN {excess} > 0 THEN {excess} ELSE 0 END"
    daily_here = board.open_dailies[0].posting.id if board.open_dailies else 0
    return _Query(
        f"""SELECT t.*, CAST(ROUND({rating}) AS INTEGER) AS score FROM ({totals.sql}) t
            LEFT JOIN rated_answers here ON here.posting_id = ? AND here.member_id = t.member_id
            LEFT JOIN (
                SELECT member_id, MIN(turn) AS turn FROM rated_answers WHERE posting_id IN (
                    SELECT p.id FROM postings p WHERE p.closes_at > ? AND {SEALS_RESULTS}
                    UNION ALL SELECT p.id FROM dailies d JOIN postings p ON p.id = d.posting_id
                    WHERE d.state <> 'revealed' AND d.posting_id <> ? AND p.closes_at > ?
                        AND CASE WHEN d.guild_id IN ({_SERVERS_SHARING_A_MEMBER}) THEN 1 END = 1
                ) GROUP BY member_id
            ) secret ON secret.member_id = t.member_id AND (here.turn IS NULL OR secret.turn < here.turn)
            LEFT JOIN rated_answers held ON held.member_id = secret.member_id AND held.turn = secret.turn
            WHERE {before("answers")} >= {ANSWERS_FOR_RATING}""",
        (*totals.values, daily_here, board.now, daily_here, board.now, board.guild_id),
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


async def _last_move(tx: Tx, board: Board) -> int | None:
    """The posting of the last closed daily that was answered, if the board shows movement and it has any."""
    if board.period is not Period.SEASON or board.measure is not Measure.POINTS:
        return None
    withheld = {daily.posting.id for daily in board.withheld}
    latest = await tx.all(
        f"""SELECT d.posting_id FROM dailies d WHERE {SCORED}
            AND EXISTS (SELECT 1 FROM attempts a WHERE a.posting_id = d.posting_id)
            ORDER BY d.day DESC LIMIT ?""",
        *(board.guild_id, board.span.first, board.span.last, 2 + len(withheld)),
    )
    closed: list[int] = [row[0] for row in latest if row[0] not in withheld]
    return closed[0] if len(closed) > 1 else None


def _with_earlier_scores(entries: _Query, posting_id: int | None) -> _Query:
    """Adds `earlier`: the points before that daily. It is null for a newcomer, and without a daily."""
    columns = "t.member_id, t.score, t.answers"
    if posting_id is None:
        sql = f"SELECT {columns}, CAST(NULL AS BIGINT) AS earlier FROM ({entries.sql}) t"
        return _Query(sql, entries.values)
    return _Query(
        f"""SELECT {columns},
                   CASE WHEN a.points IS NULL THEN t.score WHEN t.answers > 1 THEN t.score - a.points END
                       AS earlier
            FROM ({entries.sql}) t {_THEIR_ANSWER}""",
        (*entries.values, posting_id),
    )
