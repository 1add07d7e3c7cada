"""Fictitious play: every hand at every node moves part of the way towards its best reply, over and over.

Step t moves by (RECENCY + 1) / (RECENCY + t), which weights the replies so far by about t^RECENCY and soon
forgets the poor early ones. Three-way showdowns are dear and change slowly, so they are priced once a
round, and only roughly at first. Convergence is not guaranteed with three or more players, so each round
measures what is left.
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from core.poker.cards import CLASS_SIZES
from core.poker.pushfold.game import Game, Lock, Node
from core.poker.pushfold.payoffs import Payoffs, payoffs_of
from core.poker.pushfold.tree import Floats, Tree, tree_for
from core.poker.pushfold.values import DEALT, Overcalls, Values, overcall_values, shove_and_call_values
from core.poker.ranges import class_weights, top_range

# What a shove or call may still give up, in big blinds. Small tables are held to less, by their number of
# nodes: their steps are cheap, and there are published ranges to match.
_TOLERANCE = 1e-4
_TOLERANCE_A_NODE = 2.5e-6
_ROUGH_TOLERANCE = 5e-4
_QUICK_TOLERANCE = 2e-3
# Overcalls move only once a round, and seldom come up.
_OVERCALL_SLACK = 10
_RECENCY = 5
_STEPS_A_ROUND = 10
_MOST_ROUNDS = 60
_MOST_ROUGH_ROUNDS = 8
# Shares of hands for the first guess at a shove, a call and an overcall.
_FIRST_GUESS = (0.3, 0.15, 0.05)
# A weight this near to 0 or 1 is only what remains of early steps.
_RESIDUE = 0.01


@dataclass(frozen=True)
class Solution:
    game: Game
    locks: tuple[Lock, ...]
    tree: Tree
    payoffs: Payoffs
    strategy: Floats
    """[node, class]: how often the class goes all-in."""
    free: NDArray[np.bool_]
    """[node]: False where the range was locked, or there is no choice."""
    values: Values
    overcalls: Overcalls

    def weights(self, node: Node) -> Floats:
        """[class]: how often each class goes all-in there."""
        weights: Floats = self.strategy[self.tree.index[node]]
        return weights

    def share(self, node: Node) -> float:
        """The share of all hands that goes all-in there."""
        return float(np.average(self.weights(node), weights=CLASS_SIZES))

    @cached_property
    def gains(self) -> Floats:
        """[node, class]: all-in less fold, in big blinds or their worth in prizes."""
        return np.vstack((self.values.gain, self.overcalls.gain))

    @cached_property
    def chip_gains(self) -> Floats:
        """The same in chips alone, against the same ranges."""
        if not self.game.payouts:
            return self.gains
        values, overcalls = _price(self.tree, self.chip_payoffs, self.strategy)
        return np.vstack((values.gain, overcalls.gain))

    @cached_property
    def chip_payoffs(self) -> Payoffs:
        return payoffs_of(replace(self.game, payouts=(), others=(), bounties=(), other_bounties=0))

    @cached_property
    def regrets(self) -> Floats:
        """[node]: what the best reply would gain there, once the hand has come to it."""
        regrets: Floats = (np.maximum(self.gains, 0) - self.strategy * self.gains) @ DEALT * self.free
        return regrets

    @property
    def exploitability(self) -> float:
        """The most that any seat could gain in a hand by changing its own free ranges, in big blinds."""
        after_call = self.values.called[self.tree.overcalls.parent] * self.overcalls.turn
        turn = np.concatenate((self.values.turn, after_call))
        return float(np.bincount(self.tree.actor, turn * self.regrets).max())


@lru_cache(maxsize=8)
def solve(game: Game, locks: tuple[Lock, ...] = (), *, quick: bool = False) -> Solution:
    """The equilibrium around the locked ranges. Recent solutions are kept and shared: never change one.

    `quick` stops early, with a hand's EV typically 0.01bb from where it would settle.
    """
    tree, payoffs = tree_for(game.seats), payoffs_of(game)
    strategy, free = _first_guess(game, locks)
    early, late = slice(tree.calls.span.stop), tree.overcalls.span
    rounds = iter(range(_MOST_ROUNDS))

    def priced(rough: bool) -> Solution:
        prices = _price(tree, payoffs, strategy, rough)
        return Solution(game, locks, tree, payoffs, strategy.copy(), free, *prices)

    def move(nodes: slice, gain: Floats, step: int) -> None:
        size = (_RECENCY + 1) / (_RECENCY + step) * free[nodes, None]
        strategy[nodes] += size * ((gain > 0) - strategy[nodes])

    def settle(tolerance: float, most_rounds: int, rough: bool) -> Solution:
        best = latest = priced(rough)
        for round_ in islice(rounds, most_rounds if _shortfall(best) > tolerance else 0):
            overcalls, values = latest.overcalls, latest.values
            move(late, overcalls.gain, round_ + 1)
            for step in range(_STEPS_A_ROUND):
                if step:
                    values = shove_and_call_values(tree, payoffs, strategy, overcalls)
                move(early, values.gain, round_ * _STEPS_A_ROUND + step + 1)
            settled = free[:, None] & (np.abs(strategy - 0.5) > 0.5 - _RESIDUE)
            strategy[settled] = strategy[settled].round()
            latest = priced(rough)
            best = min(best, latest, key=_shortfall)
            if _shortfall(best) <= tolerance:
                break
        return best

    settle(_ROUGH_TOLERANCE, _MOST_ROUGH_ROUNDS, rough=True)
    fine = min(_TOLERANCE, _TOLERANCE_A_NODE * len(tree.nodes))
    return settle(_QUICK_TOLERANCE if quick and game.seats > 2 else fine, _MOST_ROUNDS, rough=False)


def _first_guess(game: Game, locks: tuple[Lock, ...]) -> tuple[Floats, NDArray[np.bool_]]:
    """A strategy, and which of its nodes may change. Of two locks on a node, the later one holds."""
    nodes = tree_for(game.seats).nodes
    guesses = [class_weights(top_range(share)) for share in _FIRST_GUESS]
    strategy = np.array([guesses[len(node) - 1] for node in nodes])
    free = np.array([game.has_choice(node) for node in nodes])
    strategy[~free] = 1
    for lock in locks:
        locked = [lock.covers(node) and game.has_choice(node) for node in nodes]
        strategy[locked], free[locked] = lock.weights, False
    return strategy, free


def _price(tree: Tree, payoffs: Payoffs, strategy: Floats, rough: bool = False) -> tuple[Values, Overcalls]:
    overcalls = overcall_values(tree, payoffs, strategy, rough)
    return shove_and_call_values(tree, payoffs, strategy, overcalls), overcalls


def _shortfall(solution: Solution) -> float:
    """The worst that is given up anywhere. Nodes that are seldom reached count too: their grids are shown."""
    early, late = np.split(solution.regrets, [solution.tree.calls.span.stop])
    return float(max(solution.exploitability, early.max(), late.max(initial=0) / _OVERCALL_SLACK))
