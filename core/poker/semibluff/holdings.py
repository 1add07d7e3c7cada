"""The five kinds of hand that the opponent tells apart, for many boards and hands at once.

The first that fits, always using a hole card:

    strong   a straight, a flush, a set, trips, or both cards paired
    good     top pair or an overpair
    draw     a flush draw, or two ranks that complete a straight (never on the river)
    medium   any other pair
    air      the rest

A board with three of a suit or four to a straight demotes strong to good and good to medium, unless the
hand is a straight or better.
"""

from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

from core.poker.evaluator import Cards


class Holding(IntEnum):
    STRONG = 0
    GOOD = 1
    MEDIUM = 2
    DRAW = 3
    AIR = 4


def classify(boards: Cards, hands: Cards) -> NDArray[np.int8]:
    """boards [board, card] and hands [hand, 2] give [board, hand]. Meaningless where the two share a card."""
    rank_counts = ((boards >> 2)[..., None] == np.arange(13)).sum(axis=1, dtype=np.int8)
    suit_counts = ((boards & 3)[..., None] == np.arange(4)).sum(axis=1, dtype=np.int8)
    can_draw = boards.shape[1] < 5

    # Few hands differ in rank, so that part is worked out once for each pair of ranks.
    rank_pairs, pair_of_hand = np.unique(13 * (hands[:, 0] >> 2) + (hands[:, 1] >> 2), return_inverse=True)
    by_rank = _by_rank(rank_counts, *np.divmod(rank_pairs, 13), suit_counts.max(axis=1) >= 3, can_draw)
    holdings = by_rank[:, pair_of_hand]

    first, second = (hands & 3).T
    longest_suit = np.maximum(suit_counts[:, first], suit_counts[:, second]) + 1 + (first == second)
    if can_draw:
        unmade = holdings == _UNDER_PAIR
        holdings[(longest_suit == 4) & (unmade | (holdings == Holding.AIR))] = Holding.DRAW
    holdings[holdings == _UNDER_PAIR] = Holding.MEDIUM
    holdings[longest_suit >= 5] = Holding.STRONG
    return holdings


# A pair below top pair, which a flush draw outranks. A demoted top pair stays medium.
_UNDER_PAIR = len(Holding)


def _by_rank(
    rank_counts: NDArray[np.int8], first: Cards, second: Cards, flushy: NDArray[np.bool_], can_draw: bool
) -> NDArray[np.int8]:
    """[board, pair of ranks], as if no hand had a flush or a draw to one."""
    straight_top, completing = _straight_tables()
    board_ranks = ((rank_counts > 0) @ (1 << np.arange(13)))[:, None]
    all_ranks = board_ranks | (1 << first) | (1 << second)
    top_rank = 12 - (rank_counts[:, ::-1] > 0).argmax(axis=1)[:, None]
    first_hits, second_hits, pocket = rank_counts[:, first], rank_counts[:, second], first == second
    most_hits = np.maximum(first_hits, second_hits)
    both_hit = (first_hits > 0) & (second_hits > 0)
    board_pairs = (rank_counts >= 2).sum(axis=1)[:, None]
    board_trips = rank_counts.max(axis=1, keepdims=True) >= 3

    strong = both_hit | (most_hits >= 2)
    full = strong & (
        board_trips | (board_pairs >= 2) | (both_hit & (most_hits >= 2)) | (pocket & (board_pairs > 0))
    )
    straight = straight_top[all_ranks] > straight_top[board_ranks]
    good = (first == top_rank) | (second == top_rank) | (pocket & (first > top_rank))
    own_outs = completing[all_ranks] & ~completing[board_ranks]
    draw = (np.bitwise_count(own_outs) >= 2) & can_draw
    scary = (flushy[:, None] | (completing[board_ranks] > 0) | (straight_top[board_ranks] > 0)).astype(
        np.int8
    )
    return np.select(
        [straight | full, strong, good, draw, pocket | (most_hits > 0)],
        [Holding.STRONG, Holding.STRONG + scary, Holding.GOOD + scary, Holding.DRAW, _UNDER_PAIR],
        Holding.AIR,
    ).astype(np.int8)


@cache
def _straight_tables() -> tuple[NDArray[np.int8], NDArray[np.int16]]:
    """By 13-bit set of ranks: its best straight (1 to 10, or 0), and the ranks that would give it one."""
    rank_sets = np.arange(1 << 13)
    top = np.zeros(1 << 13, dtype=np.int8)
    for height, run in enumerate([0b1_0000_0000_1111, *(0b11111 << low for low in range(9))], start=1):
        top[rank_sets & run == run] = height
    completing = sum((top[rank_sets | 1 << rank] > top) << rank for rank in range(13))
    return top, np.asarray(completing, dtype=np.int16)
