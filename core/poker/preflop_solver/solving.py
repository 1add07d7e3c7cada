"""The solver for callers that must stay light. Only a process that solves pays for importing numba."""

from typing import TYPE_CHECKING

from core.poker.hand_state import HandState
from core.poker.preflop_solver.game import Game
from core.poker.preflop_solver.margins import ACCURATE

if TYPE_CHECKING:
    from core.poker.preflop_solver.solution import Solution


def solve_line(game: Game, line: HandState, accuracy: float = ACCURATE) -> "Solution":
    from core.poker.preflop_solver.solver import solve

    return solve(game, line, accuracy)
