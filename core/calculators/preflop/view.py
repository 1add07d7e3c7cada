"""One decision of a solved hand, with what the reply needs to know about it."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from core.calculators.preflop.reading import Request
from core.errors import UserError
from core.explain.preflop.facts import HandFacts
from core.poker.cards import class_of
from core.poker.hand_state import HandState
from core.poker.preflop_solver.solving import solve_line
from core.poker.table import Table
from core.text import one_line

if TYPE_CHECKING:
    from core.poker.preflop_solver.solution import Decision, Solution


@dataclass(frozen=True)
class View:
    request: Request
    solution: "Solution"
    decision: "Decision"

    @property
    def state(self) -> HandState:
        return self.request.state

    @property
    def table(self) -> Table:
        return self.request.game.table

    @cached_property
    def facts(self) -> HandFacts | None:
        return HandFacts(self.decision, class_of(*self.request.cards)) if self.request.cards else None

    @cached_property
    def names(self) -> tuple[str, ...]:
        """[seat]: `BTN`, or `Ann (BTN)`. These hold members' words."""
        pairs = zip(self.request.typed.players.names, self.table.names, strict=True)
        return tuple(
            seat if own.upper() in ("", seat) else f"{one_line(own, 20)} ({seat})" for own, seat in pairs
        )


def solved_view(request: Request) -> View:
    solution = solve_line(request.game, request.line)
    if not solution.has(request.state):
        name = request.game.table.names[request.state.actor]
        raise UserError(f"{name} has no decision there: it can only check. Pick another `seat`.")
    return View(request, solution, solution.at(request.state))
