"""5,000 servers whose dailies are due in the same minute, with yesterday's to reveal as well."""

import asyncio
import time
from collections.abc import Callable

from benchmarks.timing import Result, duration
from benchmarks.traffic import running
from tests.wire.api import REQUESTS_A_SECOND
from tests.wire.audit import audit_posts
from tests.wire.trial import Trial

SERVERS = 5000
PATIENCE_SECONDS = 1800


async def _seconds_until(condition: Callable[[], bool], start: float) -> float:
    for _ in range(PATIENCE_SECONDS):
        if condition():
            return time.monotonic() - start
        await asyncio.sleep(1)
    raise AssertionError("The servers were never all served.")


def _row(job: str, seconds: float, trial: Trial) -> Result:
    refused, busiest = trial.api.statuses[429], trial.api.busiest_second
    return Result(
        f"{len(trial.guilds):,} servers due at once: {job}",
        f"{duration(seconds)}, at most {busiest} requests a second, {refused} refused",
        target=f"all, at {REQUESTS_A_SECOND} a second or under",
        met=refused == 0 and busiest <= REQUESTS_A_SECOND,
    )


async def measure(servers: int) -> list[Result]:
    async with running(servers) as trial:

        def all_posted() -> bool:
            return all(len(guild.challenges()) >= trial.days for guild in trial.guilds)

        await trial.set_up_dailies("all")
        trial.next_day()
        rows = [_row("first challenges", await _seconds_until(all_posted, time.monotonic()), trial)]
        await asyncio.sleep(2)
        trial.next_day()
        start = time.monotonic()
        rows.append(_row("the next day's challenges", await _seconds_until(all_posted, start), trial))
        rows.append(_row("and the reveals", await _seconds_until(trial.is_up_to_date, start), trial))
        audit_posts(trial)
    return rows


def run() -> list[Result]:
    return asyncio.run(measure(SERVERS))
