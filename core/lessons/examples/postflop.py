"""Examples after the flop: draws, prices, ranges and records of bets."""

from typing import Literal

from core.drills import drawing_hands
from core.drills.heads_up import facing_bet
from core.figures import BoundsFigure, CardsFigure, Frozen, RangeFigure, TableFigure
from core.lessons.examples.notation import Cards, RangeText
from core.parsing.ranges import parse_range
from core.poker import odds
from core.poker.bounds import BetRecord
from core.poker.cards import show_cards
from core.poker.draws import read_draws
from core.poker.equity import Holdings, equity_of
from core.poker.outs import outs_against
from core.poker.ranges import class_weights, range_share, without_cards
from core.poker.street import Street


class Draw(Frozen):
    """A hand on the flop."""

    kind: Literal["draw"]
    hand: Cards
    board: Cards
    against: Cards = ()

    @property
    def outs(self) -> int:
        return len(read_draws(self.hand, self.board).outs)

    @property
    def next_card(self) -> float:
        return odds.hit_next_card(self.outs, Street.FLOP)

    @property
    def by_river(self) -> float:
        return odds.hit_by_river(self.outs, Street.FLOP)

    @property
    def on_turn(self) -> float:
        return odds.hit_next_card(self.outs, Street.TURN)

    @property
    def times_two(self) -> float:
        return self.outs * 0.02

    @property
    def times_four(self) -> float:
        return self.outs * 0.04

    @property
    def winners(self) -> int:
        """The cards that put the hand ahead of `against`."""
        return len(outs_against(self.hand, self.board, Holdings.of_hand(self.against)).winning)

    @property
    def dirty(self) -> str:
        return show_cards(outs_against(self.hand, self.board, Holdings.of_hand(self.against)).dirty)

    @property
    def equity(self) -> float:
        return equity_of(list(map(Holdings.of_hand, (self.hand, self.against))), self.board).equities[0]

    @property
    def figure(self) -> CardsFigure:
        return drawing_hands.Cards(self.hand, self.board).figure(self.against)


class _Bet(Frozen):
    pot: float
    bet: float

    @property
    def final_pot(self) -> float:
        return self.pot + 2 * self.bet

    @property
    def prize(self) -> float:
        """The pot with the bet in it."""
        return self.pot + self.bet

    @property
    def needs(self) -> float:
        return odds.required_equity(self.pot, self.bet)


class Price(_Bet):
    """A bet, and the draw that faces it."""

    kind: Literal["price"]
    draw: Draw | None = None

    @property
    def offered(self) -> float:
        return odds.odds_offered(self.pot, self.bet)

    @property
    def defence(self) -> float:
        return odds.minimum_defence(self.pot, self.bet)

    @property
    def folds(self) -> float:
        return odds.break_even_folds(self.pot, self.bet)

    @property
    def held(self) -> Draw:
        if self.draw is None:
            raise ValueError("this example has no draw")
        return self.draw

    @property
    def one_card_ev(self) -> float:
        return odds.call_ev(self.pot, self.bet, self.held.next_card)

    @property
    def all_in_ev(self) -> float:
        return odds.call_ev(self.pot, self.bet, self.held.by_river)

    @property
    def implied(self) -> float:
        return odds.implied_odds_needed(self.pot, self.bet, self.held.next_card)


class Hands(Frozen):
    """A range, less the combos that use a card in `seen`."""

    kind: Literal["range"]
    hands: RangeText
    seen: Cards = ()

    @property
    def combos(self) -> float:
        return _combos(self.hands, self.seen)

    @property
    def share(self) -> float:
        return range_share(without_cards(parse_range(self.hands), self.seen))

    @property
    def figure(self) -> RangeFigure:
        return RangeFigure(title=self.hands, weights=tuple(class_weights(parse_range(self.hands)).tolist()))


class BluffCatch(_Bet):
    """A river bet from a range of `value`, which beats the hand, and `bluffs`, which do not."""

    kind: Literal["bluff-catch"]
    hand: Cards
    board: Cards
    value: RangeText
    bluffs: RangeText

    @property
    def value_combos(self) -> float:
        return _combos(self.value, self.hand + self.board)

    @property
    def bluff_combos(self) -> float:
        return _combos(self.bluffs, self.hand + self.board)

    @property
    def combos(self) -> float:
        return self.value_combos + self.bluff_combos

    @property
    def wins(self) -> float:
        return self.bluff_combos / self.combos

    @property
    def ev(self) -> float:
        return odds.call_ev(self.pot, self.bet, self.wins)

    @property
    def figure(self) -> TableFigure:
        return facing_bet(drawing_hands.Cards(self.hand, self.board), self.pot, self.bet)


class CountedBets(Frozen):
    kind: Literal["record"]
    bluffs: int
    value: int
    unknown: int

    @property
    def bets(self) -> BetRecord:
        return BetRecord(self.bluffs, self.value, self.unknown)

    @property
    def one_more_value(self) -> BetRecord:
        return self.bets.relabelled(as_value=1)

    @property
    def one_more_bluff(self) -> BetRecord:
        return self.bets.relabelled(as_bluffs=1)

    @property
    def most_bluffs(self) -> int:
        return self.bluffs + self.unknown

    @property
    def steps(self) -> int:
        return self.unknown + 1

    @property
    def labellings(self) -> int:
        return 1 << self.unknown

    @property
    def figure(self) -> BoundsFigure:
        return BoundsFigure(bluffs=self.bluffs, value=self.value, unknown=self.unknown)


def _combos(hands: str, seen: Cards) -> float:
    return float(without_cards(parse_range(hands), seen).sum())
