"""Answers to a daily: a burst while solves run, and the sustained rate beside a bare bot."""

import asyncio
import time
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from statistics import median

from benchmarks.timing import Result, duration
from benchmarks.traffic import new_member, running, solve, sustain
from tests.wire.trial import Trial
from tests.wire.world import Interaction, Json, title_of

MEMBERS = 1000
BURST_SECONDS = 2
SUSTAINED_CLICKS = 1500
ROUNDS = 7
"""Short, and taken in turns with the bare bot, so that both meet the same load on the machine."""
MANY_SERVERS = 200


async def _burst(topic: str, with_picture: bool) -> Result:
    async with running() as trial:
        await trial.open_first_daily(topic)
        await solve(trial)
        guild, clicks = trial.guilds[0], list[Interaction]()

        async def keep_solving() -> None:
            while len(clicks) < MEMBERS or not clicks[-1].acknowledged_after:
                await solve(trial)

        solving = [asyncio.create_task(keep_solving()) for _ in range(3)]
        await asyncio.sleep(0.2)
        daily, start, began = guild.challenges()[-1], time.monotonic(), trial.clock()
        for number in range(MEMBERS):
            if (wait := start + BURST_SECONDS * number / MEMBERS - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            clicks.append(await trial.click(guild, new_member(), daily, number % 2))
        with suppress(TimeoutError):
            await asyncio.gather(*(click.reply(20) for click in clicks))
        for task in solving:
            task.cancel()
        stored = (await trial.rows("SELECT COUNT(*) FROM attempts"))[0][0]

    # Timed from when each was meant to be sent, so that a stand-in that falls behind flatters nothing.
    waits = [
        (click.created_at - began).total_seconds()
        - BURST_SECONDS * number / MEMBERS
        + click.acknowledged_after
        for number, click in enumerate(clicks)
        if click.acknowledged_after is not None and click.replies and "points" in title_of(click.replies[-1])
    ]
    assert all(bool(click.replies[-1]["attachments"]) == with_picture for click in clicks if click.replies)
    slowest = max(waits, default=0)
    return Result(
        f"{MEMBERS:,} answers in {BURST_SECONDS} s during solves{', with a picture' if with_picture else ''}",
        f"{len(waits):,} acknowledged, the slowest in {duration(slowest)}",
        target="all, under 3 s",
        met=len(waits) == stored == MEMBERS and slowest < 3,
    )


async def _rates(trial: Trial, dailies: Sequence[Json]) -> tuple[float, float]:
    """Clicks a second, and a second of the bot's own CPU time. The servers take turns."""

    def cpu_seconds() -> float:
        times = trial.bots[0].process.cpu_times()
        return times.user + times.system

    def click(number: int) -> Awaitable[Interaction]:
        turn, server = divmod(number, len(dailies))
        return trial.click(trial.guilds[server], new_member(), dailies[server], turn % 2)

    start, cpu_before = time.perf_counter(), cpu_seconds()
    await sustain(trial, SUSTAINED_CLICKS, click)
    return SUSTAINED_CLICKS / (time.perf_counter() - start), SUSTAINED_CLICKS / (cpu_seconds() - cpu_before)


async def _sustained(servers: int) -> list[Result]:
    async with running(servers) as ours, running(servers, "benchmarks.bare_bot") as bare:
        await ours.open_first_daily()
        await ours.until(lambda: "workers are warm" in ours.bots[0].log)
        dailies = [guild.challenges()[-1] for guild in ours.guilds]
        rounds = [(*await _rates(ours, dailies), *await _rates(bare, dailies)) for _ in range(ROUNDS)]
        assert (await ours.rows("SELECT COUNT(*) FROM attempts"))[0][0] == ROUNDS * SUSTAINED_CLICKS
    by_clock, by_cpu, bare_by_clock, bare_by_cpu = map(median, zip(*rounds, strict=True))
    where = "in one server" if servers == 1 else f"across {servers} servers"
    return [
        Result(
            f"Sustained clicks {unit}, {where}",
            f"{rate:,.0f}",
            target="0.5×",
            met=rate >= peer / 2,
            peer=f"bare discord.py {peer:,.0f}",
            ratio=f"{rate / peer:.2f}×",
        )
        for unit, rate, peer in (("a second", by_clock, bare_by_clock), ("a CPU second", by_cpu, bare_by_cpu))
    ]


def run() -> list[Result]:
    bursts = (_burst("pot-odds", with_picture=False), _burst("push-fold", with_picture=True))
    results = [asyncio.run(burst) for burst in bursts]
    return results + [row for servers in (1, MANY_SERVERS) for row in asyncio.run(_sustained(servers))]
