"""Solve the betting before the flop, around the line that was played."""

from functools import lru_cache
from math import ceil

from core.poker.hand_state import HandState
from core.poker.preflop_solver.game import Game
from core.poker.preflop_solver.margins import ACCURATE, GRADING_MARGIN, QUICK
from core.poker.preflop_solver.search import Search
from core.poker.preflop_solver.shipped import look_up
from core.poker.preflop_solver.solution import Solution
from core.poker.preflop_solver.tree import USUAL_ROOM, build_tree

__all__ = ["ACCURATE", "GRADING_MARGIN", "QUICK", "solve"]

# A solve that has not reached its accuracy stops after this many rounds, divided by that accuracy.
_ROUNDS_AT_ONE_BLIND = 0.14


@lru_cache(maxsize=4)
def solve(
    game: Game, line: HandState | None = None, accuracy: float = ACCURATE, whole: bool = False
) -> Solution:
    """The hand from the line's first voluntary action, or from the seat to act if all have folded so far.

    With `whole`, every seat's first decision is in the tree.
    """
    line = line or HandState.start(game.table)
    if (found := look_up(game, line, whole)) and found.exploitability <= accuracy:
        return found
    # Whoever folds first in cares about the rest of the hand only if others can bust for prizes.
    room = USUAL_ROOM if whole else 2 if game.table.payouts else 0
    search = Search(game, build_tree(game, line, whole=whole, room_after_fold=room))
    search.run(accuracy, most_rounds=ceil(_ROUNDS_AT_ONE_BLIND / max(accuracy, 1e-4)))
    return Solution(game, line, search)
