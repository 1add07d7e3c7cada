"""How a server did on its dailies, counted from the attempts."""

from collections import Counter
from datetime import date, datetime

from core.answers.store.listing import LISTED
from core.db.database import Tx
from core.drills.scenario import Grade
from core.features.daily.rules.challenge import Daily, DayResult
from core.features.daily.store.queued_spots import NOT_AN_INSIDER

_RIGHT_GRADES = ", ".join(f"'{grade}'" for grade in Grade if grade.is_right)
IS_RIGHT = f"CASE WHEN a.grade IN ({_RIGHT_GRADES}) THEN 1 ELSE 0 END"
"""1 or 0, for a query on `attempts a`."""
# An insider's attempt has no points, which spares nearly every row the look-up.
ANSWERS = f"""dailies d JOIN postings p ON p.id = d.posting_id
              JOIN attempts a ON a.posting_id = d.posting_id AND (a.points > 0 OR {NOT_AN_INSIDER})"""
"""The answers to dailies, less those of admins who knew them beforehand."""
SCORED = "d.guild_id = ? AND d.day BETWEEN ? AND ? AND d.voided = 0"
"""A server's dailies that count, from one day to another."""
_NAMED = f"LEFT JOIN {LISTED} n ON n.guild_id = d.guild_id AND n.member_id = a.member_id"
_ANSWERED = "EXISTS (SELECT 1 FROM attempts a WHERE a.posting_id = d.posting_id)"


async def server_streak(tx: Tx, guild_id: int, until: date, now: datetime) -> int:
    """The dailies in a row, up to that day, that anyone answered. An open or excused one breaks nothing."""
    broken_on = await tx.value(
        f"""SELECT d.day FROM dailies d JOIN postings p ON p.id = d.posting_id
            WHERE d.guild_id = ? AND d.day <= ? AND d.state <> 'claimed' AND d.excused = 0
            AND p.closes_at <= ? AND NOT {_ANSWERED} ORDER BY d.day DESC LIMIT 1""",
        *(guild_id, until, now),
    )
    days: int = await tx.value(
        f"SELECT COUNT(*) FROM dailies d WHERE d.guild_id = ? AND d.day > ? AND d.day <= ? AND {_ANSWERED}",
        *(guild_id, broken_on or date.min, until),
    )
    return days


async def of_day(tx: Tx, daily: Daily, now: datetime) -> DayResult:
    rows = await tx.all(
        f"SELECT a.choice, a.grade, n.name FROM {ANSWERS} {_NAMED} WHERE d.posting_id = ?",
        daily.posting.id,
    )
    votes = Counter(row[0] for row in rows)
    top = [row[2] for row in rows if row[1] == Grade.BEST]
    return DayResult(
        votes=tuple(votes[choice] for choice in range(len(daily.posting.scenario.options))),
        top_players=len(top),
        top_names=tuple(filter(None, top)),
        server_streak=await server_streak(tx, daily.guild_id, daily.day, now),
    )


async def grades_before(
    tx: Tx, daily: Daily, member_id: int, now: datetime, limit: int
) -> list[Grade | None]:
    """The member's grades on the last closed dailies that count, oldest first. None where they have none."""
    rows = await tx.all(
        f"""SELECT (SELECT a.grade FROM attempts a
                    WHERE a.posting_id = p.id AND a.member_id = ? AND {NOT_AN_INSIDER})
            FROM dailies d JOIN postings p ON p.id = d.posting_id
            WHERE d.guild_id = ? AND d.day < ? AND d.state <> 'claimed' AND d.voided = 0 AND p.closes_at <= ?
            ORDER BY d.day DESC LIMIT ?""",
        *(member_id, daily.guild_id, daily.day, now, limit),
    )
    return [Grade(row[0]) if row[0] else None for row in reversed(rows)]
