"""The processor time that a daily takes to deal and draw, over the default track's rotation."""

import asyncio
import pickle
import time
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any, cast

from benchmarks.coach import NOW
from benchmarks.timing import Result, within_limit
from bot.wiring import joined_events
from core.db.connect import connect
from core.db.schema import migrate
from core.drills.tracks import Track
from core.features.daily.rules.calendar import Calendar
from core.features.daily.rules.challenge import Schedule, level_for, next_topic, topics_for
from core.features.daily.service.cycle import SERVERS_A_DEAL, DailyContent
from core.runtime.ports import Ports, Poster, Workers
from core.runtime.spots import Spots

DAYS = [date(2026, 3, 2) + timedelta(n) for n in range(21)]
LIMIT = 0.02
"""One worker then keeps up with the 50 requests a second that Discord allows."""


class _InThisProcess:
    """Workers whose time this process's clock counts."""

    def __init__(self) -> None:
        self._cache: dict[bytes, Any] = {}

    async def quick(self, owner: int, job: Callable[[], Any], *, cache: bool = False) -> Any:
        key = pickle.dumps(job)
        if not cache or key not in self._cache:
            self._cache[key] = job()
        return self._cache[key]


async def _seconds_a_daily(ports: Ports, servers: int, *, in_rush: bool) -> float:
    content, recent, days = DailyContent(ports), list[str](), []
    for day in DAYS:
        recent.insert(0, next_topic(topics_for(Track.EVERYTHING, day, level_for(day), not recent), recent))
        start = time.process_time()
        for server in range(servers):
            spot = await content.choose_spot(
                Schedule(server, 1, Calendar(), day), day, recent[:1], in_rush=in_rush
            )
            await Spots(ports).picture(spot.figure)
        days.append((time.process_time() - start) / servers)
    return fmean(days)


async def measure(folder: Path) -> list[Result]:
    db = await connect(str(folder / "railbird.db"))
    try:
        await migrate(db)
        ports = Ports(
            db, lambda: NOW, cast(Workers, _InThisProcess()), cast(Poster, None), Random(0), joined_events()
        )
        await _seconds_a_daily(ports, 1, in_rush=False)  # It loads the topics.
        alone = await _seconds_a_daily(ports, 3, in_rush=False)
        rush = await _seconds_a_daily(ports, 3 * SERVERS_A_DEAL, in_rush=True)
    finally:
        await db.close()
    return [
        within_limit("Deal and draw a daily, for one server alone", alone, limit=0.5),
        within_limit("… for each of thousands that are due at once", rush, limit=LIMIT),
    ]


def run() -> list[Result]:
    with TemporaryDirectory() as folder:
        return asyncio.run(measure(Path(folder)))
