"""The real process's memory: its total after real work, and its growth over 100,000 interactions."""

import asyncio

import psutil

from benchmarks.timing import Result
from benchmarks.traffic import new_member, running, solve, sustain
from core.drills.scenario import Level
from core.drills.syllabus import TOPICS
from tests.wire.trial import Trial
from tests.wire.world import Interaction, title_of

INTERACTIONS = 100_000
SETTLING_IN = 30_000
"""Interactions before the first reading. Memory rises for about this long, then swings about one level."""
FLAT_MB = 10
TOTAL_MB = 1000


def _megabytes(*processes: psutil.Process) -> float:
    """Resident memory, which counts a shared library once for each process."""
    return sum(process.memory_info().rss for process in processes) / 10**6


async def _use_every_engine(trial: Trial) -> None:
    guild = trial.guilds[0]
    questions = [("drill", {"topic": topic, "level": level.value}) for topic in TOPICS for level in Level]
    questions += [
        ("equity", {"hands": "22+ A2s+ KTo+ vs any", "board": "Ah 7d 2c"}),
        ("equity", {"hands": "AA vs KK vs QQ vs JJ+ vs 22+ AK"}),
        ("icm", {"stacks": " ".join(str(1000 + 37 * n) for n in range(500)), "payouts": "50/30/20"}),
        ("preflop", {"stacks": "40 35 52 28 44 61 33 40", "action": "UTG raises 2.2"}),
        ("postflop", {"board": "Td9d6h", "oop": "40%", "ip": "45%", "pot": "5.5bb", "stack": "97bb"}),
        ("postflop", {"board": "Td9d6hQc", "oop": "40%", "ip": "45%", "pot": "9bb", "stack": "95bb"}),
        ("play", {}),
    ]
    for name, options in questions:
        reply = await trial.ask(guild, name, new_member(), **options)
        assert title_of(reply), reply
    for _ in range(10):
        await solve(trial)


async def measure(interactions: int) -> list[Result]:
    async with running() as trial:
        await trial.open_first_daily("push-fold")
        guild, bot = trial.guilds[0], trial.bots[0].process
        daily = guild.challenges()[-1]

        async def interact(number: int) -> Interaction:
            if number % 10:
                return await trial.click(guild, new_member(), daily, number % 2)
            return await trial.slash(guild, new_member(), "today" if number % 20 else "streak")

        await _use_every_engine(trial)
        await sustain(trial, SETTLING_IN, interact)
        before = _megabytes(bot)
        await sustain(trial, interactions, interact)
        after, total = _megabytes(bot), _megabytes(bot, *bot.children())
    return [
        Result(
            f"The bot's memory over {interactions:,} interactions",
            f"{before:.0f} MB to {after:.0f} MB",
            target=f"under {FLAT_MB} MB more",
            met=after - before < FLAT_MB,
        ),
        Result(
            "The bot and two workers, after solves and drills",
            f"{total:.0f} MB",
            target=f"under {TOTAL_MB} MB",
            met=total < TOTAL_MB,
        ),
    ]


def run() -> list[Result]:
    return asyncio.run(measure(INTERACTIONS))
