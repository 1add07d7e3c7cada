"""Push/fold charts for equal stacks, solved when asked for."""

from dataclasses import dataclass
from typing import Self

from core.drills.all_in.reasons import range_figure
from core.errors import UserError
from core.figures import RangeFigure
from core.poker.pushfold.game import Game
from core.poker.pushfold.solver import solve
from core.poker.table import FEWEST_SEATS, MOST_SEATS, Blinds

TABLE_SIZES = range(FEWEST_SEATS, MOST_SEATS + 1)
DEPTHS = range(1, 21)
ANTES = {
    "none": ("No antes", Blinds(0.5, 1)),
    "each": ("Antes of 0.125bb each", Blinds(0.5, 1, ante=0.125)),
    "big": ("A big-blind ante of 1bb", Blinds(0.5, 1, big_blind_ante=1)),
}


@dataclass(frozen=True)
class Chart:
    players: int = 6
    depth: int = 10
    """Each stack in big blinds, before posting."""
    ante: str = "none"
    behind: int = 2
    """How many players act after the seat to draw. The button is 2 at a table of three or more."""

    @property
    def seat(self) -> int:
        return max(0, self.players - 1 - self.behind)

    @property
    def code(self) -> str:
        """The chart as short text for a button's or a menu's id. `from_code` reads it back."""
        return f"{self.players}-{self.depth}-{self.ante}-{self.behind}"

    @classmethod
    def from_code(cls, code: str) -> Self:
        match code.split("-"):
            case [players, depth, ante, behind] if (
                players in map(str, TABLE_SIZES)
                and depth in map(str, DEPTHS)
                and ante in ANTES
                and behind in map(str, range(MOST_SEATS))
            ):
                return cls(int(players), int(depth), ante, int(behind))
        raise UserError("I don't have that chart. Open the charts again from `/learn topic:Push or fold`.")


@dataclass(frozen=True)
class SolvedChart:
    shoves: tuple[float, ...]
    """For each seat but the big blind, the share of hands that it shoves when folded to."""
    calls: tuple[float, ...]
    """The share with which the big blind calls that shove, the others having folded."""
    figure: RangeFigure
    """The seat's shoves or, for the big blind, its calls against the small blind."""


def solve_chart(chart: Chart) -> SolvedChart:
    solution = solve(Game((float(chart.depth),) * chart.players, ANTES[chart.ante][1]))
    big_blind = chart.players - 1
    drawn = (big_blind - 1, big_blind) if chart.seat == big_blind else (chart.seat,)
    return SolvedChart(
        tuple(solution.share((seat,)) for seat in range(big_blind)),
        tuple(solution.share((seat, big_blind)) for seat in range(big_blind)),
        range_figure(solution, drawn, None),
    )
