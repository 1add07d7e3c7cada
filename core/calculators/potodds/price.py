"""The price of a call, and what the caller holds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from core.calculators.equity.player import Player
from core.messages.amounts import amount_text
from core.parsing.amounts import money
from core.poker import odds
from core.poker.cards import Card, rank_of
from core.poker.draws import Draws
from core.poker.evaluator import HandClass
from core.poker.street import Street


@dataclass(frozen=True)
class Price:
    pot: float
    bet: float
    stack: float | None
    """The caller's stack before calling, if it was given."""
    in_big_blinds: bool
    currency: str = ""

    @property
    def call(self) -> float:
        """A short stack matches only part of the bet, and the rest goes back."""
        return self.bet if self.stack is None else min(self.bet, self.stack)

    @property
    def all_in(self) -> bool:
        return self.stack is not None and self.stack <= self.bet

    @property
    def required(self) -> float:
        return odds.required_equity(self.pot, self.call)

    def text(self, amount: float) -> str:
        return amount_text(amount) + "bb" if self.in_big_blinds else money(amount, self.currency)


@dataclass(frozen=True)
class Chances:
    outs: int
    street: Street

    @property
    def next_card(self) -> float:
        return odds.hit_next_card(self.outs, self.street)

    @property
    def by_river(self) -> float:
        return odds.hit_by_river(self.outs, self.street)

    def bought_by(self, price: Price) -> float:
        """The chance of hitting that a call pays for: both cards if it is all-in, and otherwise one."""
        return self.by_river if price.all_in else self.next_card


@dataclass(frozen=True)
class Holding:
    hand: tuple[Card, ...]
    board: tuple[Card, ...]
    draws: Draws

    @property
    def is_made(self) -> bool:
        """Whether it beats the board already, and so may win without its outs."""
        return self.draws.made > _board_class(self.board)


@dataclass(frozen=True)
class Matchup:
    hand: tuple[Card, ...]
    board: tuple[Card, ...]
    bettor: Player
    equity: float


def _board_class(board: Sequence[Card]) -> HandClass:
    """The hand that the board makes alone. With three or four cards, only matching ranks count."""
    copies = sorted(Counter(map(rank_of, board)).values(), reverse=True)
    if copies[0] > 2:
        return HandClass.THREE_OF_A_KIND if copies[0] == 3 else HandClass.FOUR_OF_A_KIND
    return HandClass(copies.count(2))
