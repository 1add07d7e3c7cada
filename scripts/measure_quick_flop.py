"""Measure the figures in core/poker/postflop/margins.py: `python scripts/measure_quick_flop.py FOLDER`.

Quick flops are compared with solves to the river, and ordinary turns and rivers with far more accurate ones.
The full flops take about twelve minutes and 2 GB. Each is kept in the folder, so a stopped run carries on.
"""

import argparse
import pickle
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import bot  # noqa: F401  One BLAS thread, set before numpy loads.

# isort: split
import numpy as np

from core.parsing.ranges import parse_range
from core.poker.cards import DECK, cards_named
from core.poker.postflop.margins import RARE_LINE, Depth, depth_of
from core.poker.postflop.solution import Solution
from core.poker.postflop.solver import solve
from core.poker.postflop.spot import IP, OOP, Spot, unblocked
from core.poker.ranges import Range

SOUND = 0.01
"""An action is sound if it loses no more than this share of the pot in the better solve."""
WRONGLY_MARKED = 0.01
CLOSE_ACCURACY = 0.0005

BUTTON = "22+, A2s+, K2s+, Q4s+, J6s+, T6s+, 96s+, 85s+, 75s+, 64s+, 54s, A3o+, K9o+, Q9o+, J9o+, T9o"
BIG_BLIND = (
    "99-22, ATs-A6s, A3s-A2s, KTs-K2s, QTs-Q2s, J9s-J4s, T8s-T6s, 96s+, 85s+, 74s+, 64s+, 53s+, 43s, "
    "AJo-A5o, KJo-K9o, Q9o+, J9o+, T9o, 98o"
)
EARLY = "55+, A2s+, K9s+, QTs+, JTs, T9s, AJo+, KQo"
FLAT = "JJ-22, AQs-ATs, A5s, KTs+, QTs+, JTs, T9s, 98s, 87s, 76s, AQo, KQo:0.5"
THREE_BET = "TT+, 99:0.5, ATs+, A5s, A4s:0.5, KJs+, 76s:0.25, AQo+"
CALL_THREE_BET = "JJ-66, QQ:0.5, AKs:0.5, AQs-ATs, KTs+, QJs, JTs, T9s, 98s:0.5, AQo:0.5"

# The flop, the ranges out of and in position, the pot and stack in hundredths of a big blind, and the full
# solve's accuracy. The quick flop's river formula was tuned on the first three.
FLOPS = (
    ("Jh9h4h", BIG_BLIND, BUTTON, 550, 3750, 0.002),
    ("Qs7s2d", THREE_BET, CALL_THREE_BET, 2100, 9000, 0.002),
    ("8c8d3h", BIG_BLIND, EARLY, 550, 3750, 0.002),
    ("JcTd4h", THREE_BET, CALL_THREE_BET, 1600, 3300, 0.004),
    ("QcQh9h", EARLY, FLAT, 650, 5750, 0.004),
    ("Td9d6h", BIG_BLIND, BUTTON, 550, 3750, 0.004),
    ("7h6h5c", EARLY, FLAT, 650, 9750, 0.004),
    ("AsKd5c", BIG_BLIND, BUTTON, 550, 1800, 0.004),
    ("Ad6d3d", BIG_BLIND, BUTTON, 550, 9750, 0.004),
)


class Compared(NamedTuple):
    """One decision in two solves. Losses are shares of the pot there."""

    depth: Depth
    weights: Range
    claimed: Range
    """[combo]: the most that the rough solve says a sound action loses."""
    loss: float
    """From following the rough solve at this decision, by the better one's EVs."""


def compare(rough: Solution, close: Solution) -> Iterator[Compared]:
    """Each decision that would be graded."""
    for line in rough.lines:
        ours, true = rough.at(line), close.at(line)
        if ours.chance >= RARE_LINE:
            claimed, lost = ((each.ev.max(axis=0) - each.ev) / true.state.pot for each in (ours, true))
            following = float((ours.strategy * lost).sum(axis=0) @ true.weights)
            yield Compared(
                depth_of(ours), true.weights, np.where(lost <= SOUND, claimed, 0).max(axis=0), following
            )


def following_loses(rough: Solution, close: Solution) -> list[float]:
    """[player]: the share of the starting pot lost by playing the whole street as the rough solve does.

    The opponent, and the player on later streets, keep to the better solve.
    """
    spot, losses = close.spot, [0.0, 0.0]
    deals = spot.ranges[OOP] @ unblocked(spot.ranges[IP])
    for line in close.lines:
        ours, true = rough.at(line), close.at(line)
        met = ours.reach[true.player] * unblocked(true.reach[1 - true.player]) / deals
        losses[true.player] += met @ ((true.strategy - ours.strategy) * true.ev).sum(axis=0) / spot.pot
    return losses


def margin_needed(decisions: Sequence[Compared]) -> float:
    """Every decision counts alike, since players take lines that the equilibrium seldom does."""
    claimed = np.concatenate([decision.claimed for decision in decisions])
    weights = np.concatenate([decision.weights for decision in decisions])
    return float(np.quantile(claimed, 1 - WRONGLY_MARKED, weights=weights, method="inverted_cdf"))


def full_solution(spot: Spot, accuracy: float, file: Path) -> Solution:
    if not file.exists():
        unfinished = file.with_suffix(".part")
        unfinished.write_bytes(pickle.dumps(solve(replace(spot, exact=True), accuracy)))
        unfinished.replace(file)
    kept: Solution = pickle.loads(file.read_bytes())
    return kept


def next_street(solution: Solution, rng: random.Random) -> Spot | None:
    """After a line that is drawn by how often it is played, and a random card."""
    lines, chances = [], []
    for decision in map(solution.at, solution.lines):
        for step, frequency in zip(decision.steps, decision.frequencies, strict=True):
            state = solution.spot.state_at((*decision.line, step))
            if not (state.waiting or state.is_over) and all(state.stacks):
                lines.append((*decision.line, step))
                chances.append(decision.chance * frequency)
    cards = [card for card in DECK if card not in solution.spot.board]
    return solution.next_spot(rng.choices(lines, chances)[0], rng.choice(cards)) if lines else None


def print_margins(title: str, decisions: Sequence[Compared]) -> None:
    print(f"\n| {title} | Decisions | Mean loss | Margin needed |\n|---|---|---|---|")
    for depth in Depth:
        alike = [decision for decision in decisions if decision.depth == depth]
        loss = np.mean([decision.loss for decision in alike])
        print(f"| {depth.name} | {len(alike)} | {loss:.2%} | {margin_needed(alike):.1%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the postflop solver's grading margins.")
    parser.add_argument("folder", type=Path, help="where the full solves are kept")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    flops: list[Compared] = []
    later: list[Compared] = []
    print("| Flop | OOP loses | IP loses | Error in OOP's EV | Margin needed |\n|---|---|---|---|---|")
    for name, oop, ip, pot, stack, accuracy in FLOPS:
        spot = Spot(cards_named(name), (parse_range(oop), parse_range(ip)), pot, stack)
        solution, full = solve(spot), full_solution(spot, accuracy, folder / f"{name}.pickle")
        decisions = list(compare(solution, full))
        flops += decisions
        losses = " | ".join(f"{loss:.2%}" for loss in following_loses(solution, full))
        error = (solution.ev[OOP] - full.ev[OOP]) / pot
        print(f"| {name} | {losses} | {error:+.1%} | {margin_needed(decisions):.1%} |", flush=True)
        rng = random.Random(name)
        while following := next_street(solution, rng):
            solution = solve(following)
            later += compare(solution, solve(following, CLOSE_ACCURACY))
    print_margins("Quick flops", flops)
    print_margins("Turns and rivers", later)


if __name__ == "__main__":
    main()
