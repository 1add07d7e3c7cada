"""A spot laid out in arrays, and the passes over it."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from core.poker.postflop.kernels import DOWN, UP, Floats, Pass, Side, visit
from core.poker.postflop.payoffs import LOSS, TIE, WIN, price
from core.poker.postflop.quick_turn import lay_out_turns, matrix_payoffs
from core.poker.postflop.runouts import LANES, Hands, Runouts, deal_runouts, lay_out_hands
from core.poker.postflop.spot import IP, OOP, PLAYERS, Spot, unblocked
from core.poker.postflop.tree import Ending, StreetTree, build_tree

_NO_MATRICES = np.zeros((0, 0, 0, 0), dtype=np.float32)


class Game:
    """Values are in starting pots, less a half, so that in chips the two players' values sum to zero."""

    def __init__(self, spot: Spot) -> None:
        self.spot = spot
        self.trees = build_tree(spot)
        self.runouts = deal_runouts(spot)
        self.stakes = sorted({ending.stake for tree in self.trees for ending in tree.endings})
        self.payoffs = price(spot, self.stakes)
        self.streets: list[list[Side]] = []
        """[street][player]"""
        combos = [hands[None] for hands in spot.hands]
        for tree, runouts in zip(self.trees, self.runouts, strict=True):
            if spot.approximate and self.streets:
                hands, matrices = lay_out_turns(spot, runouts)
                by_player = [matrices.swapaxes(2, 3).copy(), matrices]
            else:
                hands, by_player = lay_out_hands(runouts, combos), [_NO_MATRICES] * 2
            self.streets.append([self._side(p, tree, runouts, hands, by_player[p]) for p in PLAYERS])
            combos = [own.combos for own in hands]
        scaled = [weights / weights.max() for weights in spot.ranges]
        self._weights = [scaled[p][None, spot.hands[p]].astype(np.float32) for p in PLAYERS]
        self._deals = float(scaled[OOP] @ unblocked(scaled[IP]))

    def walk(self, player: int, walk: Pass) -> float:
        """One pass over the whole game. Returns the player's value."""
        values = np.zeros_like(self._weights[player])
        self._visit(player, walk, 0, 0, self._weights[1 - player], values)
        return float(values[0].astype(np.float64) @ self._weights[player][0]) / self._deals

    def in_range_order(self, player: int, table: Floats) -> Floats:
        """[..., hand] of the first street, from the kernels' order to that of `spot.hands`."""
        return table[..., self.streets[0][player].slots[0]]

    def _visit(
        self, player: int, walk: Pass, street: int, parent: int, reach: Floats, values: Floats
    ) -> None:
        own, other = self.streets[street][player], self.streets[street][1 - player]
        first, last = self.runouts[street].starts[parent : parent + 2]
        if street == len(self.streets) - 1:
            visit(own, other, first, last, reach, values, walk, DOWN | UP)
            return
        for board in range(first, last):
            visit(own, other, board, board + 1, reach, values, walk, DOWN)
            self._visit(player, walk, street + 1, board, other.flow, own.flow)
            visit(own, other, board, board + 1, reach, values, walk, UP)

    def _side(
        self, player: int, tree: StreetTree, runouts: Runouts, hands: Sequence[Hands], matrices: Floats
    ) -> Side:
        own, boards = hands[player], runouts.boards
        width = own.combos.shape[1]
        endings = sorted(tree.endings, key=lambda ending: (ending.folder is not None, ending.stake))
        spare = -len(endings) % LANES
        payoffs = self._payoffs(player, endings)
        if len(matrices):
            payoffs = matrix_payoffs(self.spot, player, endings, payoffs)
        nodes = [
            (node.before[player], node.first, node.first + len(node.steps)) for node in tree.nodes[player]
        ]
        merges_cards = runouts is not self.runouts[-1] and any(len(board.symmetries) > 1 for board in boards)
        actions = tree.sequences[player] - len(tree.entries)
        return Side(
            entries=np.array([entry[player] for entry in tree.entries], dtype=np.uint32),
            nodes=np.array(nodes, dtype=np.uint32).reshape(-1, 3),
            endings=np.array([ending.sequences[player] for ending in endings] + [0] * spare, dtype=np.uint32),
            showdowns=sum(ending.folder is None for ending in endings),
            payoffs=np.pad(payoffs, ((0, 0), (0, spare))).astype(np.float32, order="C"),
            matrices=matrices,
            chances=np.array([board.chance for board in boards], dtype=np.float32),
            counts=own.counts.astype(np.uint16),
            slots=own.slots.astype(np.uint16, order="C"),
            cards=own.cards.astype(np.uint8, order="C"),
            ranks=own.ranks,
            twins=hands[1 - player].places(own.combos).astype(np.uint16, order="C"),
            leaders=(own.leaders(boards) if merges_cards else np.zeros((0, 0))).astype(np.uint16),
            regrets=_zeros(len(boards), actions, width),
            average=_zeros(len(boards), actions, width),
            locked=_zeros(0, width),
            flow=_zeros(tree.sequences[player], width),
            # The extra row stays 0: it is the reach of a twin that the range lacks.
            by_hand=_zeros(width + 1, LANES),
            by_card=_zeros(52, LANES),
        )

    def _payoffs(self, player: int, endings: Sequence[Ending]) -> NDArray[np.float64]:
        """[result, ending]"""
        results = {None: (WIN, TIE, LOSS), player: (LOSS,) * 3, 1 - player: (WIN,) * 3}
        rows = np.array([results[ending.folder] for ending in endings], dtype=np.intp).reshape(-1, 3).T
        columns = np.searchsorted(self.stakes, [ending.stake for ending in endings])
        chips: NDArray[np.float64] = self.payoffs.chips[player][rows, columns]
        return chips / self.spot.pot - 0.5


def _zeros(*shape: int) -> Floats:
    """Aligned so that no load of sixteen lanes straddles two cache lines."""
    size = math.prod(shape)
    spare = np.zeros(size + LANES, dtype=np.float32)
    start = -spare.ctypes.data // spare.itemsize % LANES
    return spare[start : start + size].reshape(shape)
