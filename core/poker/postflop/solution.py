"""A solved spot's first street: small enough to store, and readable without numba."""

import pickle
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.poker.cards import COMBOS, Card
from core.poker.hand_state import HandState
from core.poker.postflop.spot import IP, OOP, Line, Sizes, Spot, Step, unblocked
from core.poker.ranges import Range, without_cards

Floats = NDArray[np.float64]

_LEAST_FREQUENCY = 1e-9
"""Given to an action that is never taken, so that every line has ranges."""
_LEAST_WEIGHT = 1e-3
"""Of a range's heaviest hand. Lighter ones are left out of the next street."""


class SolvedNode(NamedTuple):
    player: int
    steps: tuple[Step, ...]
    strategy: NDArray[np.float16]
    """[action, hand of `Spot.hands`]"""
    ev: NDArray[np.float16]
    """[action, hand], in starting pots."""


@dataclass(frozen=True, eq=False)
class Decision:
    line: Line
    player: int
    state: HandState
    steps: tuple[Step, ...]
    held: NDArray[np.bool_]
    """[combo]: the player's starting range, all of which has a strategy and EVs."""
    reach: Floats
    """[player, combo]: each hand's weight, times how often it has played this line."""
    strategy: Floats
    """[action, combo]"""
    ev: Floats
    """[action, combo]: in chips from this decision, so a fold is 0."""
    chance: float
    """How often play gets here."""

    @property
    def names(self) -> tuple[str, ...]:
        """[action]: `fold`, `check`, `call`, `bet`, `raise` or `all_in`."""
        return tuple("all_in" if step.to == self.state.all_in else step.move.value for step in self.steps)

    @property
    def weights(self) -> Range:
        """[combo]: how likely the player is to hold it here."""
        weights: Range = self.reach[self.player] * unblocked(self.reach[1 - self.player])
        return weights / (float(weights.sum()) or 1)

    @property
    def frequencies(self) -> Floats:
        """[action]"""
        return self.strategy @ self.weights


@dataclass(frozen=True, eq=False)
class Solution:
    spot: Spot
    ev: tuple[float, float]
    """[player]: in chips, at the start of the street. Without prizes they sum to the pot."""
    exploitability: float
    """The mean of what each player could gain by a best response, as a share of the pot."""
    iterations: int
    chip_worth: tuple[float, float]
    """[player]: the money that a chip of EV stands for. Winning the starting pot counts as `spot.pot`."""
    nodes: dict[Line, SolvedNode]

    def __getstate__(self) -> bytes:
        """Compressed, since like hands repeat each other's numbers."""
        return zlib.compress(pickle.dumps(vars(self)))

    def __setstate__(self, state: bytes) -> None:
        vars(self).update(pickle.loads(zlib.decompress(state)))

    @property
    def approximate(self) -> bool:
        return self.spot.approximate

    @property
    def lines(self) -> tuple[Line, ...]:
        """The line to each decision, shortest first."""
        return tuple(sorted(self.nodes, key=len))

    def at(self, line: Line = ()) -> Decision:
        node, ranges, reach = self.nodes[line], self.spot.ranges, self.reach(line)
        return Decision(
            line,
            node.player,
            self.spot.state_at(line),
            node.steps,
            held=ranges[node.player] > 0,
            reach=reach,
            strategy=self._strategy(node),
            ev=self._by_combo(node.player, node.ev) * self.spot.pot,
            chance=float(reach[OOP] @ unblocked(reach[IP]) / (ranges[OOP] @ unblocked(ranges[IP]))),
        )

    def reach(self, line: Line) -> Floats:
        """[player, combo]: the ranges that the line leaves."""
        reach = np.array(self.spot.ranges)
        for length, step in enumerate(line):
            node = self.nodes[line[:length]]
            reach[node.player] *= np.maximum(self._strategy(node)[node.steps.index(step)], _LEAST_FREQUENCY)
        return reach

    def next_spot(self, line: Line, card: Card, sizes: Sequence[Sizes] = ()) -> Spot:
        """The next street, to be solved from the ranges that this line leaves."""
        spot, state = self.spot, self.spot.state_at(line)
        if state.waiting or state.is_over or not all(state.stacks):
            raise ValueError("no betting follows that line on the next street")
        oop, ip = (_main_hands(without_cards(weights, [card])) for weights in self.reach(line))
        table = spot.table
        if table is not None:
            staked = state.put_in[0]
            stacks = (stack - staked * (seat in spot.seats) for seat, stack in enumerate(table.stacks))
            table = replace(table, stacks=tuple(stacks))
        board, stack = (*spot.board, card), state.stacks[0]
        return Spot(
            board, (oop, ip), state.pot, stack, tuple(sizes), chip=spot.chip, table=table, seats=spot.seats
        )

    def _strategy(self, node: SolvedNode) -> Floats:
        shares = node.strategy.astype(np.float64)
        return self._by_combo(node.player, shares / shares.sum(axis=0))

    def _by_combo(self, player: int, by_hand: NDArray[np.floating]) -> Floats:
        table = np.zeros((len(by_hand), len(COMBOS)))
        table[:, self.spot.hands[player]] = by_hand
        return table


def _main_hands(weights: Range) -> Range:
    scaled = weights / (weights.max() or 1)
    return np.where(scaled < _LEAST_WEIGHT, 0, scaled)
