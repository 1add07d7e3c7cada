"""Running totals of the daily challenge, by period, and the leaderboards read from them."""

from datetime import date

from core.store.database import Row, Tx
from core.study.boards import PAGE_SIZE, Board, Period, Standing, page_count
from core.study.postings import Attempt

_LISTED = """scores s JOIN memberships ms ON ms.guild_id = s.guild_id AND ms.member_id = s.member_id
             JOIN members m ON m.id = s.member_id
             WHERE s.guild_id = ? AND s.period = ? AND m.hidden = 0 AND ms.departed = 0"""


async def add(tx: Tx, guild_id: int, day: date, attempt: Attempt) -> None:
    await tx.run_many(
        """INSERT INTO scores (guild_id, period, member_id, points, answers, right_answers)
           VALUES (?, ?, ?, ?, 1, ?)
           ON CONFLICT (guild_id, period, member_id) DO UPDATE SET
               points = scores.points + excluded.points, answers = scores.answers + 1,
               right_answers = scores.right_answers + excluded.right_answers""",
        [
            (guild_id, period.key(day), attempt.member_id, attempt.points, attempt.grade.is_right)
            for period in Period
        ],
    )


def _standing(row: Row) -> Standing:
    return Standing(row["place"], row["member_id"], row["name"], row["points"], row["answers"])


async def board(tx: Tx, guild_id: int, period: Period, day: date, page: int, member_id: int) -> Board:
    size: int = await tx.value(f"SELECT COUNT(*) FROM {_LISTED}", guild_id, period.key(day))
    page = max(0, min(page, page_count(size) - 1))
    rows = await tx.all(
        f"""SELECT * FROM (
                SELECT s.member_id, ms.name, s.points, s.answers,
                       RANK() OVER (ORDER BY s.points DESC) AS place,
                       ROW_NUMBER() OVER (ORDER BY s.points DESC, s.answers, s.member_id) - 1 AS line
                FROM {_LISTED}
            ) AS ranked WHERE line / {PAGE_SIZE} = ? OR member_id = ? ORDER BY line""",
        guild_id,
        period.key(day),
        page,
        member_id,
    )
    standings = tuple(_standing(row) for row in rows if row["line"] // PAGE_SIZE == page)
    own = next((_standing(row) for row in rows if row["member_id"] == member_id), None)
    return Board(period, page, size, standings, own)
