"""Cards, two-card combos and the 169 starting-hand classes.

A card is an int from 0 to 51: `card >> 2` is its rank (0 is a deuce, 12 an ace) and `card & 3` its suit.
A class is a cell of the 13×13 grid, row by row from AA, with suited hands above the diagonal.
"""

from collections.abc import Iterable
from itertools import combinations

import numpy as np

Card = int

RANKS = "23456789TJQKA"
SUITS = "cdhs"
# U+FE0E asks for the text glyph: as emoji, the black suits vanish on Discord's dark theme.
SUIT_SYMBOLS = tuple(symbol + "\ufe0e" for symbol in "♣♦♥♠")
DECK = range(52)


def rank_of(card: Card) -> int:
    return card >> 2


def suit_of(card: Card) -> int:
    return card & 3


def card_name(card: Card) -> str:
    """`Td`: the form used in JSON and stored scenarios."""
    return RANKS[rank_of(card)] + SUITS[suit_of(card)]


def card_names(cards: Iterable[Card]) -> tuple[str, ...]:
    return tuple(card_name(card) for card in cards)


def cards_named(names: str | Iterable[str]) -> tuple[Card, ...]:
    """Cards from exact names such as `AsKd`. What people type goes through `core.parsing.cards`."""
    text = "".join(names).replace(" ", "")
    return tuple(RANKS.index(r) * 4 + SUITS.index(s) for r, s in zip(text[::2], text[1::2], strict=True))


def show_cards(cards: Iterable[Card]) -> str:
    """`T♦ 9♠`: the form used in messages."""
    return " ".join(RANKS[rank_of(card)] + SUIT_SYMBOLS[suit_of(card)] for card in cards)


def class_of(first: Card, second: Card) -> int:
    high, low = sorted((12 - rank_of(first), 12 - rank_of(second)))
    return high * 13 + low if suit_of(first) == suit_of(second) else low * 13 + high


def _class_name(row: int, column: int) -> str:
    name = RANKS[12 - min(row, column)] + RANKS[12 - max(row, column)]
    return name if row == column else name + ("s" if row < column else "o")


CLASS_NAMES = tuple(_class_name(row, column) for row in range(13) for column in range(13))

COMBOS = np.array(list(combinations(DECK, 2)), dtype=np.intp)
"""[combo, 2]: the 1,326 two-card hands, lower card first. A range is one weight for each."""

COMBO_CLASS = np.array([class_of(first, second) for first, second in COMBOS.tolist()], dtype=np.intp)
CLASS_SIZES = np.bincount(COMBO_CLASS)


def combo_of(first: Card, second: Card) -> int:
    low, high = sorted((first, second))
    return low * (103 - low) // 2 + high - low - 1
