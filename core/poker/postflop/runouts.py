"""The boards that each street can have, and each player's hands on them, laid out for the kernels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.poker.cards import COMBOS, DECK, Card
from core.poker.evaluator import rank_holdings
from core.poker.postflop.spot import PLAYERS, SUIT_SWAPS, SWAPPED_COMBOS, Spot

LANES = 16
"""How many floats the kernels work on at once."""

Indexes = NDArray[np.intp]

_NO_RANK = np.iinfo(np.int16).max
_NO_COMBO = len(COMBOS)
_HOLDS = np.ones((len(DECK), len(COMBOS) + 1), dtype=bool)
"""[card, combo]. The last column is padding, which no board leaves alive."""
_HOLDS[:, :-1] = (np.arange(52)[:, None, None] == COMBOS).any(axis=2)


class Board(NamedTuple):
    cards: tuple[Card, ...]
    chance: float
    """Of its last card or one that it stands for, once both players' cards are known."""
    symmetries: Indexes
    """The rows of `SUIT_SWAPS` that change nothing on this board."""


@dataclass(frozen=True)
class Runouts:
    """One street's boards."""

    boards: list[Board]
    starts: list[int]
    """[board of the street before]: where the boards that follow it begin; then their total."""

    @property
    def parents(self) -> Indexes:
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))


class Hands(NamedTuple):
    """One player's hands on each board of a street, weakest first on the river, then padding."""

    combos: Indexes
    """[board, hand]"""
    counts: Indexes
    """[board]"""
    slots: Indexes
    """[board, hand of the street before]: its place here, or the last place if the new card kills it."""
    ranks: NDArray[np.int16]
    """[board, hand]. Padding outranks every hand."""

    @property
    def cards(self) -> Indexes:
        """[board, hand, 2]"""
        return COMBOS.take(self.combos, axis=0, mode="clip")

    def places(self, combos: Indexes) -> Indexes:
        """[board, any]: where each of these combos is on its board. One past the padding if it is not."""
        boards, width = self.combos.shape
        place = np.full((boards, _NO_COMBO + 1), width, dtype=np.int16)
        np.put_along_axis(place, self.combos, np.arange(width, dtype=np.int16), axis=1)
        place[:, _NO_COMBO] = width
        return np.take_along_axis(place, combos, axis=1).astype(np.intp)

    def leaders(self, boards: Sequence[Board]) -> Indexes:
        """[board, hand]: the first of the hands that this one becomes when the board's like suits swap."""
        leaders = np.tile(np.arange(self.combos.shape[1]), (len(boards), 1))
        place = np.zeros(_NO_COMBO, dtype=np.intp)
        for row, combos, count, board in zip(leaders, self.combos, self.counts, boards, strict=True):
            place[combos[:count]] = np.arange(count)
            row[:count] = place[SWAPPED_COMBOS[board.symmetries[:, None], combos[:count]]].min(axis=0)
        return leaders


def padded(count: int) -> int:
    """A whole number of lanes, with at least one place to spare."""
    return (count // LANES + 1) * LANES


def deal_runouts(spot: Spot) -> list[Runouts]:
    """For each street that is bet. Of cards that differ only by a swap of like suits, one is dealt."""
    streets = [Runouts([Board(spot.board, 1, spot.symmetries())], [0, 1])]
    for _ in range(1 if spot.approximate else 5 - len(spot.board)):
        following = [_deal_next(board) for board in streets[-1].boards]
        starts = np.cumsum([0, *map(len, following)]).tolist()
        streets.append(Runouts([board for boards in following for board in boards], starts))
    return streets


def _deal_next(board: Board) -> list[Board]:
    swapped = SUIT_SWAPS[board.symmetries]
    stands_for = np.bincount(np.delete(swapped.min(axis=0), board.cards)).tolist()
    unseen = len(DECK) - len(board.cards) - 4
    return [
        Board((*board.cards, card), cards / unseen, board.symmetries[swapped[:, card] == card])
        for card, cards in enumerate(stands_for)
        if cards
    ]


def lay_out_hands(runouts: Runouts, combos_before: Sequence[Indexes]) -> list[Hands]:
    """[player], from each player's [board, hand] combos on the street before."""
    boards = np.array([board.cards for board in runouts.boards])
    return [_hands_on(boards, combos_before[player][runouts.parents]) for player in PLAYERS]


def _hands_on(boards: Indexes, combos: Indexes) -> Hands:
    dead = _HOLDS[boards[:, -1:], combos]
    ranks = np.zeros(combos.shape, dtype=np.int16)
    if boards.shape[1] == 5:
        by_combo = rank_holdings(COMBOS, boards).T
        ranks = np.take_along_axis(by_combo, np.minimum(combos, _NO_COMBO - 1), axis=1)
    ranks[dead] = _NO_RANK
    counts = (~dead).sum(axis=1)
    width = padded(int(counts.max()))
    slots = np.empty_like(combos)
    np.put_along_axis(slots, ranks.argsort(axis=1, kind="stable"), np.arange(combos.shape[1]), axis=1)
    slots[dead] = width - 1
    sorted_combos = np.full((len(boards), width), _NO_COMBO)
    sorted_ranks = np.full((len(boards), width), _NO_RANK, dtype=np.int16)
    np.put_along_axis(sorted_combos, slots, np.where(dead, _NO_COMBO, combos), axis=1)
    np.put_along_axis(sorted_ranks, slots, ranks, axis=1)
    return Hands(sorted_combos, counts, slots, sorted_ranks)
