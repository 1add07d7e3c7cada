"""The strength of five, six or seven cards, for many hands at once.

A hand's rank runs from 1 (7-5-4-3-2) to 7,462 (a royal flush): higher wins, equal splits. It is

    max(plain[sum of the cards' rank keys], flush[13-bit mask of the longest suit])

Both tables are derived from treys' five-card tables, so our rank is 7,463 minus treys' rank.
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike, NDArray
from treys import Card as TreysCard
from treys.lookup import LookupTable

from core.poker.cards import Card

Cards = NDArray[np.intp]
Ranks = NDArray[np.int16]

BEST_RANK = 7462


class HandClass(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8

    @property
    def label(self) -> str:
        """`high card` … `straight flush`."""
        return self.name.lower().replace("_", " ")


CLASS_FLOORS = np.cumsum([1, 1277, 2860, 858, 858, 10, 1277, 156, 156])
"""The lowest rank of each `HandClass`."""

# For each hand size, the smallest increasing keys whose sums tell all multisets of ranks apart.
_RANK_KEYS = {
    5: np.array([0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415]),
    6: np.array([0, 1, 5, 22, 98, 422, 1734, 5760, 14270, 37951, 90838, 206930, 436437]),
    7: np.array([0, 1, 5, 22, 98, 453, 2031, 8698, 22854, 83661, 262349, 636345, 1479181]),
}
_DECK = np.arange(52)
# A card's key holds its rank key in the low bits and, above them, a four-bit counter for each suit.
_COUNTERS = 32
_RANK_PART = (1 << _COUNTERS) - 1
_EACH_COUNTER = 0x1111 << _COUNTERS
_CARD_KEYS = {
    size: keys[_DECK >> 2] + (1 << _COUNTERS + 4 * (_DECK & 3)) for size, keys in _RANK_KEYS.items()
}
_SUIT_BITS = np.where(np.arange(4)[:, None] == _DECK & 3, 1 << (_DECK >> 2), 0)  # [suit, card]
# Hands a pass: few enough for the working arrays to stay in the processor's cache.
_CHUNK = 8192


_treys_tables = cache(LookupTable)


def _five_card_ranks(card_ranks: Cards, lookup: dict[int, int]) -> list[int]:
    products = np.array(TreysCard.PRIMES)[card_ranks].prod(axis=1)
    return [BEST_RANK + 1 - lookup[product] for product in products.tolist()]


def _rank_multisets(size: int) -> Cards:
    """[multiset, size], ascending, without five of a kind."""
    multisets = np.array(list(combinations_with_replacement(range(13), size)))
    possible: Cards = multisets[(multisets[:, 4:] != multisets[:, :-4]).all(axis=1)]
    return possible


@cache
def _plain_table(size: int) -> Ranks:
    """Rank by sum of rank keys, suits ignored. A bigger hand is the best of those one card smaller."""
    keys = _RANK_KEYS[size]
    table = np.zeros(size * keys[-1] + 1, dtype=np.int16)
    smaller = _rank_multisets(max(size - 1, 5))
    sums = keys[smaller].sum(axis=1)
    if size == 5:
        table[sums] = _five_card_ranks(smaller, _treys_tables().unsuited_lookup)
        return table
    ranks = _plain_table(size - 1)[_RANK_KEYS[size - 1][smaller].sum(axis=1)]
    for added, key in enumerate(keys):
        fits = (smaller == added).sum(axis=1) < 4
        np.maximum.at(table, sums[fits] + key, ranks[fits])
    return table


@cache
def _flush_table() -> Ranks:
    """Rank by the mask of one suit's cards; 0 for fewer than five."""
    fives = np.array(list(combinations(range(13), 5)))
    table = np.zeros(1 << 13, dtype=np.int16)
    table[(1 << fives).sum(axis=1)] = _five_card_ranks(fives, _treys_tables().flush_lookup)
    masks = np.arange(1 << 13)
    for bit in range(13):
        table = np.maximum(table, table[masks & ~(1 << bit)])
    return table


def _row_sums(values: Cards) -> Cards:
    # Several times quicker than sum(axis=1) on rows this short.
    total: Cards = values[:, 0] + values[:, 1]
    for column in range(2, values.shape[1]):
        total += values[:, column]
    return total


def _long_suits(cards: Cards, keys: Cards, at_least: int) -> tuple[Cards, Cards, Cards]:
    """The rows that hold `at_least` cards of a suit, with that suit and the mask of its ranks."""
    flags = (keys + (8 - at_least) * _EACH_COUNTER) & (8 * _EACH_COUNTER)
    rows = np.flatnonzero(flags != 0)
    suits = np.bitwise_count((flags[rows] >> _COUNTERS) - 1).astype(np.intp) >> 2
    masks = _row_sums(_SUIT_BITS.take(cards.take(rows, axis=0) + 52 * suits[:, None]))
    return rows, suits, masks


def rank_hands(cards: ArrayLike) -> Ranks:
    """[..., 5 to 7 cards] → [...]. A hand that repeats a card gets a meaningless rank."""
    hands = np.asarray(cards)
    size = hands.shape[-1]
    plain, flush = _plain_table(size), _flush_table()
    flat = hands.reshape(-1, size)
    ranks = np.empty(len(flat), dtype=np.int16)
    for start in range(0, len(flat), _CHUNK):
        chunk, out = flat[start : start + _CHUNK], ranks[start : start + _CHUNK]
        keys = _row_sums(_CARD_KEYS[size].take(chunk, mode="clip"))
        plain.take(keys & _RANK_PART, out=out, mode="clip")
        rows, _, masks = _long_suits(chunk, keys, 5)
        # Seven cards cannot hold both a flush and a full house or quads.
        out[rows] = flush.take(masks, mode="clip")
    return ranks.reshape(hands.shape[:-1])


def rank_holdings(holdings: ArrayLike, boards: ArrayLike) -> Ranks:
    """Every Hold'em holding on every board: [holding, 2], [board, 3 to 5] → [holding, board].

    Keys add, so each board is summed once. Where a holding and a board share a card the rank is meaningless.
    """
    holes, shared = np.asarray(holdings, dtype=np.intp), np.asarray(boards, dtype=np.intp)
    size = shared.shape[1] + 2
    board_keys = _row_sums(_CARD_KEYS[size].take(shared))
    pair_keys, pair_of = np.unique(_row_sums(_RANK_KEYS[size][holes >> 2]), return_inverse=True)
    ranks: Ranks = _plain_table(size).take(pair_keys[:, None] + (board_keys & _RANK_PART), mode="clip")[
        pair_of
    ]
    rows, suits, board_masks = _long_suits(shared, board_keys, 3)
    hole_masks = (_SUIT_BITS[:, holes[:, 0]] | _SUIT_BITS[:, holes[:, 1]]).T  # [holding, suit]
    flushes = _flush_table().take(hole_masks.take(suits, axis=1) | board_masks, mode="clip")
    ranks[:, rows] = np.maximum(ranks.take(rows, axis=1), flushes)
    return ranks


def rank_hand(cards: Sequence[Card]) -> int:
    return int(rank_hands(cards))


def hand_classes(ranks: ArrayLike) -> NDArray[np.intp]:
    """The `HandClass` value of each rank."""
    return np.searchsorted(CLASS_FLOORS, np.asarray(ranks), side="right") - 1


def hand_class(rank: int) -> HandClass:
    return HandClass(int(hand_classes(rank)))
