"""The ways that a board can be completed."""

from collections.abc import Sequence
from math import comb

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.poker.cards import DECK, Card

SuitGroups = Sequence[Sequence[int]]
"""Sets of suits that can be swapped for each other without changing a problem."""

CLUBS_MASK = sum(1 << card for card in DECK[::4])
"""The `card_masks` bits of one suit; shift it by a suit to get that one."""


def card_masks(cards: ArrayLike) -> NDArray[np.int64]:
    """[..., card] → [...], one bit a card: two sets of cards clash where `a & b` is not 0."""
    array = np.asarray(cards, dtype=np.int64)
    masks = np.zeros(array.shape[:-1], dtype=np.int64)
    for column in range(array.shape[-1]):
        masks |= 1 << array[..., column]
    return masks


def unseen_cards(seen: Sequence[Card]) -> list[Card]:
    return [card for card in DECK if card not in seen]


def card_subsets(cards: Sequence[Card], size: int) -> NDArray[np.int8]:
    """[subset, size]: every choice of `size` cards.

    In this (colexicographic) order the subsets of the first n cards come first, so each size is built from
    slices of the last.
    """
    subsets = np.zeros((1, 0), dtype=np.int8)
    for width in range(1, size + 1):
        grown = np.empty((comb(len(cards), width), width), dtype=np.int8, order="F")
        for index, card in enumerate(cards):
            block = grown[comb(index, width) : comb(index + 1, width)]
            block[:, :-1] = subsets[: len(block)]
            block[:, -1] = card
        subsets = grown
    return subsets


def complete_boards(board: Sequence[Card], unseen: Sequence[Card]) -> NDArray[np.int8]:
    """[runout, 5]: the board followed by every choice of the cards to come."""
    to_come = card_subsets(unseen, 5 - len(board))
    if not board:
        return to_come
    return np.hstack((np.tile(np.array(board, dtype=np.int8), (len(to_come), 1)), to_come))


def distinct_boards(
    boards: NDArray[np.int8], groups: SuitGroups
) -> tuple[NDArray[np.int8], NDArray[np.float64]]:
    """One board for each set that differ only by swapping suits within a group, and the size of each set."""
    counts = np.ones(len(boards))
    for group in groups:
        if len(group) < 2:
            continue
        held = np.zeros((len(group), len(boards)), dtype=np.int16)  # [suit, board]: the mask of ranks
        for cards in boards.T:
            bits = np.int16(1) << (cards >> 2).astype(np.int16)
            for row, suit in zip(held, group, strict=True):
                row |= bits * (cards & 3 == suit)
        kept = np.flatnonzero((held[:-1] >= held[1:]).all(axis=0))
        boards, counts, held = boards[kept], counts[kept], held[:, kept]
        # The multinomial coefficient, a suit at a time: n! over the factorial of each run of equal masks.
        for index in range(1, len(group)):
            counts = counts * (index + 1) / (held[: index + 1] == held[index]).sum(axis=0)
    return boards, counts
