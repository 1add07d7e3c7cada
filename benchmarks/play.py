"""How long a member waits in `/play`, and for drills from the stock: services, real workers and SQLite."""

import asyncio
from random import Random
from statistics import median

from benchmarks.coach import LIMIT, drill_waits, timed, with_real_workers
from benchmarks.timing import Result, within_limit
from core.answers.store import postings
from core.drills.postflop.dealing import POSTFLOP_TOPICS
from core.drills.scenario import Level
from core.drills.stocked import solve_for_stock
from core.drills.tracks import Track
from core.features.coach.service.practice import Practice
from core.features.play.service import Playing
from core.messages.message import Message
from core.runtime import stock
from core.runtime.actor import Actor
from core.runtime.ports import Ports

HANDS = 20
WORST_LIMIT = 3
STOCKED_SEEDS = (10_001, 10_003)
RANDOM_SHARE = 0.3
"""Of the member's choices. The others are the best."""
MEMBER = Actor(2, "Regular")


def _first_button(message: Message) -> list[str]:
    buttons = message.rows[0]
    assert isinstance(buttons, tuple)
    return buttons[0].action.split(":")


async def play_waits(ports: Ports, reading_seconds: float) -> tuple[list[float], list[float]]:
    """For each question or ending, and for each answer, pictures included."""
    playing, rng, steps, answers = Playing(ports), Random(0), list[float](), list[float]()
    for _ in range(HANDS):
        message = await timed(playing.deal(MEMBER, Track.EVERYTHING), steps)
        while (button := _first_button(message))[0] == "play":
            posting = await ports.db.read(postings.get, int(button[1]))
            assert posting is not None
            options, best = posting.scenario.options, posting.scenario.best
            choice = rng.randrange(len(options)) if rng.random() < RANDOM_SHARE else options.index(best)
            await timed(playing.answer(MEMBER, posting.id, choice), answers)
            await asyncio.sleep(reading_seconds)
            message = await timed(playing.play_on(MEMBER, posting.id), steps)
    return steps, answers


async def measure(ports: Ports) -> list[Result]:
    for seed in STOCKED_SEEDS:
        spots = await asyncio.to_thread(solve_for_stock, seed)
        await ports.db.write(stock.add, seed, spots, len(STOCKED_SEEDS), ports.clock())
    results = []
    for reader, seconds in (("who reads each answer for 2 s", 2), ("who presses at once", 0)):
        steps, answers = await play_waits(ports, seconds)
        results += [
            within_limit(f"`/play`, for a member {reader}: the next step", median(steps), limit=LIMIT),
            within_limit("… an answer", median(answers), limit=LIMIT),
            within_limit(f"… the slowest of {len(steps + answers)}", max(steps + answers), limit=WORST_LIMIT),
        ]
    drills = [await drill_waits(Practice(ports), topic, Level.ADVANCED) for topic in POSTFLOP_TOPICS]
    return [
        *results,
        within_limit("Next postflop drill, slowest topic", max(median(w) for w, _ in drills), limit=LIMIT),
        within_limit("… the slowest of all", max(max(waits) for waits, _ in drills), limit=WORST_LIMIT),
    ]


def run() -> list[Result]:
    return with_real_workers(measure)
