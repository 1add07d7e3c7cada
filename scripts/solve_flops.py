"""Solve the sample of flops that the preflop solver's flop values are fitted to.

    python -m scripts.solve_flops [how many in all]

It adds to scripts/data/flop_solves.npz, and can be stopped and run again. Then run `fit_flop_values`.

Each solve has a random flop and a random sample of each range, since many rough solves tell more about a
hand class than a few fine ones. A few hands from outside the range join it at a negligible weight, so that
every class is measured. The flops are solved quickly, with a formula in place of the river's betting, so bets
on the flop and turn are a little larger than usual.
"""

import sys
from pathlib import Path
from typing import NamedTuple

import bot  # noqa: F401  One BLAS thread, set before numpy loads.

# isort: split
import numpy as np
from numpy.typing import NDArray

from core.parsing.ranges import parse_range
from core.poker.cards import COMBO_CLASS, COMBOS
from core.poker.postflop.matchups import Matchups
from core.poker.postflop.solver import solve
from core.poker.postflop.spot import IP, NEGLIGIBLE_WEIGHT, OOP, PLAYERS, Sizes, Spot, unblocked
from core.poker.ranges import Range, without_cards

SOLVES_FILE = Path(__file__).parent / "data" / "flop_solves.npz"
SOLVES = 720
IN_RANGE, OUTSIDE = 128, 32
ACCURACY = 0.01
POT = 100

RECORD = np.dtype(
    [("solve", "u2"), ("player", "u1"), ("hand", "u1"), ("in_range", "?"), ("share", "f2"), ("equity", "f2")]
)
"""One combo in one solve: its class, its EV in pots, and its equity on that flop."""

EARLY_OPEN = "55+, 44-22:0.3, A3s+, K8s+, Q9s+, J9s+, T8s+, 98s, 87s:0.5, ATo+, KJo+, QJo:0.5"
LATE_OPEN = (
    "22+, A2s+, K2s+, Q2s+, J4s+, T5s+, 95s+, 85s+, 74s+, 64s+, 54s, A2o+, K7o+, Q8o+, J8o+, T8o+, 98o"
)
SHORT_OPEN = "88+, A7s+, K5s+, Q6s+, J7s+, T7s+, 97s+, AKo, A7o-A2o, K8o+, Q9o+, J9o+, T9o"
DEFENCE_OF_EARLY = (
    "JJ-22, AQs-A2s, K2s+, Q2s+, J2s+, T2s+, 92s+, 82s+, 73s+, 62s+, 52s+, 42s+, 32s, "
    "AQo-A2o, K6o+, Q8o+, J8o+, T7o+, 97o+, 86o+, 75o+, 65o, 54o"
)
DEFENCE_OF_LATE = (
    "66-22, A9s-A2s, KTs-K2s, QTs-Q2s, J9s-J2s, T2s+, 92s+, 82s+, 72s+, 62s+, 52s+, 42s+, 32s, "
    "A9o-A2o, KJo-K2o, Q2o+, J4o+, T5o+, 95o+, 85o+, 74o+, 64o+, 53o+, 43o"
)
TIGHT_DEFENCE = (
    "99-22, ATs-A2s, KTs-K2s, QTs-Q2s, J9s-J4s, T6s+, 96s+, 85s+, 74s+, 63s+, 53s+, 43s, "
    "AJo-A5o, K9o+, Q9o+, J9o+, T9o"
)
FLAT_CALL = "QQ+:0.2, JJ-22, AQs-A3s, K9s+, Q9s+, J9s+, T8s+, 98s, 87s, 76s, 65s, AQo-ATo, KJo+, QJo"
LIMP = (
    "88+:0.3, 77-22, A2s+:0.5, K2s+, Q2s+, J2s+, T2s+, 92s+, 82s+, 72s+, 62s+, 52s+, 42s+, 32s, "
    "A2o+:0.5, K2o+, Q2o+, J2o+, T4o+, 95o+, 85o+, 74o+, 64o+, 54o"
)
CHECK_BEHIND = (
    "33-22, A6s-A2s, K9s-K2s, Q9s-Q2s, J8s-J2s, T8s-T2s, 92s+, 82s+, 72s+, 62s+, 52s+, 42s+, 32s, "
    "A7o-A2o, KTo-K2o, Q2o+, J2o+, T2o+, 92o+, 82o+, 72o+, 62o+, 52o+, 42o+, 32o"
)
THREE_BET = "88+, ATs+, A5s-A4s, KTs+, QTs+, J9s+, T8s+, 98s:0.5, 76s:0.5, AJo+, KQo, A7o-A5o:0.3, K9o:0.3"
POLAR_THREE_BET = "TT+, AQs+, AKo, AQo:0.5, A7o-A2o:0.3, K8o-K5o:0.3, Q8o:0.3, J6s-J5s:0.5, T6s:0.5"
CALL_OF_THREE_BET = (
    "AA:0.4, JJ-22, AQs-A2s, K7s+, Q8s+, J8s+, T8s+, 97s+, 87s, 76s, 65s, 54s, AQo-ATo, KJo+, QJo"
)
NARROW_THREE_BET = "JJ+, AQs+, A5s-A4s, KTs+:0.5, AKo, AQo-ATo:0.4, KQo:0.5"
NARROW_CALL = "AA:0.4, JJ-55, AQs-A8s, A5s, KTs+, QTs+, JTs, T9s, 98s, AQo"


class Pairing(NamedTuple):
    oop: str
    ip: str
    sprs: tuple[float, ...]


PAIRINGS = (
    Pairing(DEFENCE_OF_LATE, LATE_OPEN, (4, 8, 16)),
    Pairing(DEFENCE_OF_EARLY, EARLY_OPEN, (1.5, 4, 8)),
    Pairing(DEFENCE_OF_LATE, SHORT_OPEN, (0.7, 1.5, 2.5)),
    Pairing(TIGHT_DEFENCE, LATE_OPEN, (2.5, 8, 16)),
    Pairing(EARLY_OPEN, FLAT_CALL, (2, 6, 14)),
    Pairing(FLAT_CALL, LATE_OPEN, (1.5, 4, 8)),
    Pairing(LIMP, CHECK_BEHIND, (3, 8, 16)),
    Pairing(CHECK_BEHIND, LIMP, (2, 6, 12)),
    Pairing(LATE_OPEN, TIGHT_DEFENCE, (1.5, 3, 6)),
    Pairing(THREE_BET, CALL_OF_THREE_BET, (1, 2, 4)),
    Pairing(POLAR_THREE_BET, CALL_OF_THREE_BET, (0.7, 1.2, 2.5)),
    Pairing(NARROW_CALL, NARROW_THREE_BET, (0.7, 2, 5)),
)


def pairing_of(index: int) -> tuple[Pairing, float]:
    """The ranges and the stack-to-pot ratio of one solve."""
    lap, which = divmod(index, len(PAIRINGS))
    pairing = PAIRINGS[which]
    return pairing, pairing.sprs[lap % len(pairing.sprs)]


def thinned(weights: Range, possible: Range, rng: np.random.Generator) -> Range:
    """At most `IN_RANGE` of the range's combos, spread evenly over its classes, and `OUTSIDE` others."""
    order = np.lexsort((rng.random(len(COMBOS)), COMBO_CLASS))
    sample = weights.copy()
    if np.count_nonzero(weights) > IN_RANGE:
        picks = np.searchsorted(
            weights[order].cumsum(), (np.arange(IN_RANGE) + rng.random()) * weights.sum() / IN_RANGE
        )
        sample = np.bincount(order[picks], minlength=len(COMBOS)).astype(np.float64)
    sample[rng.choice(np.flatnonzero((sample == 0) & (possible > 0)), OUTSIDE, replace=False)] = (
        NEGLIGIBLE_WEIGHT
    )
    return sample


def spot_of(index: int) -> Spot:
    rng = np.random.default_rng(index)
    pairing, spr = pairing_of(index)
    full = [parse_range(text) for text in pairing[:2]]
    # The flop comes from the cards that two hands of these ranges leave.
    hands = COMBOS[[rng.choice(len(COMBOS), p=weights / weights.sum()) for weights in full]]
    board = tuple(rng.choice(np.setdiff1d(range(52), hands), 3, replace=False).tolist())
    possible = without_cards(np.ones(len(COMBOS)), board)
    oop, ip = (thinned(weights * possible, possible, rng) for weights in full)
    flop = Sizes(
        (float(np.interp(spr, (1, 4, 16), (0.25, 0.4, 0.6))),), (3.0,), all_in=1.2, cap=2, commit=0.6
    )
    turn = Sizes((float(np.interp(spr, (1, 4, 16), (0.6, 1.0, 1.5))),), (3.0,), cap=2, commit=0.6)
    return Spot(board, (oop, ip), POT, POT * spr, (flop, turn, turn))


def solve_flop(index: int) -> NDArray[np.void]:
    spot = spot_of(index)
    solution, matchups = solve(spot, ACCURACY), Matchups(spot)
    first = solution.at()
    shares = {OOP: first.ev.max(axis=0), IP: np.zeros(len(COMBOS))}
    for step, weights in zip(first.steps, first.strategy, strict=True):
        shares[IP] += unblocked(spot.ranges[OOP] * weights) * solution.at((step,)).ev.max(axis=0)
    shares[IP] /= np.maximum(unblocked(spot.ranges[OOP]), 1e-12)
    parts = []
    for player in PLAYERS:
        combos = np.flatnonzero(spot.ranges[player])
        part = np.zeros(len(combos), RECORD)
        part["solve"], part["player"], part["hand"] = index, player, COMBO_CLASS[combos]
        part["in_range"] = spot.ranges[player][combos] > 10 * NEGLIGIBLE_WEIGHT
        part["share"] = shares[player][combos] / POT
        part["equity"] = matchups.equities(player, spot.ranges[1 - player])[combos]
        parts.append(part)
    return np.concatenate(parts)


def load_solves() -> NDArray[np.void]:
    if not SOLVES_FILE.exists():
        return np.zeros(0, RECORD)
    with np.load(SOLVES_FILE) as stored:
        records = np.zeros(len(stored["solve"]), RECORD)
        for name in stored:
            records[name] = stored[name]
    return records


def main(count: int) -> None:
    records = load_solves()
    for index in range(len(np.unique(records["solve"])), count):
        records = np.concatenate((records, solve_flop(index)))
        if (index + 1) % len(PAIRINGS) == 0 or index + 1 == count:
            partial = SOLVES_FILE.with_suffix(".partial.npz")
            columns = {name: records[name] for name in RECORD.names or ()}
            np.savez_compressed(partial, allow_pickle=False, **columns)
            partial.replace(SOLVES_FILE)
            print(f"{index + 1} flops", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else SOLVES)
