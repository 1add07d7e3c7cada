"""Tournament examples: M, ICM, all-ins and steals."""

from functools import cached_property
from math import prod
from typing import Literal

from core.drills.all_in.reasons import range_figure
from core.drills.tournament_table import TournamentTable
from core.figures import Frozen, RangeFigure, TableFigure
from core.lessons.examples.notation import BlindLevel, StartingHand
from core.poker import icm, mratio
from core.poker.cards import CLASS_NAMES
from core.poker.odds import break_even_folds
from core.poker.pushfold.decision import Decision, decide
from core.poker.pushfold.game import Game
from core.poker.pushfold.solver import Solution, solve
from core.poker.table import Blinds, Table
from core.poker.worth import bubble_factors


class Stack(Frozen):
    kind: Literal["stack"]
    stack: int
    blinds: BlindLevel
    players: int = 9

    @property
    def lap(self) -> float:
        return self.blinds.orbit_cost(self.players)

    @property
    def m(self) -> float:
        return mratio.m_ratio(self.stack, self.blinds, self.players)

    @property
    def effective_m(self) -> float:
        return mratio.effective_m(self.stack, self.blinds, self.players)

    @property
    def zone(self) -> str:
        return mratio.zone_of(self.m)

    @property
    def big_blinds(self) -> float:
        return self.stack / self.blinds.big

    @property
    def figure(self) -> TableFigure:
        """From the first seat to act."""
        return TournamentTable((self.stack,) * self.players, 0, self.blinds).in_play()


class Prizes(Frozen):
    """Each list is by player, and `factors` and `needs` are [player][opponent]."""

    kind: Literal["prizes"]
    stacks: tuple[float, ...]
    payouts: tuple[float, ...] = (50, 30, 20)

    @property
    def chips(self) -> list[float]:
        return [stack / sum(self.stacks) for stack in self.stacks]

    @property
    def shares(self) -> list[float]:
        return [float(equity) / sum(self.payouts) for equity in icm.icm_equities(self.stacks, self.payouts)]

    @property
    def jumps(self) -> list[float]:
        """From second to first, then from third to second, and so on."""
        return [high - low for high, low in zip(self.payouts, (*self.payouts[1:], 0), strict=True)]

    @property
    def factors(self) -> list[list[float]]:
        table = Table(self.stacks, Blinds(0, 1), self.payouts)
        return [list(map(float, row)) for row in bubble_factors(table)]

    @property
    def needs(self) -> list[list[float]]:
        """The equity that an even-money all-in needs."""
        return [[0.5 + icm.risk_premium(factor) for factor in row] for row in self.factors]


class AllIn(Frozen):
    """`node` is the seats already all-in, and then the seat to act, counted from the first to act."""

    kind: Literal["all-in"]
    stacks: tuple[float, ...]
    blinds: BlindLevel
    payouts: tuple[float, ...] = ()
    node: tuple[int, ...]
    hand: StartingHand = "AA"

    @cached_property
    def _solution(self) -> Solution:
        return solve(Game(self.stacks, self.blinds, self.payouts))

    @property
    def share(self) -> float:
        return self._solution.share(self.node)

    @property
    def shover_share(self) -> float:
        return self._solution.share(self.node[:1])

    @cached_property
    def decision(self) -> Decision:
        return decide(self._solution, self.node, CLASS_NAMES.index(self.hand))

    @property
    def chip_price(self) -> float:
        return self.decision.showdowns[0].chip_price

    @property
    def price(self) -> float:
        return self.decision.showdowns[0].price

    @property
    def to_call(self) -> float:
        """Against one shove."""
        game = self._solution.game
        return self._staked - game.posted(self.node[-1])

    @property
    def final_pot(self) -> float:
        game = self._solution.game
        return 2 * self._staked + sum(
            game.posted(seat) for seat in range(game.seats) if seat not in self.node
        )

    @property
    def price_ignoring_blind(self) -> float:
        """The common error: paying for the posted blind a second time."""
        return self._staked / (self.final_pot + self._staked - self.to_call)

    @property
    def _staked(self) -> float:
        return min(self.stacks[seat] for seat in self.node)

    @property
    def figure(self) -> RangeFigure:
        marked = CLASS_NAMES.index(self.hand) if "hand" in self.model_fields_set else None
        return range_figure(self._solution, self.node, marked)


class Steal(Frozen):
    """A pure bluff from outside the blinds. `folds` has a rate for each player behind."""

    kind: Literal["steal"]
    blinds: BlindLevel
    size: float
    players: int = 9
    folds: tuple[float, ...] = ()

    @property
    def pot(self) -> float:
        return self.blinds.orbit_cost(self.players)

    @property
    def needs(self) -> float:
        return break_even_folds(self.pot, self.size)

    @property
    def all_fold(self) -> float:
        return prod(self.folds)

    @property
    def ev(self) -> float:
        return self.all_fold * self.pot - (1 - self.all_fold) * self.size
