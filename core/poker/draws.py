"""What a Hold'em hand has made and is drawing to, read from the hand and the board together."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from core.poker.cards import Card, rank_of, suit_of
from core.poker.evaluator import HandClass, hand_class, rank_hand, rank_hands
from core.poker.runouts import unseen_cards

DrawKind = Literal["combo", "flush", "open-ended", "gutshot"]

# Five-rank windows from 5-high to ace-high; -1 is the ace played low.
_STRAIGHTS = [frozenset(rank % 13 for rank in range(low, low + 5)) for low in range(-1, 9)]


@dataclass(frozen=True)
class Draws:
    made: HandClass
    flush_outs: tuple[Card, ...] = ()
    straight_outs: tuple[Card, ...] = ()
    """A card that completes both is in both."""
    double_gutshot: bool = False
    """Two ranks complete a straight, but not at the two ends of four in a row."""
    backdoor_flush: bool = False
    """On the flop: both cards to come could make a flush."""
    backdoor_straight: bool = False

    @property
    def outs(self) -> tuple[Card, ...]:
        """Highest first."""
        return tuple(sorted({*self.flush_outs, *self.straight_outs}, reverse=True))

    @property
    def straight_ranks(self) -> tuple[int, ...]:
        return tuple(sorted({rank_of(card) for card in self.straight_outs}, reverse=True))

    @property
    def kind(self) -> DrawKind | None:
        """`combo` is a flush draw with any straight draw; `open-ended` includes double gutshots."""
        if self.flush_outs:
            return "combo" if self.straight_outs else "flush"
        if self.straight_outs:
            return "open-ended" if len(self.straight_ranks) > 1 else "gutshot"
        return None


def _best_straight(ranks: set[int]) -> int:
    return max((index for index, straight in enumerate(_STRAIGHTS) if straight <= ranks), default=-1)


def read_draws(hand: Sequence[Card], board: Sequence[Card]) -> Draws:
    """The made hand, and the cards that would complete a straight or a flush that uses the hand.

    A straight or flush that the board would give everyone is no draw, and nor is one to a class that the
    player has already made or beaten. The board has three to five cards; on the river there are no draws.
    """
    cards = (*hand, *board)
    made = hand_class(rank_hand(cards))
    if len(board) == 5 or made >= HandClass.FLUSH:
        return Draws(made)
    unseen = unseen_cards(cards)[::-1]
    suits = [suit_of(card) for card in cards]
    longest = max((suit_of(card) for card in hand), key=suits.count)
    flush_outs = [card for card in unseen if suits.count(longest) == 4 and suit_of(card) == longest]

    ours, shared = {rank_of(card) for card in cards}, {rank_of(card) for card in board}

    def completes(added: Set[int]) -> bool:
        return made < HandClass.STRAIGHT and _best_straight(ours | added) > _best_straight(shared | added)

    ends = {rank for rank in range(13) if completes({rank})}
    straight_outs = [card for card in unseen if rank_of(card) in ends]
    if len(board) == 4:
        # A fifth card of one suit on the board outranks any straight.
        alone = dict(zip(unseen, rank_hands([(*board, card) for card in unseen]).tolist(), strict=True))
        ranks = rank_hands(np.array([(*cards, card) for card in unseen])).tolist()
        plays = {card for card, rank in zip(unseen, ranks, strict=True) if rank > alone[card]}
        straight_outs = [card for card in straight_outs if card in plays]
    in_a_row = any(low ^ high <= ends for low, high in pairwise(_STRAIGHTS))
    on_flop = len(board) == 3
    return Draws(
        made,
        tuple(flush_outs),
        tuple(straight_outs),
        double_gutshot=len(ends) > 1 and not in_a_row,
        backdoor_flush=on_flop and suits.count(longest) == 3,
        backdoor_straight=on_flop
        and not ends
        and any(len(s - ours) == 2 and completes(s - ours) for s in _STRAIGHTS),
    )
