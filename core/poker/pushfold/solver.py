"""Fictitious play: every hand at every node moves part of the way towards its best reply, over and over.

Step t moves by (RECENCY + 1) / (RECENCY + t), which weights the replies so far by about t^RECENCY and
soon forgets the poor early ones. Three-way showdowns are dear and change slowly, so they are priced once a
round. Convergence is not guaranteed with three or more players, so each round measures what is left.
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from core.poker.pushfold.game import Game, Node
from core.poker.pushfold.payoffs import Payoffs, payoffs_of
from core.poker.pushfold.tree import Floats, Tree, tree_for
from core.poker.pushfold.values import DEALT, Overcalls, Values, overcall_values, shove_and_call_values
from core.poker.ranges import class_weights, top_range

# What a shove or call may still give up, in big blinds, is this times the number of nodes: from 0.000005
# heads-up, where steps are cheap and there are published tables to match, to 0.0004 at ten seats.
_TOLERANCE = 2.5e-6
# Overcalls move only once a round, and seldom come up.
_OVERCALL_SLACK = 10
_RECENCY = 5
_STEPS_A_ROUND = 10
_MOST_ROUNDS = 60
# Shares of hands for the first guess at a shove, a call and an overcall.
_FIRST_GUESS = (0.3, 0.15, 0.05)
# A weight this near to 0 or 1 is only what remains of early steps.
_RESIDUE = 0.01


@dataclass(frozen=True)
class Lock:
    """A range that the solver may not change."""

    node: Node
    weights: tuple[float, ...]
    """[class]"""


@dataclass(frozen=True)
class Solution:
    game: Game
    tree: Tree
    payoffs: Payoffs
    strategy: Floats
    """[node, class]: how often the class goes all-in."""
    fixed: frozenset[Node]
    """The nodes that were locked, or that offer no choice."""
    values: Values
    overcalls: Overcalls

    def weights(self, node: Node) -> Floats:
        """[class]: how often each class goes all-in there."""
        weights: Floats = self.strategy[self.tree.index[node]]
        return weights

    def share(self, node: Node) -> float:
        """The share of all hands that goes all-in there."""
        return min(1.0, float(self.weights(node) @ DEALT))

    @cached_property
    def gains(self) -> Floats:
        """[node, class]: all-in less fold, in big blinds or their worth in prizes."""
        return np.vstack((self.values.gain, self.overcalls.gain))

    @cached_property
    def chip_gains(self) -> Floats:
        """The same in chips alone, against the same ranges."""
        return _priced(self.game, self.chip_payoffs, self.strategy).gains if self.game.payouts else self.gains

    @cached_property
    def chip_payoffs(self) -> Payoffs:
        return payoffs_of(replace(self.game, payouts=(), others=()))

    @cached_property
    def regrets(self) -> Floats:
        """[node]: what the best reply would gain there, once the hand has come to it."""
        regrets: Floats = (np.maximum(self.gains, 0) - self.strategy * self.gains) @ DEALT
        regrets[[self.tree.index[node] for node in self.fixed]] = 0
        return regrets

    @property
    def exploitability(self) -> float:
        """The most that any seat could gain in a hand by changing its own free ranges, in big blinds."""
        after_call = self.values.called[self.tree.overcalls.parent] * self.overcalls.turn
        turn = np.concatenate((self.values.turn, after_call))
        return float(np.bincount(self.tree.actor, turn * self.regrets).max())


@lru_cache(maxsize=16)
def solve(game: Game, locks: tuple[Lock, ...] = ()) -> Solution:
    """The equilibrium around the locked ranges. Recent solutions are kept and shared: never change one."""
    tree, payoffs = tree_for(game.seats), payoffs_of(game)
    fixed: dict[Node, tuple[float, ...] | float] = {lock.node: lock.weights for lock in locks}
    fixed |= {node: 1.0 for node in tree.nodes if not game.has_choice(node)}
    guesses = [class_weights(top_range(share)) for share in _FIRST_GUESS]
    strategy = np.array([guesses[len(node) - 1] for node in tree.nodes])
    for node, weights in fixed.items():
        strategy[tree.index[node]] = weights
    free = np.array([[node not in fixed] for node in tree.nodes])

    def move(nodes: slice, gain: Floats, step: int) -> None:
        strategy[nodes] += (_RECENCY + 1) / (_RECENCY + step) * free[nodes] * ((gain > 0) - strategy[nodes])

    early, late = slice(tree.calls.span.stop), tree.overcalls.span
    best = latest = _priced(game, payoffs, strategy, frozenset(fixed))
    for round_ in range(_MOST_ROUNDS):
        if _shortfall(best) <= 1:
            break
        move(late, latest.overcalls.gain, round_ + 1)
        for step in range(_STEPS_A_ROUND):
            values = (
                shove_and_call_values(tree, payoffs, strategy, latest.overcalls) if step else latest.values
            )
            move(early, values.gain, round_ * _STEPS_A_ROUND + step + 1)
        settled = free & (np.abs(strategy - 0.5) > 0.5 - _RESIDUE)
        strategy[settled] = strategy[settled].round()
        latest = _priced(game, payoffs, strategy, latest.fixed)
        best = min(best, latest, key=_shortfall)
    return best


def _priced(game: Game, payoffs: Payoffs, strategy: Floats, fixed: frozenset[Node] = frozenset()) -> Solution:
    tree = tree_for(game.seats)
    overcalls = overcall_values(tree, payoffs, strategy)
    values = shove_and_call_values(tree, payoffs, strategy, overcalls)
    return Solution(game, tree, payoffs, strategy.copy(), fixed, values, overcalls)


def _shortfall(solution: Solution) -> float:
    """How many times over its tolerance the worst measure is. Rare nodes count too: their grids are shown."""
    early, late = np.split(solution.regrets, [solution.tree.calls.span.stop])
    worst = max(solution.exploitability, early.max(), late.max(initial=0) / _OVERCALL_SLACK)
    return float(worst / (_TOLERANCE * len(solution.regrets)))
