"""The postflop solver beside b-inary/postflop-solver, in CPU time on one thread, to 0.5% of the pot.

The peer is not run. Its times are on record with treys' speed in the same run, and are scaled by treys' here.
"""

import json
import random
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

import treys

from benchmarks.timing import Result, beside_peer, within_limit
from core.parsing.ranges import parse_range
from core.poker.cards import cards_named
from core.poker.postflop.spot import Spot, default_sizes

REFERENCES = json.loads((Path(__file__).parents[1] / "tests/data/postflop_references.json").read_text())
_QUICK_FLOP_MB = 300


def reference_spot(reference: dict[str, Any]) -> Spot:
    board = cards_named(reference["board"])
    ranges = parse_range(reference["oop"]), parse_range(reference["ip"])
    sizes = default_sizes(board, reference["bets"], [reference["raise_to"]])
    return Spot(board, ranges, reference["pot"], reference["stack"], sizes, exact=True)


def _cpu_seconds(job: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return median(times)


def _treys_microseconds() -> float:
    evaluator, deck, rng = treys.Evaluator(), treys.Deck.GetFullDeck(), random.Random(1)
    hands = [rng.sample(deck, 7) for _ in range(5_000)]
    seconds = _cpu_seconds(lambda: [evaluator.evaluate(hand[:2], hand[2:]) for hand in hands], 5)
    return seconds / len(hands) * 1e6


def _peak_megabytes(job: Callable[[], object]) -> float:
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def run() -> list[Result]:
    from core.poker.postflop.solver import solve

    references = REFERENCES["spots"]
    wide = reference_spot(references[0])
    solve(wide)
    scale = _treys_microseconds() / REFERENCES["treys_us"]
    results, ratios = [], []
    for reference in references:
        job, ours = f"Postflop, {reference['id']}", _cpu_seconds(partial(solve, reference_spot(reference)))
        if reference["id"].startswith("river"):
            results.append(within_limit(job, ours, limit=0.05))
        else:
            peer = reference["peer_cpu_s"] * scale
            results.append(beside_peer(job, ours, "postflop-solver", peer, times_faster=1))
            ratios.append(peer / ours)
    mean = geometric_mean(ratios)
    results.append(Result("… turns and flop, geometric mean", "", "2×", mean >= 2, ratio=f"{mean:.1f}×"))
    ranges = parse_range(references[0]["oop"]), parse_range(references[0]["ip"])
    for big_blinds, limit in ((40, 3), (100, 6)):
        for board in ("Td9d6h", "Ks7d2c"):
            quick = partial(solve, Spot(cards_named(board), ranges, 5.5, big_blinds - 2.5, chip=0.01))
            job = f"Quick flop, button v big blind, {big_blinds}bb, {board}"
            results.append(within_limit(job, _cpu_seconds(quick), limit=limit))
            used = _peak_megabytes(quick)
            results.append(
                Result("… memory it allocates", f"{used:.0f} MB", "under 300 MB", used < _QUICK_FLOP_MB)
            )
    return results
