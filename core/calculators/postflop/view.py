"""One point of a solved line: what the reply shows."""

from dataclasses import dataclass
from functools import cached_property

from core.calculators.postflop.reading import Request
from core.explain.postflop.facts import HandFacts
from core.poker.hand_state import HandState
from core.poker.postflop.matchups import Matchups
from core.poker.postflop.solution import Decision, Solution
from core.poker.postflop.spot import Line
from core.text import number


def is_locked_out(solution: Solution, line: Line) -> bool:
    """Whether the locks leave the locked player no hand that plays this line."""
    if not solution.spot.locks:
        return False
    player = solution.at(solution.spot.locks[0].line).player
    return bool(solution.reach(line)[player].max() < 1e-6 * solution.spot.ranges[player].max())


@dataclass(frozen=True)
class View:
    request: Request
    solution: Solution
    """Of the street in view. If that has locks, it is the best reply to them."""
    equilibrium: Solution
    """The same street without locks."""
    line: Line
    is_rare: bool
    """The solver almost never plays this way, on this street or an earlier one."""
    notes: tuple[str, ...]
    shows_details: bool

    @property
    def state(self) -> HandState:
        return self.request.states[-1]

    @cached_property
    def decision(self) -> Decision | None:
        """None when the next card is due."""
        return self.solution.at(self.line) if self.state.waiting else None

    @cached_property
    def matchups(self) -> Matchups:
        return Matchups(self.solution.spot)

    @cached_property
    def facts(self) -> HandFacts | None:
        """Of the member's hand, if it is to act."""
        if self.request.hand and self.decision and self.decision.player == self.request.hero:
            return HandFacts(self.solution, self.line, self.request.hand, self.matchups)
        return None

    @property
    def exploiter(self) -> int | None:
        return 1 - self.request.habits[0].habit.player if self.solution.spot.locks else None

    @property
    def gain(self) -> float:
        """What the best reply to the locks wins beyond the equilibrium, in chips, from the street's start."""
        player = self.exploiter
        return 0 if player is None else float(self.solution.ev[player] - self.equilibrium.ev[player])

    @property
    def decimals(self) -> int:
        return 2 if self.solution.spot.pot < 100 else 1 if self.solution.spot.pot < 1000 else 0

    def amount(self, chips: float) -> str:
        return number(chips, self.decimals) + self.request.unit
