"""Who opens the betting in the stud games, which have no button: the face-up cards decide."""

from collections import Counter
from collections.abc import Sequence

from core.poker.cards import Card, rank_of, suit_of
from core.poker.hands import low_pip


def bring_in(door_cards: Sequence[Card], razz: bool = False) -> int:
    """The worst card showing: the lowest, or in razz the highest. Suits (c, d, h, s upwards) break ties."""
    if razz:
        return door_cards.index(max(door_cards, key=lambda card: (low_pip(card), suit_of(card))))
    return door_cards.index(min(door_cards))


def showing(cards: Sequence[Card], razz: bool = False) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Up to four face-up cards as a high hand; greater is higher. Draws count for nothing."""
    counts = Counter(map(low_pip if razz else rank_of, cards))
    values = sorted(counts, key=lambda value: (counts[value], value), reverse=True)
    return tuple(counts[value] for value in values), tuple(values)


def first_to_act(up_cards: Sequence[Sequence[Card]], razz: bool = False) -> int:
    """From fourth street on, the best hand showing. Of equal ones, the nearest to the dealer's left."""
    strengths = [showing(cards, razz) for cards in up_cards]
    return strengths.index(min(strengths) if razz else max(strengths))
