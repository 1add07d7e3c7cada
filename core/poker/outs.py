"""What each next card does for a Hold'em hand against a range, with no regard to the card after it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from core.poker.cards import Card
from core.poker.draws import Draws, read_draws
from core.poker.equity import Holdings
from core.poker.evaluator import HandClass, hand_class, hand_classes, rank_hand, rank_holdings
from core.poker.runouts import unseen_cards

DIRTY_FROM = 0.1
"""An out is dirty if it leaves the player behind at least this share of the range."""


@dataclass(frozen=True)
class Standing:
    """Shares of the opponent's range, on one board."""

    made: HandClass
    beats: float
    ties: float
    loses: float
    beaten_by: HandClass | None
    """The commonest class among the better hands."""
    weight: float

    @property
    def ahead(self) -> bool:
        return self.beats > 0.5 + 1e-12


@dataclass(frozen=True)
class Outs:
    draws: Draws
    now: Standing
    after: Mapping[Card, Standing]
    """Each card that can come next, highest first."""

    @property
    def winning(self) -> list[Card]:
        """The cards after which the player beats more than half of the range."""
        return [card for card, standing in self.after.items() if standing.ahead]

    @property
    def splitting(self) -> list[Card]:
        return [card for card, standing in self.after.items() if standing.ties > 0.5]

    @property
    def dirty(self) -> list[Card]:
        """Cards that complete the draw or take the lead, yet can still leave the player behind."""
        helpful = {*self.draws.outs, *(() if self.now.ahead else self.winning)}
        return [
            card for card, standing in self.after.items() if card in helpful and standing.loses >= DIRTY_FROM
        ]

    def chance(self, cards: Sequence[Card]) -> float:
        """That one of `cards` comes next, allowing for the cards that the range is likely to hold."""
        total = sum(standing.weight for standing in self.after.values())
        return sum(self.after[card].weight for card in cards) / total if cards else 0.0


def _standing(hand: Sequence[Card], board: Sequence[Card], villain: Holdings) -> Standing:
    ours, theirs = rank_hand((*hand, *board)), rank_holdings(villain.cards, [board])[:, 0]
    weight = float(villain.weights.sum())
    beats, ties, loses = (
        float(villain.weights[which].sum()) / weight
        for which in (theirs < ours, theirs == ours, theirs > ours)
    )
    better = np.bincount(hand_classes(theirs), villain.weights * (theirs > ours))
    return Standing(
        hand_class(ours), beats, ties, loses, HandClass(int(better.argmax())) if loses else None, weight
    )


def outs_against(hand: Sequence[Card], board: Sequence[Card], villain: Holdings) -> Outs:
    """The range must hold a combo that avoids the hand and the board."""
    live = villain.without((*hand, *board))
    next_cards = unseen_cards((*hand, *board))[::-1] if len(board) < 5 else []
    after = {
        card: _standing(hand, (*board, card), rest)
        for card in next_cards
        if len(rest := live.without([card]))
    }
    return Outs(read_draws(hand, board), _standing(hand, board, live), after)
