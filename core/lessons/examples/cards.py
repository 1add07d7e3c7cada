"""Examples of the rules: hands, showdowns, pots and bet sizes."""

from functools import cached_property
from typing import Literal

from core.figures import CardRow, CardsFigure, Frozen
from core.lessons.examples.notation import Cards
from core.poker.cards import card_names
from core.poker.hand_state import HandState
from core.poker.hand_wording import hand_label, hand_name, low_name
from core.poker.hands import read_hand
from core.poker.showdown import VARIANTS, Showdown, settle
from core.poker.showdown_wording import showdown_figure
from core.poker.street import Street
from core.poker.table import Blinds, Limit, Table
from core.text import ordinal

_DEEP_STACK = 1_000_000


class Ladder(Frozen):
    """Five-card hands, numbered from `first` down."""

    kind: Literal["ladder"]
    hands: tuple[Cards, ...]
    first: int = 1

    @property
    def figure(self) -> CardsFigure:
        return CardsFigure(
            rows=tuple(
                CardRow(label=ordinal(place), cards=card_names(cards), note=hand_label(read_hand(cards)))
                for place, cards in enumerate(self.hands, self.first)
            )
        )


class Shown(Frozen):
    """A showdown. A player with no cards has folded."""

    kind: Literal["showdown"]
    hands: tuple[Cards, ...]
    board: Cards = ()
    game: Literal["holdem", "omaha", "omaha8", "stud", "draw"] = "holdem"
    bets: tuple[int, ...] = ()

    @cached_property
    def showdown(self) -> Showdown:
        variant = VARIANTS[self.game]
        return settle([variant.show(cards, self.board) if cards else None for cards in self.hands], self.bets)

    @property
    def names(self) -> dict[int, str]:
        return {player: hand_name(holding.high) for player, holding in self.showdown.holdings.items()}

    @property
    def lows(self) -> dict[int, str]:
        return {player: low_name(held.low) for player, held in self.showdown.holdings.items() if held.low}

    @property
    def pots(self) -> list[float]:
        return [float(award.pot.amount) for award in self.showdown.awards]

    @property
    def figure(self) -> CardsFigure:
        return showdown_figure(VARIANTS[self.game], self.showdown, self.board)


class Betting(Frozen):
    """A round after the flop, in which each of `bets` has been made in turn."""

    kind: Literal["betting"]
    limit: Limit
    pot: int
    bets: tuple[int, ...]

    @property
    def now(self) -> HandState:
        table = Table((_DEEP_STACK,) * (len(self.bets) + 1), Blinds(0, self.bets[0]), limit=self.limit)
        played = HandState.on_street(table, Street.FLOP, self.pot)
        for total in self.bets:
            played = played.raise_to(total)
        return played

    @property
    def pot_after_call(self) -> float:
        return self.now.check_or_call().pot
