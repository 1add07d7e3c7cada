"""The days on which a member answered anything."""

from collections import Counter
from datetime import date, tzinfo

from core.db.database import Tx, moment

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
