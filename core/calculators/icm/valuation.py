"""An ICM result, and how its names and amounts are written."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import floor

from core.messages.amounts import amount_column, amount_text
from core.parsing.amounts import in_currency, money
from core.parsing.payouts import Payouts
from core.parsing.stack_list import StackList
from core.poker.table import MOST_SEATS, Table


@dataclass(frozen=True)
class AllIn:
    player: int
    rival: int
    bubble_factor: float
    without_bounties: float


@dataclass(frozen=True)
class Valuation:
    table: Table
    players: StackList
    payouts: Payouts
    in_big_blinds: bool
    """The stacks' own unit."""
    knows_blinds: bool
    hero: int | None
    equities: Sequence[float]
    prize_equities: Sequence[float]
    """Without the bounties."""
    chip_chop: Sequence[float]
    all_ins: Sequence[AllIn]
    against_the_field: float | None
    """For a lone stack, its bubble factor against one of the unlisted ones."""

    @property
    def can_deal(self) -> bool:
        return self.table.seats <= MOST_SEATS and not self.table.others

    @property
    def counts_cents(self) -> bool:
        """Outside these sizes, cents are too coarse to show a share, or beyond a float's digits."""
        return self.can_deal and not self.payouts.seats and 1 <= self.table.prize_money < 1e11

    @property
    def shown_equities(self) -> Sequence[float]:
        """Money is rounded as the deal is, so that the two agree."""
        return to_the_cent(self.equities) if self.counts_cents and self.payouts.currency else self.equities

    @property
    def stacks(self) -> tuple[float, ...]:
        return self.table.stacks

    @property
    def pool(self) -> float:
        """The prizes and bounties still to be paid."""
        return self.table.prize_money + self.table.bounty_money

    def name(self, player: int) -> str:
        return self.players.names[player] or f"Player {player + 1}"

    def label(self, player: int) -> str:
        """The player's name for a table, with a star before hero's."""
        return ("*" if player == self.hero else "") + (self.players.names[player] or f"P{player + 1}")

    def chip_share(self, player: int) -> float:
        return self.stacks[player] / self.table.chips_in_play

    def prize_text(self, value: float) -> str:
        return amount_text(value) + "%" if self.payouts.percentages else money(value, self.payouts.currency)

    def stack_text(self, stack: float) -> str:
        return amount_text(stack) + "bb" if self.in_big_blinds else money(stack, self.players.currency)

    def prize_cells(self, values: Sequence[float]) -> list[str]:
        if self.payouts.seats:
            return [f"{value:.1%}" for value in values]
        if self.payouts.percentages:
            return [cell + "%" for cell in amount_column(values)]
        if self.payouts.currency and 0.1 <= max(values) < 1e9:
            return [in_currency(f"{value:,.2f}", self.payouts.currency) for value in values]
        return [in_currency(cell, self.payouts.currency) for cell in amount_column(values)]


def to_the_cent(shares: Sequence[float]) -> list[float]:
    """Rounds shares so that they keep their total. Odd cents go to those that rounding down cost most.

    >>> to_the_cent([100 / 3] * 3)
    [33.34, 33.33, 33.33]
    """
    exact = [round(100 * share, 6) for share in shares]
    cents = [floor(each) for each in exact]
    by_loss = sorted(range(len(cents)), key=lambda i: cents[i] - exact[i])
    for player in by_loss[: max(0, round(sum(exact)) - sum(cents))]:
        cents[player] += 1
    return [each / 100 for each in cents]
