"""The drills that a member was dealt, and how much they answered each day."""

from collections import Counter
from datetime import date, datetime, tzinfo

from core.answers.store import scenarios
from core.db.database import Row, Tx, moment
from core.drills.scenario import Level
from core.drills.tracks import Track
from core.features.coach.rules.runs import AnsweredDrill, Mode

_ANSWERED = """SELECT d.*, s.body, a.choice, a.answered_at FROM drills d
               JOIN attempts a ON a.posting_id = d.posting_id AND a.member_id = d.member_id
               JOIN postings p ON p.id = d.posting_id JOIN scenarios s ON s.id = p.scenario_id
               WHERE d.member_id = ? AND d.turn IS NOT NULL"""


def _mode(row: Row) -> Mode:
    return Mode(row["topic"] or None, Level(row["level"]) if row["level"] else None, Track(row["track"]))


def _answered(row: Row) -> AnsweredDrill:
    return AnsweredDrill(
        mode=_mode(row),
        is_repeat=bool(row["is_review"]),
        place=row["place"],
        scenario=scenarios.from_body(row["body"]),
        choice=row["choice"],
        gain=row["gain"],
        answered_at=moment(row["answered_at"]),
    )


async def add(tx: Tx, posting_id: int, member_id: int, mode: Mode, is_repeat: bool) -> None:
    await tx.run(
        """INSERT INTO drills (posting_id, member_id, topic, level, track, is_review)
           VALUES (?, ?, ?, ?, ?, ?)""",
        posting_id,
        member_id,
        mode.topic or "",
        mode.level or "",
        mode.track,
        is_repeat,
    )


async def mode_of(tx: Tx, posting_id: int) -> Mode | None:
    """None for a spot that was reopened or shared, not dealt."""
    row = await tx.one("SELECT topic, level, track FROM drills WHERE posting_id = ?", posting_id)
    return None if row is None else _mode(row)


async def last_answered(tx: Tx, member_id: int) -> AnsweredDrill | None:
    row = await tx.one(f"{_ANSWERED} ORDER BY d.turn DESC LIMIT 1", member_id)
    return None if row is None else _answered(row)


async def mark_answered(tx: Tx, posting_id: int, member_id: int, place: int, gain: float) -> None:
    await tx.run(
        """UPDATE drills SET place = ?, gain = ?,
               turn = (SELECT COALESCE(MAX(turn), 0) + 1 FROM drills WHERE member_id = ?)
           WHERE posting_id = ?""",
        place,
        gain,
        member_id,
        posting_id,
    )


async def run_up_to(tx: Tx, posting_id: int, member_id: int) -> list[AnsweredDrill]:
    """The run that the drill was answered in, from its start to that drill. Empty if it was in none."""
    end = await tx.one("SELECT turn, place FROM drills WHERE posting_id = ? AND turn IS NOT NULL", posting_id)
    if end is None:
        return []
    sql = f"{_ANSWERED} AND d.turn > ? AND d.turn <= ? ORDER BY d.turn"
    return [_answered(row) for row in await tx.all(sql, member_id, end["turn"] - end["place"], end["turn"])]


async def was_shared_since(tx: Tx, scenario_id: str, guild_id: int, since: datetime) -> bool:
    sql = (
        "SELECT 1 FROM postings WHERE scenario_id = ? AND kind = 'shared' AND guild_id = ? AND created_at > ?"
    )
    return await tx.value(sql, scenario_id, guild_id, since) is not None


# Every time zone's midnight falls on a quarter of an hour.
_QUARTER_HOUR = 15 * 60 * 1000


async def answers_by_day(tx: Tx, member_id: int, zone: tzinfo) -> Counter[date]:
    days: Counter[date] = Counter()
    for row in await tx.all(
        f"SELECT answered_at / {_QUARTER_HOUR}, COUNT(*) FROM attempts WHERE member_id = ? GROUP BY 1",
        member_id,
    ):
        days[moment(row[0] * _QUARTER_HOUR).astimezone(zone).date()] += row[1]
    return days
