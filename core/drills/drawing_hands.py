"""Hands that really hold a given draw, and the draws' names."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property

import numpy as np
from pydantic import JsonValue

from core.drills.building_blocks import deal_cards, pick, retry, shuffled
from core.drills.showdowns import rows_figure
from core.figures import CardsFigure
from core.parsing.ranges import parse_range
from core.poker.cards import COMBOS, DECK, Card, card_names, rank_of, show_cards, suit_of
from core.poker.draws import Draws, read_draws
from core.poker.odds import UNSEEN_CARDS
from core.poker.street import Street

PLAYABLE = parse_range("22+, A2s+, K7s+, Q8s+, J8s+, T8s-75s, T9s-54s, A8o+, KTo+, QTo+, JTo") > 0
"""[combo]: the hands that players take to a flop, so that a question's cards look real."""


class Shape(Enum):
    """A draw, by its number of outs."""

    GUTSHOT = 4
    OPEN_ENDED = 8
    FLUSH = 9
    FLUSH_AND_GUTSHOT = 12
    COMBO = 15


@dataclass(frozen=True)
class Cards:
    """Hero's hand and the board."""

    hand: tuple[Card, ...]
    board: tuple[Card, ...]

    @cached_property
    def draws(self) -> Draws:
        return read_draws(self.hand, self.board)

    @property
    def street(self) -> Street:
        return Street.of_board(len(self.board))

    @property
    def facts(self) -> dict[str, JsonValue]:
        """For a scenario's `spot`."""
        facts: dict[str, JsonValue] = {"hand": [*card_names(self.hand)], "board": [*card_names(self.board)]}
        return facts | ({"draw": self.draws.kind} if self.draws.kind else {})

    @property
    def text(self) -> str:
        """The start of a question, without its full stop."""
        return f"You hold **{show_cards(self.hand)}** on the {self.street}, **{show_cards(self.board)}**"

    def figure(self, against: tuple[Card, ...] = ()) -> CardsFigure:
        rows = {"Board": self.board, "You": self.hand, "Villain": against}
        return rows_figure([(label, row) for label, row in rows.items() if row], "")


@cache
def playable_hands() -> tuple[tuple[Card, ...], ...]:
    """The unpaired ones, higher card first."""
    hands = COMBOS[PLAYABLE].tolist()
    return tuple((high, low) for low, high in hands if rank_of(high) != rank_of(low))


def deal_draw(rng: np.random.Generator, shape: Shape, street: Street) -> Cards:
    """The draw and nothing more: no pair, on a board with no pair and at most two cards of a suit."""
    size = street.board_size
    needs_flush = shape not in (Shape.GUTSHOT, Shape.OPEN_ENDED)
    hands = [hand for hand in playable_hands() if not needs_flush or suit_of(hand[0]) == suit_of(hand[1])]

    def attempt() -> Cards | None:
        hand = pick(rng, hands)
        if needs_flush:
            suit = [card for card in DECK if suit_of(card) == suit_of(hand[0])]
            others = [card for card in DECK if card not in suit]
            board = (*deal_cards(rng, 2, {*others, *hand}), *deal_cards(rng, size - 2, suit))
        else:
            board = deal_cards(rng, size, hand)
        if len(set(map(rank_of, hand + board))) < size + 2 or max(Counter(map(suit_of, board)).values()) > 2:
            return None
        cards = Cards(hand, as_dealt(rng, board))
        if len(cards.draws.outs) != shape.value or bool(cards.draws.flush_outs) != needs_flush:
            return None
        # Not a made straight, nor a board that is itself one card from a straight.
        return None if cards.draws.made or four_to_a_straight(board) else cards

    return retry(attempt)


def as_dealt(rng: np.random.Generator, board: tuple[Card, ...]) -> tuple[Card, ...]:
    """The cards in a random order, with the flop written highest first."""
    cards = shuffled(rng, board)
    return (*sorted(cards[:3], reverse=True), *cards[3:])


def four_to_a_straight(board: tuple[Card, ...]) -> bool:
    ranks = set(map(rank_of, board))
    return any(len(ranks & {rank % 13 for rank in range(low, low + 5)}) >= 4 for low in range(-1, 9))


def chance_sum(outs: int, street: Street, two_cards: bool) -> str:
    """The arithmetic behind a chance to hit."""
    unseen = UNSEEN_CARDS[street]
    if two_cards:
        return f"1 − ({unseen - outs}/{unseen} × {unseen - outs - 1}/{unseen - 1})"
    return f"{outs}/{unseen}"
