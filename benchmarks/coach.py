"""How long a member waits for the coach, through the services, the real worker pool and SQLite."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import TypeVar, cast

from benchmarks.drills import SOLVER_TOPICS
from benchmarks.timing import Result, within_limit
from bot.wiring import joined_events
from bot.workers.pool import WorkerPool
from core.answers import service as answers_service
from core.answers.rules import Posting
from core.answers.store import members, postings, scenarios
from core.db.connect import connect
from core.db.database import Tx
from core.db.schema import migrate
from core.drills.from_seed import deal
from core.drills.scenario import Level, Scenario
from core.drills.syllabus import TOPICS
from core.features.coach.service.practice import Practice
from core.features.coach.service.profiles import Profiles
from core.runtime.actor import Actor
from core.runtime.ports import Ports, Poster

T = TypeVar("T")

LIMIT = 0.5
REPEATS = 31
ATTEMPTS = 20_000
NOW = datetime(2026, 3, 2, tzinfo=UTC)
VETERAN = Actor(1, "Veteran")


async def timed(work: Awaitable[T], seconds: list[float]) -> T:
    start = time.perf_counter()
    result = await work
    seconds.append(time.perf_counter() - start)
    return result


async def add_history(tx: Tx, spots: list[Scenario]) -> None:
    """An answer every half hour, up to now."""
    rng, events = Random(0), joined_events()
    await members.remember(tx, VETERAN)
    for turn in range(ATTEMPTS):
        at = NOW - (ATTEMPTS - turn) * timedelta(minutes=30)
        scenario = await scenarios.add(tx, rng.choice(spots).model_copy(update={"id": f"XX-{turn}"}))
        posting = Posting(turn + 1, "drill", scenario, at, member_id=VETERAN.id)
        await postings.add(tx, posting)
        best, guess = scenario.options.index(scenario.best), rng.randrange(len(scenario.options))
        await answers_service.record(tx, events, VETERAN, posting, best if rng.random() < 0.6 else guess, at)


async def drill_waits(
    practice: Practice, topic: str | None, level: Level | None
) -> tuple[list[float], list[float]]:
    """For each question and for each answer, pictures included."""
    dealing: list[float] = []
    answering: list[float] = []
    for _ in range(REPEATS):
        buttons = (await timed(practice.deal(VETERAN, topic, level), dealing)).rows[0]
        assert isinstance(buttons, tuple)
        await timed(practice.answer(VETERAN, int(buttons[0].action.split(":")[1]), 0), answering)
    return dealing, answering


async def measure(ports: Ports) -> list[Result]:
    await ports.db.write(add_history, [deal(topic, level, 0) for topic in TOPICS for level in Level])
    practice, profiles = Practice(ports), Profiles(ports)
    dealing, answering = await drill_waits(practice, None, None)
    waits = {
        "Next drill, picked by the coach": median(dealing),
        "Its answer, rated and explained": median(answering),
    }
    for topic in SOLVER_TOPICS:
        slowest, level = max(
            [(median((await drill_waits(practice, topic, level))[0]), level) for level in Level]
        )
        waits[f"Next `{topic}` drill ({level})"] = slowest
    showing: list[float] = []
    for _ in range(REPEATS):
        await timed(profiles.show(VETERAN), showing)
    waits["`/profile`"] = median(showing)
    return [
        within_limit(f"{job}, after {ATTEMPTS:,} attempts", wait, limit=LIMIT) for job, wait in waits.items()
    ]


Suite = Callable[[Ports], Awaitable[list[Result]]]


async def measure_in(folder: Path, suite: Suite) -> list[Result]:
    db, workers = await connect(str(folder / "railbird.db")), WorkerPool()
    try:
        await migrate(db)
        await workers.warm_up()
        # Practice only ever replies, so it needs no poster.
        return await suite(Ports(db, lambda: NOW, workers, cast(Poster, None), Random(0), joined_events()))
    finally:
        workers.stop()
        await db.close()


def with_real_workers(suite: Suite) -> list[Result]:
    with TemporaryDirectory() as folder:
        return asyncio.run(measure_in(Path(folder), suite))


def run() -> list[Result]:
    return with_real_workers(measure)
