"""What every Hold'em hand is on one board, in players' words: a set, top pair, a flush draw, air.

A hand is named for what its own cards add. On 9-9-5, 7-5 is second pair and not two pair, and a straight
that the board gives everyone is nobody's straight.
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

from core.poker.cards import COMBOS, Card, rank_of, suit_of
from core.poker.evaluator import HandClass, hand_class, hand_classes, rank_hand, rank_holdings
from core.poker.hands import ACE

Mask = NDArray[np.bool_]

_HIGH, _LOW = COMBOS[:, 1] >> 2, COMBOS[:, 0] >> 2


class HandKind(IntEnum):
    """A hand is the first of these that fits, so a pair with a draw counts as its pair."""

    STRAIGHT_FLUSH = 0
    QUADS = 1
    FULL_HOUSE = 2
    FLUSH = 3
    STRAIGHT = 4
    SET = 5
    TRIPS = 6
    TWO_PAIR = 7
    OVERPAIR = 8
    TOP_PAIR = 9
    SECOND_PAIR = 10
    """Or a pocket pair between the board's top two ranks."""
    WEAK_PAIR = 11
    COMBO_DRAW = 12
    FLUSH_DRAW = 13
    OPEN_ENDER = 14
    """Or a double gutshot."""
    GUTSHOT = 15
    ACE_HIGH = 16
    AIR = 17
    BOARD_ONLY = 18
    """The board is a straight or better, and the hand adds nothing."""

    @property
    def label(self) -> str:
        """`top pair`."""
        return _LABELS.get(self, self.name.lower().replace("_", " "))

    @property
    def plural(self) -> str:
        """As in "sets and top pair call"."""
        if self in _UNCOUNTED:
            return self.label
        return self.label + ("es" if self.label.endswith("sh") else "s")

    @property
    def singular(self) -> str:
        """As in "you have a set"."""
        if self in _UNCOUNTED:
            return self.label
        return ("an " if self.label.startswith("o") else "a ") + self.label


DRAWS = (HandKind.COMBO_DRAW, HandKind.FLUSH_DRAW, HandKind.OPEN_ENDER, HandKind.GUTSHOT)
_LABELS = {HandKind.OPEN_ENDER: "open-ender", HandKind.ACE_HIGH: "ace-high", HandKind.BOARD_ONLY: "the board"}
_UNCOUNTED = (
    *(HandKind.QUADS, HandKind.TRIPS, HandKind.TWO_PAIR, HandKind.TOP_PAIR, HandKind.SECOND_PAIR),
    *(HandKind.ACE_HIGH, HandKind.AIR, HandKind.BOARD_ONLY),
)


def hand_kinds(board: Sequence[Card]) -> NDArray[np.intp]:
    """[combo]: each `HandKind`, on three to five cards. Meaningless for a combo that holds a board card."""
    made, draws = _made_kinds(board), draw_kinds(board)
    return np.where(draws == HandKind.AIR, made, np.minimum(made, draws))


def draw_kinds(board: Sequence[Card]) -> NDArray[np.intp]:
    """[combo]: one of `DRAWS`, whatever pair goes with it, or `AIR` for none. The river has no draws."""
    if len(board) == 5:
        return np.full(len(COMBOS), HandKind.AIR, dtype=np.intp)
    classes = hand_classes(rank_holdings(COMBOS, [board])[:, 0])
    on_board = np.bincount([suit_of(card) for card in board], minlength=4)
    first, second = (COMBOS & 3).T
    longest_suit = np.maximum(on_board[first], on_board[second]) + 1 + (first == second)
    flush = (longest_suit == 4) & (classes < HandClass.FLUSH)

    shared = sum({1 << rank_of(card) for card in board})
    ours, best, added = shared | 1 << _HIGH | 1 << _LOW, _best_straights(), 1 << np.arange(13)
    ends = (best[ours[:, None] | added] > best[shared | added]).sum(axis=1) * (classes < HandClass.STRAIGHT)
    return np.select([flush & (ends > 0), flush, ends > 1, ends > 0], DRAWS, HandKind.AIR)


def _made_kinds(board: Sequence[Card]) -> NDArray[np.intp]:
    ranks = rank_holdings(COMBOS, [board])[:, 0]
    classes = hand_classes(ranks)
    copies = np.bincount([rank_of(card) for card in board], minlength=13)
    board_ranks = sorted({rank_of(card) for card in board}, reverse=True)
    top, second, *_ = (*board_ranks, -1)
    board_pairs = [rank for rank in board_ranks if copies[rank] >= 2]
    pocket = _HIGH == _LOW

    # Only two pairs play, so the board's own can counterfeit a lower one.
    highest_pair, second_pair, *_ = (*board_pairs, -1, -1)
    pair = np.select([pocket | (copies[_HIGH] == 1), copies[_LOW] == 1], [_HIGH, _LOW], -1)
    has_pair = (pair > second_pair) & (copies.max() < 4)
    both_pair = ~pocket & (copies[_HIGH] == 1) & (copies[_LOW] == 1) & (highest_pair < _LOW)
    three = (classes == HandClass.THREE_OF_A_KIND) & (copies.max() < 3)

    alone = rank_hand(board) if len(board) == 5 else 0
    plays_board = (ranks == alone) & (bool(alone) and hand_class(alone) >= HandClass.STRAIGHT)
    tests: dict[HandKind, Mask] = {
        HandKind.BOARD_ONLY: plays_board,
        HandKind.STRAIGHT_FLUSH: classes == HandClass.STRAIGHT_FLUSH,
        HandKind.QUADS: (classes == HandClass.FOUR_OF_A_KIND) & (copies.max() < 4),
        HandKind.FULL_HOUSE: classes == HandClass.FULL_HOUSE,
        HandKind.FLUSH: classes == HandClass.FLUSH,
        HandKind.STRAIGHT: classes == HandClass.STRAIGHT,
        HandKind.SET: three & pocket,
        HandKind.TRIPS: three,
        HandKind.TWO_PAIR: both_pair,
        HandKind.OVERPAIR: has_pair & (pair > top),
        HandKind.TOP_PAIR: has_pair & (pair == top),
        HandKind.SECOND_PAIR: has_pair & (pair >= second),
        HandKind.WEAK_PAIR: has_pair,
        HandKind.ACE_HIGH: _HIGH == ACE,
    }
    return np.select(list(tests.values()), list(tests), HandKind.AIR)


@cache
def _best_straights() -> NDArray[np.int8]:
    """By 13-bit set of ranks: its best straight, from 1 for the wheel to 10, or 0."""
    rank_sets = np.arange(1 << 13)
    best = np.zeros(1 << 13, dtype=np.int8)
    for height, run in enumerate([0b1_0000_0000_1111, *(0b11111 << low for low in range(9))], start=1):
        best[rank_sets & run == run] = height
    return best
