"""Answers to a daily: a burst while solves run, and the sustained rate beside a bare bot."""

import asyncio
import time
from contextlib import suppress
from statistics import median

from benchmarks.timing import Result, duration
from benchmarks.traffic import new_member, running, solve, sustain
from tests.wire.trial import Trial
from tests.wire.world import Interaction, Json, title_of

MEMBERS = 1000
BURST_SECONDS = 2
SUSTAINED_CLICKS = 3000
ROUNDS = 3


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


async def _clicks_a_second(trial: Trial, daily: Json) -> float:
    start = time.perf_counter()
    await sustain(trial, SUSTAINED_CLICKS, lambda n: trial.click(trial.guilds[0], new_member(), daily, n % 2))
    return SUSTAINED_CLICKS / (time.perf_counter() - start)


async def _sustained() -> Result:
    async with running() as ours, running(module="benchmarks.bare_bot") as bare:
        await ours.open_first_daily()
        await ours.until(lambda: "workers are warm" in ours.bots[0].log)
        daily = ours.guilds[0].challenges()[-1]
        rounds = [[await _clicks_a_second(trial, daily) for trial in (ours, bare)] for _ in range(ROUNDS)]
    rate, peer = map(median, zip(*rounds, strict=True))
    return Result(
        "Sustained clicks a second",
        f"{rate:,.0f}",
        target="0.5×",
        met=rate >= peer / 2,
        peer=f"bare discord.py {peer:,.0f}",
        ratio=f"{rate / peer:.2f}×",
    )


def run() -> list[Result]:
    jobs = (_burst("pot-odds", with_picture=False), _burst("push-fold", with_picture=True), _sustained())
    return [asyncio.run(job) for job in jobs]
