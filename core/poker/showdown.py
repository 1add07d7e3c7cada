"""Who wins each pot. Splits are exact fractions: no odd chip is handed out."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from core.poker.cards import Card
from core.poker.hands import Hand, Low, best_hand, best_omaha_hand, best_omaha_low
from core.poker.pots import Pot, build_pots, uncalled_bets


@dataclass(frozen=True)
class Holding:
    """What a player shows down."""

    cards: tuple[Card, ...]
    high: Hand
    low: Low | None


@dataclass(frozen=True)
class Variant:
    name: str
    title: str
    own_cards: int
    board_cards: int
    two_plus_three: bool = False
    hi_lo: bool = False

    def show(self, cards: Sequence[Card], board: Sequence[Card] = ()) -> Holding:
        high = best_omaha_hand(cards, board) if self.two_plus_three else best_hand(cards, board)
        return Holding(tuple(cards), high, best_omaha_low(cards, board) if self.hi_lo else None)


HOLDEM = Variant("holdem", "Hold'em", 2, 5)
OMAHA = Variant("omaha", "Omaha", 4, 5, two_plus_three=True)
OMAHA_HI_LO = Variant("omaha8", "Omaha Hi-Lo", 4, 5, two_plus_three=True, hi_lo=True)
STUD = Variant("stud", "Seven-card stud", 7, 0)
DRAW = Variant("draw", "Five-card draw", 5, 0)
VARIANTS = {variant.name: variant for variant in (HOLDEM, OMAHA, OMAHA_HI_LO, STUD, DRAW)}


@dataclass(frozen=True)
class Award:
    """One pot and its winners. With no low among its own contenders, the high hand takes it all."""

    pot: Pot[Fraction]
    high: tuple[int, ...]
    low: tuple[int, ...]

    def share(self, player: int) -> Fraction:
        sides = [side for side in (self.high, self.low) if side]
        return sum((Fraction(1, len(sides) * len(side)) for side in sides if player in side), Fraction())


@dataclass(frozen=True)
class Showdown:
    holdings: dict[int, Holding]
    """By player; those who folded have none."""
    bets: tuple[Fraction, ...]
    awards: tuple[Award, ...]
    returned: tuple[Fraction, ...]
    """Uncalled bets."""

    @property
    def winnings(self) -> tuple[Fraction, ...]:
        """All that each player takes back, an uncalled bet included, so the total is that of the bets."""
        return tuple(
            sum((award.share(player) * award.pot.amount for award in self.awards), returned)
            for player, returned in enumerate(self.returned)
        )

    @property
    def shares(self) -> tuple[Fraction, ...]:
        return tuple(chips / sum(self.bets) for chips in self.winnings)


def settle(holdings: Sequence[Holding | None], bets: Sequence[Fraction | int] | None = None) -> Showdown:
    """None stands for a player who folded. Without `bets`, everyone has put in the same."""
    chips = tuple(map(Fraction, bets or [1] * len(holdings)))
    live = {player: holding for player, holding in enumerate(holdings) if holding}

    def award(pot: Pot[Fraction]) -> Award:
        highs = {player: live[player].high for player in pot.contenders}
        lows = {player: low for player in pot.contenders if (low := live[player].low)}
        return Award(
            pot,
            tuple(player for player, hand in highs.items() if hand == max(highs.values())),
            tuple(player for player, low in lows.items() if low == min(lows.values())),
        )

    pots = build_pots(chips, folded=set(range(len(chips))) - set(live))
    return Showdown(live, chips, tuple(map(award, pots)), uncalled_bets(chips))
