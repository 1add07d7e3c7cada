"""A server's totals from its attempts alone, sharing no SQL with the running totals in `scores`."""

from collections import defaultdict
from datetime import date

from core.db.database import Tx
from core.features.daily.rules.calendar import calendar_spans
from core.features.standings.store import seasons

Total = tuple[str, int, int, int, int]
"""Period, member, points, answers and right answers."""

_INSIDERS = """SELECT p.id, i.member_id FROM postings p JOIN queued_spots q ON q.scenario_id = p.scenario_id
               JOIN spot_insiders i ON i.queued_spot_id = q.id"""
_ANSWERS = """SELECT a.member_id, a.points, a.grade, t.role_id FROM attempts a
              LEFT JOIN team_answers t ON t.posting_id = a.posting_id AND t.member_id = a.member_id
              WHERE a.posting_id = ?"""


async def recount(tx: Tx, guild_id: int) -> list[Total]:
    insiders = {(row[0], row[1]) for row in await tx.all(_INSIDERS)}
    totals: dict[tuple[str, int], tuple[int, int, int]] = defaultdict(lambda: (0, 0, 0))
    for daily in await tx.all("SELECT * FROM dailies WHERE guild_id = ? AND voided = 0", guild_id):
        day, posting_id = date.fromisoformat(daily["day"]), daily["posting_id"]
        season = (await seasons.on(tx, guild_id, day)).span
        periods = [span.key for span in calendar_spans(day) | {season}]
        for row in await tx.all(_ANSWERS, posting_id):
            member, role = row["member_id"], row["role_id"]
            if (posting_id, member) in insiders:
                continue
            is_right = row["grade"] in ("best", "good")
            for period in periods if role is None else (*periods, season.team_key(role)):
                points, answers, right = totals[period, member]
                totals[period, member] = points + row["points"], answers + 1, right + is_right
    return sorted((*key, *total) for key, total in totals.items())


async def check_totals(tx: Tx, guild_id: int) -> None:
    sql = "SELECT period, member_id, points, answers, right_answers FROM scores WHERE guild_id = ?"
    running = sorted((row[0], row[1], row[2], row[3], row[4]) for row in await tx.all(sql, guild_id))
    assert running
    assert running == await recount(tx, guild_id)


async def store_totals(tx: Tx, guild_id: int) -> None:
    """For attempts that were written or changed by hand."""
    await tx.run("DELETE FROM scores WHERE guild_id = ?", guild_id)
    await tx.run_many(
        """INSERT INTO scores (guild_id, period, member_id, points, answers, right_answers)
           VALUES (?, ?, ?, ?, ?, ?)""",
        [(guild_id, *total) for total in await recount(tx, guild_id)],
    )
