"""Omaha ranks: exactly two cards from the hand and three from the board.

High ranks are the evaluator's. A low needs five different ranks, eight or under, with the ace low. Its rank
is also higher for a better hand (5-4-3-2-A is the best), and `NO_LOW` where there is none.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import combinations, permutations

import numpy as np
from numpy.typing import ArrayLike

from core.poker.cards import DECK, Card
from core.poker.evaluator import Cards, Ranks, rank_hands, rank_holdings
from core.poker.runouts import card_subsets

NO_LOW = 0

# Bit 0 is the ace and bit 7 the eight, so of two five-bit masks the smaller is the better low.
_LOW_BITS = np.array([1 << (rank + 1) % 13 & 0xFF for rank in range(13)], dtype=np.uint8).repeat(4)
_LOW_RANKS = np.array(
    [256 - mask if mask.bit_count() == 5 else NO_LOW for mask in range(256)], dtype=np.int16
)
_PAIRS = np.array(list(combinations(range(4), 2)))
_TRIPLES = card_subsets(DECK, 3).astype(np.intp)


def _low_masks(cards: ArrayLike) -> Cards:
    masks: Cards = np.bitwise_or.reduce(_LOW_BITS[np.asarray(cards)], axis=-1)
    return masks


def omaha_fives(holdings: ArrayLike, boards: ArrayLike) -> Cards:
    """[..., 4], [..., 3 to 5] → [..., choice, 5]: every legal hand, its two hole cards first."""
    holes, shared = np.asarray(holdings), np.asarray(boards)
    pairs = holes[..., _PAIRS][..., :, None, :]
    triples = shared[..., list(combinations(range(shared.shape[-1]), 3))][..., None, :, :]
    shape = np.broadcast_shapes(pairs.shape[:-1], triples.shape[:-1])
    fives = np.concatenate(
        (np.broadcast_to(pairs, (*shape, 2)), np.broadcast_to(triples, (*shape, 3))), axis=-1
    )
    return fives.reshape(*shape[:-2], shape[-2] * shape[-1], 5)


def rank_omaha_high(holdings: ArrayLike, boards: ArrayLike) -> Ranks:
    """[..., 4], [..., 3 to 5] → [...], broadcast."""
    best: Ranks = rank_hands(omaha_fives(holdings, boards)).max(axis=-1)
    return best


def rank_omaha_low(holdings: ArrayLike, boards: ArrayLike) -> Ranks:
    """[..., 4], [..., 3 to 5] → [...], broadcast."""
    shared = np.asarray(boards)
    pairs = _low_masks(np.asarray(holdings)[..., _PAIRS])
    triples = _low_masks(shared[..., list(combinations(range(shared.shape[-1]), 3))])
    best: Ranks = _LOW_RANKS[pairs[..., :, None] | triples[..., None, :]].max(axis=(-2, -1))
    return best


def _rank_low_holdings(pairs: Cards, triples: Cards) -> Ranks:
    ranks: Ranks = _LOW_RANKS[_low_masks(pairs)[:, None] | _low_masks(triples)]
    return ranks


def omaha_board_ranker(
    holdings: Cards, board: Sequence[Card], unseen: Sequence[Card], *, low: bool
) -> Callable[[ArrayLike], Ranks]:
    """A function from runouts of `board` ([runout, 5]) to ranks ([holding, runout]).

    Each pair of hole cards is ranked once with each three cards, which leaves ten look-ups a runout.
    """
    codes, pair_of = np.unique(holdings[:, _PAIRS] @ (64, 1), return_inverse=True)
    pairs = np.column_stack(np.divmod(codes, 64))
    to_come = np.isin(_TRIPLES, unseen).sum(axis=1)
    possible = (to_come <= 5 - len(board)) & (to_come + np.isin(_TRIPLES, board).sum(axis=1) == 3)
    rank = _rank_low_holdings if low else rank_holdings
    table = np.ascontiguousarray(rank(pairs, _TRIPLES[possible]).T)  # [triple, pair]
    row_of = np.zeros(1 << 18, dtype=np.intp)
    for order in permutations((1 << 12, 1 << 6, 1)):
        row_of[_TRIPLES[possible] @ order] = np.arange(len(table))

    def rank_runouts(runouts: ArrayLike) -> Ranks:
        triples = combinations(np.asarray(runouts).T.astype(np.intp, order="C"), 3)
        by_triple = (table.take(row_of.take(a << 12 | b << 6 | c), axis=0) for a, b, c in triples)
        by_pair = np.ascontiguousarray(reduce(np.maximum, by_triple).T)
        ranks: Ranks = reduce(np.maximum, (by_pair.take(pair, axis=0) for pair in pair_of.T))
        return ranks

    return rank_runouts
