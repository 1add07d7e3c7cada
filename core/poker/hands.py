"""The five cards that play, in the order in which they are compared.

`core.poker.evaluator` ranks hands in bulk. This keeps a hand's structure, so that a result can be explained.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from core.poker.cards import Card, rank_of, suit_of
from core.poker.evaluator import HandClass, rank_hands

ACE = 12
HIGHEST_LOW_CARD = 8
_WHEEL = (ACE, 3, 2, 1, 0)


_PAIRED = {
    (2, 1, 1, 1): HandClass.PAIR,
    (2, 2, 1): HandClass.TWO_PAIR,
    (3, 1, 1): HandClass.THREE_OF_A_KIND,
    (3, 2): HandClass.FULL_HOUSE,
    (4, 1): HandClass.FOUR_OF_A_KIND,
}
_FIRST_KICKER = {
    HandClass.HIGH_CARD: 1,
    HandClass.PAIR: 1,
    HandClass.TWO_PAIR: 2,
    HandClass.THREE_OF_A_KIND: 1,
    HandClass.FOUR_OF_A_KIND: 1,
}


@dataclass(frozen=True, order=True)
class Hand:
    """Greater is better, and suits never break a tie."""

    category: HandClass
    ranks: tuple[int, ...]
    """The different ranks, the most telling first: kings full of aces is (king, ace)."""
    cards: tuple[Card, ...] = field(compare=False)

    @property
    def made(self) -> tuple[int, ...]:
        """The ranks that are not kickers."""
        return self.ranks[: _FIRST_KICKER.get(self.category)]

    @property
    def kickers(self) -> tuple[int, ...]:
        return self.ranks[len(self.made) :]


@dataclass(frozen=True, order=True)
class Low:
    """Five different ranks, eight or under. Smaller is better; straights and flushes do not count."""

    pips: tuple[int, ...]
    """Highest first, with the ace as 1."""
    cards: tuple[Card, ...] = field(compare=False)


def read_hand(cards: Sequence[Card]) -> Hand:
    """Exactly these five cards."""
    counts = Counter(map(rank_of, cards))
    ranks = tuple(sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True))
    category = _PAIRED.get(tuple(counts[rank] for rank in ranks))
    if category is None:
        straight = ranks == _WHEEL or ranks[0] - ranks[-1] == 4
        if len(set(map(suit_of, cards))) == 1:
            category = HandClass.STRAIGHT_FLUSH if straight else HandClass.FLUSH
        else:
            category = HandClass.STRAIGHT if straight else HandClass.HIGH_CARD
        if ranks == _WHEEL:
            ranks = (*ranks[1:], ACE)
    return Hand(category, ranks, tuple(sorted(cards, key=lambda card: ranks.index(rank_of(card)))))


def best_hand(own: Sequence[Card], board: Sequence[Card] = ()) -> Hand:
    """Any five cards. Where a player's card only equals one on the board, the board's is named."""
    return _strongest(list(combinations((*board, *own), 5)))


def best_omaha_hand(own: Sequence[Card], board: Sequence[Card]) -> Hand:
    return _strongest(list(_two_plus_three(own, board)))


def best_omaha_low(own: Sequence[Card], board: Sequence[Card]) -> Low | None:
    return min(filter(None, map(read_low, _two_plus_three(own, board))), default=None)


def low_pip(card: Card) -> int:
    """A card's face value with the ace as 1."""
    return 1 if rank_of(card) == ACE else rank_of(card) + 2


def low_pips(cards: Sequence[Card]) -> set[int]:
    """The different values among these cards that a low could use."""
    return {pip for pip in map(low_pip, cards) if pip <= HIGHEST_LOW_CARD}


def read_low(cards: Sequence[Card]) -> Low | None:
    """Exactly these five cards."""
    if len(low_pips(cards)) < 5:
        return None
    ordered = tuple(sorted(cards, key=low_pip, reverse=True))
    return Low(tuple(map(low_pip, ordered)), ordered)


def _strongest(fives: Sequence[Sequence[Card]]) -> Hand:
    return read_hand(fives[int(rank_hands(fives).argmax())])


def _two_plus_three(own: Sequence[Card], board: Sequence[Card]) -> Iterator[tuple[Card, ...]]:
    return (two + three for two in combinations(own, 2) for three in combinations(board, 3))
