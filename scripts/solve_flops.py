"""Measure what each hand class wins after the flop: `python -m scripts.solve_flops`.

It adds to scripts/data/flop_solves.npz, and can be stopped and run again. Then run `fit_flop_values`.
With no such file, it first draws new pairs of ranges from the preflop solver's own heads-up pots.

Each solve has a random flop and a random sample of each range, since many rough solves tell more about a
hand class than a few fine ones. Some hands from outside the range join it at a negligible weight, so that
every class is measured. The flops are solved quickly, with a formula in place of the river's betting, so bets
on the flop and turn are a little larger than usual.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import bot  # noqa: F401  One BLAS thread, set before numpy loads.

# isort: split
import numpy as np
from numpy.typing import NDArray

from core.poker.cards import CLASS_SIZES, COMBO_CLASS, COMBOS
from core.poker.postflop.matchups import Matchups
from core.poker.postflop.solver import solve
from core.poker.postflop.spot import IP, NEGLIGIBLE_WEIGHT, OOP, PLAYERS, Sizes, Spot, unblocked
from core.poker.preflop import Floats, class_matchups
from core.poker.preflop_solver import solver as preflop
from core.poker.preflop_solver.game import Game
from core.poker.preflop_solver.hand_classes import CLASSES
from core.poker.preflop_solver.shipped import unopened
from core.poker.preflop_solver.standard_games import BIG_BLIND_ANTE, CASH_RAKE, NO_ANTE
from core.poker.ranges import Range, without_cards
from core.poker.table import Table

SOLVES_FILE = Path(__file__).parent / "data" / "flop_solves.npz"
PAIRINGS, FLOPS = 168, 24
IN_RANGE, OUTSIDE = 128, 48
OUTSIDE_WEIGHT = 0.5
"""Of a hand that is not in the range, beside one that is."""
ACCURACY = 0.01
POT = 100

_FIRST_IN = (
    *(
        (Game(Table((bb,) * 8, BIG_BLIND_ANTE)), seat)
        for bb in (10, 15, 20, 25, 35, 50, 100)
        for seat in (0, 3, 5, 6)
    ),
    *((Game(Table((bb,) * seats, NO_ANTE)), 0) for bb in (12, 15, 25, 50) for seats in (2, 3)),
    *((Game(Table((100,) * 6, NO_ANTE), CASH_RAKE), seat) for seat in (0, 3, 4)),
)
_FEWEST_COMBOS = 13
_RECORD = np.dtype([("cell", int), ("in_range", bool), ("share", float), ("equity", float)])
"""One combo on one flop: its player and class, its EV in pots, and its equity there."""


class Pairing(NamedTuple):
    percents: NDArray[np.uint8]
    """[player, class]: the two ranges."""
    spr: float

    @property
    def equity(self) -> Floats:
        """[player, class]: before the flop, against the other range."""
        matchups, rivals = class_matchups(), self.percents[::-1]
        equity: Floats = rivals @ (matchups.pairs * matchups.equity).T / (rivals @ matchups.pairs)
        return equity

    @property
    def held(self) -> Floats:
        """[player, class]: the chance of each class."""
        deals = self.percents * (self.percents[::-1] @ class_matchups().pairs)
        held: Floats = deals / deals.sum(axis=1, keepdims=True)
        return held


class Measured(NamedTuple):
    """Arrays are [player, class]."""

    share: Floats
    combos: Floats
    """How many went into the share."""


def _heads_up_pots(game: Game, seat: int) -> Iterator[tuple[Pairing, float]]:
    """Each with its chance."""
    solution = preflop.solve(game, unopened(game, seat))
    for state, chance in zip(solution.search.tree.states, solution.search.work.chances, strict=True):
        players = [each for each in game.table.after(game.table.button) if each in state.live]
        if not state.waiting and len(players) == 2 and (stack := min(state.stacks[each] for each in players)):
            ranges = np.array([solution.ranges(state)[each] for each in players])
            if (ranges @ CLASS_SIZES).min() >= _FEWEST_COMBOS:
                percents = np.round(100 * ranges / ranges.max(axis=1, keepdims=True)).astype(np.uint8)
                yield Pairing(percents, round(stack / state.pot, 2)), chance


def draw_pairings() -> list[Pairing]:
    """Common pots are likelier, but less so than in play."""
    pots: list[Pairing] = []
    odds: list[float] = []
    for game, seat in _FIRST_IN:
        # Some short tables have none, since every hand that is played goes all-in.
        if heads_up := list(_heads_up_pots(game, seat)):
            found, chances = zip(*heads_up, strict=True)
            pots += found
            odds += list(np.sqrt(chances) / np.sqrt(chances).sum() ** 0.7)
    drawn = np.random.default_rng(0).choice(len(pots), PAIRINGS, replace=False, p=np.divide(odds, sum(odds)))
    return [pots[index] for index in drawn]


def _thinned(weights: Range, possible: Range, rng: np.random.Generator) -> Range:
    """At most `IN_RANGE` of the range's combos, spread evenly over its classes, and `OUTSIDE` others."""
    order = np.lexsort((rng.random(len(COMBOS)), COMBO_CLASS))
    sample = weights.copy()
    if np.count_nonzero(weights) > IN_RANGE:
        picks = np.searchsorted(
            weights[order].cumsum(), (np.arange(IN_RANGE) + rng.random()) * weights.sum() / IN_RANGE
        )
        sample = np.bincount(order[picks], minlength=len(COMBOS)).astype(np.float64)
    odds = (sample == 0) * possible / CLASS_SIZES[COMBO_CLASS]
    sample[rng.choice(len(COMBOS), OUTSIDE, replace=False, p=odds / odds.sum())] = NEGLIGIBLE_WEIGHT
    return sample


def _deal_spot(pairing: Pairing, rng: np.random.Generator) -> Spot:
    full, spr = pairing.percents[:, COMBO_CLASS] / 100, pairing.spr
    # The flop comes from the cards that two hands of these ranges leave.
    hands = COMBOS[[rng.choice(len(COMBOS), p=weights / weights.sum()) for weights in full]]
    board = tuple(rng.choice(np.setdiff1d(range(52), hands), 3, replace=False).tolist())
    possible = without_cards(np.ones(len(COMBOS)), board)
    oop, ip = (_thinned(weights * possible, possible, rng) for weights in full)
    flop = Sizes(
        (float(np.interp(spr, (1, 4, 16), (0.25, 0.4, 0.6))),), (3.0,), all_in=1.2, cap=2, commit=0.6
    )
    turn = Sizes((float(np.interp(spr, (1, 4, 16), (0.6, 1.0, 1.5))),), (3.0,), cap=2, commit=0.6)
    return Spot(board, (oop, ip), POT, POT * spr, (flop, turn, turn))


def _solve_flop(spot: Spot) -> NDArray[np.void]:
    solution, matchups = solve(spot, ACCURACY), Matchups(spot)
    first = solution.at()
    shares = {OOP: first.ev.max(axis=0), IP: np.zeros(len(COMBOS))}
    for step, weights in zip(first.steps, first.strategy, strict=True):
        shares[IP] += unblocked(spot.ranges[OOP] * weights) * solution.at((step,)).ev.max(axis=0)
    shares[IP] /= np.maximum(unblocked(spot.ranges[OOP]), 1e-12)
    parts = []
    for player in PLAYERS:
        combos = np.flatnonzero(spot.ranges[player])
        part = np.zeros(len(combos), _RECORD)
        part["cell"] = player * CLASSES + COMBO_CLASS[combos]
        part["in_range"] = spot.ranges[player][combos] > 10 * NEGLIGIBLE_WEIGHT
        part["share"] = shares[player][combos] / POT
        part["equity"] = matchups.equities(player, spot.ranges[1 - player])[combos]
        parts.append(part)
    return np.concatenate(parts)


def _luck(flop: NDArray[np.void], usual: Floats) -> Floats:
    """[combo, kind]: how the flop has moved its equity, and its whole range's. Each is known to average 0."""
    before, player = usual.ravel()[flop["cell"]], flop["cell"] // CLASSES
    own = flop["equity"] - before
    oop, ip = (own[flop["in_range"] & (player == each)].mean() for each in PLAYERS)
    return np.column_stack((own, own * (before - 0.5), np.where(player == OOP, oop - ip, ip - oop)))


def summed_up(pairing: Pairing, flops: list[NDArray[np.void]]) -> Measured:
    """A class's exact equity, plus what it won beyond its equity on these flops, less what luck explains."""
    rows, equity = np.concatenate(flops), pairing.equity
    gain, luck = rows["share"] - rows["equity"], np.vstack([_luck(flop, equity) for flop in flops])
    gain -= luck @ np.linalg.lstsq(luck, gain)[0]
    weight = np.where(rows["in_range"], 1, OUTSIDE_WEIGHT)
    combos, gains = (
        np.bincount(rows["cell"], each, 2 * CLASSES).reshape(2, -1) for each in (weight, weight * gain)
    )
    return Measured(equity + gains / np.maximum(combos, 1e-9), combos.astype(np.float64))


def measure(number: int, pairing: Pairing) -> Measured:
    spots = (_deal_spot(pairing, np.random.default_rng((number, flop))) for flop in range(FLOPS))
    return summed_up(pairing, list(map(_solve_flop, spots)))


def load() -> tuple[list[Pairing], list[Measured]]:
    with np.load(SOLVES_FILE) as stored:
        pairings = list(map(Pairing, stored["percents"], stored["sprs"].tolist()))
        return pairings, [Measured(*each) for each in stored["measured"].astype(np.float64)]


def save(pairings: list[Pairing], measured: list[Measured]) -> None:
    percents, sprs = zip(*pairings, strict=True)
    partial = SOLVES_FILE.with_suffix(".partial.npz")
    np.savez_compressed(partial, percents=percents, sprs=sprs, measured=np.array(measured, np.float16))
    partial.replace(SOLVES_FILE)


def main() -> None:
    pairings, measured = load() if SOLVES_FILE.exists() else (draw_pairings(), [])
    for number in range(len(measured), len(pairings)):
        measured.append(measure(number, pairings[number]))
        save(pairings, measured)
        print(f"{number + 1} of {len(pairings)} pairs of ranges", flush=True)


if __name__ == "__main__":
    main()
