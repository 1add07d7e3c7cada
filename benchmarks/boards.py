"""Every kind of board, for a server with 10,000 members and a million attempts, on SQLite."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import cast

from benchmarks.timing import Result, median_seconds, within_limit
from bot.wiring import joined_events
from core.answers.rules import Posting
from core.answers.store import members, scenarios
from core.db.connect import connect
from core.db.database import Tx
from core.db.schema import migrate
from core.drills.from_seed import deal
from core.drills.scenario import Grade, Level
from core.features.daily.rules.calendar import DAY, Calendar
from core.features.daily.rules.challenge import Daily, DailyState
from core.features.daily.rules.streaks import Streak
from core.features.daily.store import dailies, streaks
from core.features.standings.rules.boards import Measure, Period, page_count
from core.features.standings.rules.seasons import Team
from core.features.standings.service.leaderboards import Leaderboards, SeasonStandings
from core.features.standings.store import placings, seasons, teams
from core.runtime.actor import Actor
from core.runtime.ports import Ports, Poster, Workers
from tests.support.recount import store_totals

MEMBERS = 10_000
DAYS = 100
TEAMS = 8
LIMIT = 0.05
GUILD = 1
LAST_DAY = date(2026, 5, 31)
"""A Sunday and the end of a month, so that every period is full."""
NOW = datetime(2026, 5, 31, 20, tzinfo=UTC)
IDS = range(10**18, 10**18 + MEMBERS)
HIDDEN, DEPARTED = IDS[1::100], IDS[2::50]
LISTED = set(IDS) - {*HIDDEN, *DEPARTED}
_RATE_THE_OPEN_DAILY = f"""
    INSERT INTO rated_answers
    SELECT member_id, 1, {DAYS}, 'pot-odds', '', 'beginner', 1, NULL, NULL, '', 0, 0,
           rating, deviation, volatility, answers, NULL, rating, deviation, volatility, answers, NULL
    FROM ratings WHERE topic = 'overall'"""


async def fill(tx: Tx) -> None:
    """Everyone answers every daily, which makes each board as long as it can be."""
    rng = Random(1)
    await members.remember_guild(tx, GUILD)
    await tx.run_many("INSERT INTO members (id, hidden) VALUES (?, ?)", [(m, m in HIDDEN) for m in IDS])
    await tx.run_many(
        "INSERT INTO memberships (guild_id, member_id, name, departed) VALUES (?, ?, ?, ?)",
        [(GUILD, m, f"Member {m % MEMBERS}", m in DEPARTED) for m in IDS],
    )
    await tx.run_many(
        "INSERT INTO ratings (member_id, topic, rating, deviation, answers) VALUES (?, ?, ?, ?, ?)",
        [
            (m, topic, rng.gauss(1500, 200), rng.uniform(60, 140), DAYS)
            for m in IDS
            for topic in ("overall", "icm", "outs", "pot-odds")
        ],
    )
    for role in range(TEAMS):
        await teams.put(tx, GUILD, Team(role, f"Team {role}"))
    scenario = await scenarios.add(tx, deal("pot-odds", Level.BEGINNER, 1))
    for number in range(1, DAYS + 1):
        day = LAST_DAY - (DAYS - number) * DAY
        opened = Calendar().due(day)
        posting = Posting(number, "daily", scenario, opened, GUILD, closes_at=opened + DAY)
        state = DailyState.POSTED if day == LAST_DAY else DailyState.REVEALED
        await dailies.add(tx, Daily(GUILD, day, number, posting, state))
        await seasons.begin(tx, GUILD, day)
        await tx.run_many(
            """INSERT INTO attempts (posting_id, member_id, choice, grade, points, answered_at)
               VALUES (?, ?, 0, ?, ?, ?)""",
            [
                (number, m, grade.value, grade.points, number)
                for m, grade in zip(
                    rng.sample(IDS, MEMBERS), rng.choices(list(Grade), k=MEMBERS), strict=True
                )
            ],
        )
    await tx.run(
        f"""INSERT INTO team_answers (posting_id, member_id, role_id)
            SELECT posting_id, member_id, member_id % {TEAMS} FROM attempts WHERE posting_id > {DAYS - 31}"""
    )
    await tx.run(_RATE_THE_OPEN_DAILY)
    unbroken = Streak(DAYS, DAYS, 2, DAYS, LAST_DAY)
    await streaks.put(tx, {(GUILD, member): unbroken for member in rng.sample(IDS, MEMBERS)})
    await store_totals(tx, GUILD)
    for season in (await seasons.of_guild(tx, GUILD))[:-1]:
        await placings.close(tx, season)


def measure(path: Path) -> list[Result]:
    """From the request to the finished message. A board's time is that of its slower page: first or last."""
    with asyncio.Runner() as runner:
        db = runner.run(connect(str(path)))
        try:
            runner.run(migrate(db))
            if not runner.run(db.read(dailies.latest, GUILD)):
                runner.run(db.write(fill))
            # A board needs neither workers nor Discord.
            ports = Ports(db, lambda: NOW, cast(Workers, None), cast(Poster, None), Random(), joined_events())
            viewer = Actor(IDS[MEMBERS // 2], "Viewer", GUILD)
            boards, season = Leaderboards(ports), SeasonStandings(ports)

            def seconds(job: Callable[[], Awaitable[object]]) -> float:
                return median_seconds(lambda: runner.get_loop().run_until_complete(job()))

            def paged(job: Callable[[int], Awaitable[object]]) -> float:
                return max(seconds(partial(job, page)) for page in (0, page_count(len(LISTED)) - 1))

            times = {
                f"By {by}, {period}": paged(partial(boards.page, viewer, period, by))
                for by in Measure
                for period in Period
            }
            times["Season standings"] = paged(partial(season.standings, viewer))
            times["Teams"] = seconds(partial(season.teams, viewer))
            times["Hall of fame"] = seconds(partial(season.hall_of_fame, viewer))
        finally:
            runner.run(db.close())
    return [within_limit(job, taken, limit=LIMIT) for job, taken in times.items()]


def run() -> list[Result]:
    with TemporaryDirectory() as directory:
        return measure(Path(directory) / "boards.db")
