"""The weeks that are owed a recap."""

from datetime import date, datetime

from core.db.database import Tx
from core.features.daily.rules.calendar import Span
from core.features.daily.store.results import ANSWERS, IS_RIGHT, SCORED
from core.features.recap.rules import Accuracy, SpotAccuracy


async def plan(tx: Tx, guild_id: int, week: Span, due_at: datetime) -> None:
    await tx.run(
        """INSERT INTO recaps (guild_id, last_day, due_at) VALUES (?, ?, ?)
           ON CONFLICT (guild_id, last_day) DO UPDATE SET due_at = excluded.due_at""",
        *(guild_id, week.last, due_at),
    )


async def due(tx: Tx, now: datetime) -> list[tuple[int, Span]]:
    """Each server's weeks that are over and have no daily left to reveal."""
    rows = await tx.all(
        """SELECT r.guild_id, r.last_day FROM recaps r WHERE r.settled = 0 AND r.due_at <= ? AND NOT EXISTS (
               SELECT 1 FROM dailies d
               WHERE d.guild_id = r.guild_id AND d.state <> 'revealed' AND d.day <= r.last_day)""",
        now,
    )
    return [(row[0], Span.week_of(date.fromisoformat(row[1]))) for row in rows]


async def settle(tx: Tx, guild_id: int, week: Span) -> None:
    await tx.run("UPDATE recaps SET settled = 1 WHERE guild_id = ? AND last_day = ?", guild_id, week.last)


async def by_spot(tx: Tx, guild_id: int, span: Span) -> list[SpotAccuracy]:
    """Oldest first, without voided or unanswered dailies."""
    rows = await tx.all(
        f"""SELECT d.day, d.number, s.topic, SUM({IS_RIGHT}), COUNT(*)
            FROM {ANSWERS} JOIN scenarios s ON s.id = p.scenario_id
            WHERE {SCORED} GROUP BY d.day, d.number, s.topic ORDER BY d.day""",
        *(guild_id, span.first, span.last),
    )
    return [
        SpotAccuracy(date.fromisoformat(row[0]), row[1], row[2], Accuracy(row[3], row[4])) for row in rows
    ]


async def by_member(tx: Tx, guild_id: int, span: Span) -> dict[int, Accuracy]:
    rows = await tx.all(
        f"""SELECT a.member_id, SUM({IS_RIGHT}), COUNT(*) FROM {ANSWERS}
            WHERE {SCORED} GROUP BY a.member_id""",
        *(guild_id, span.first, span.last),
    )
    return {row[0]: Accuracy(row[1], row[2]) for row in rows}


async def owe_again(tx: Tx, rewound: tuple[int, date]) -> None:
    """The weeks that a wrong clock settled before they were over."""
    await tx.run("UPDATE recaps SET settled = 0 WHERE guild_id = ? AND last_day >= ?", *rewound)
