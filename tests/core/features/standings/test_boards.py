from datetime import UTC, datetime
from random import Random

import pytest

from core.answers.store import members
from core.features.daily.rules.calendar import ALL_TIME
from core.features.standings.rules.boards import PAGE_SIZE, Board, Measure, Period, page_count
from core.features.standings.store import boards
from core.runtime.actor import Actor

GUILD = 1
BOARD = Board(GUILD, Period.ALL_TIME, Measure.POINTS, ALL_TIME, "", 1, datetime(2026, 5, 31, tzinfo=UTC))


async def fill(tx, totals):
    for member, points, answers in totals:
        await members.remember(tx, Actor(member, "A", GUILD))
        await tx.run(
            "INSERT INTO scores VALUES (?, ?, ?, ?, ?, 0)", GUILD, ALL_TIME.key, member, points, answers
        )


@pytest.mark.parametrize(("size", "distinct_scores"), [(0, 1), (35, 1), (40, 3), (57, 12), (61, 1000)])
async def test_every_page_matches_a_plain_sort_wherever_ties_fall(db, size, distinct_scores):
    rng = Random(size)
    totals = [(member, rng.randrange(distinct_scores), rng.randint(1, 3)) for member in range(1, size + 1)]
    await db.write(fill, totals)
    expected = [
        (1 + sum(other[1] > points for other in totals), member)
        for member, points, _ in sorted(totals, key=lambda total: (-total[1], -total[2], total[0]))
    ]
    last = page_count(size) - 1
    for asked in (-1, *range(last + 2), 10**12):
        page = await db.read(boards.page, BOARD, asked, 1)
        first = min(max(asked, 0), last) * PAGE_SIZE
        assert [(row.place, row.member_id) for row in page.standings] == expected[first : first + PAGE_SIZE]
