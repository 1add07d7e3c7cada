"""One side of an equity calculation: a hand or a range, and what to call it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from core.calculators.holdings import best_first
from core.errors import UserError
from core.parsing.cards import check_distinct
from core.parsing.ranges import parse_range, solved_title
from core.poker.cards import Card, show_cards
from core.poker.equity import Equity, Holdings, equity_of
from core.poker.ranges import range_notation
from core.text import escape, one_line, quote


@dataclass(frozen=True)
class Player:
    notation: str
    """The hand or range as it was understood, in plain text."""
    holdings: Holdings
    called: str = ""
    """The player's own name, if one was typed."""

    @classmethod
    def of_text(cls, text: str) -> Self:
        """A Hold'em hand or range."""
        weights = parse_range(text)
        return cls(solved_title(text) or range_notation(weights), Holdings.of_range(weights))

    @property
    def hand(self) -> list[Card] | None:
        return best_first(self.holdings.cards[0].tolist()) if len(self.holdings) == 1 else None

    def name(self, limit: int) -> str:
        return show_cards(self.hand) if self.hand else f"`{one_line(self.notation, limit)}`"

    def faced_by(self, hand: Sequence[Card], board: Sequence[Card]) -> Equity:
        """The equities of a Hold'em hand and then of this player."""
        check_distinct(hand, board, self.hand or ())
        if not self.holdings.without((*hand, *board)).weights.any():
            raise UserError(
                f"Every hand in {quote(self.notation)} needs one of your cards or the board's. "
                "Widen the range."
            )
        return equity_of([Holdings.of_hand(hand), self.holdings], board)

    def introduced(self) -> str:
        return f"{escape(self.called, 30)} ({self.name(40)})" if self.called else self.name(40)
