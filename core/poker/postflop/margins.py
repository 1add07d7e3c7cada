"""How far a solution can be trusted, for labels and for grading.

The quick flop's figures are provisional: they come from a prototype's two flops.
"""

import math
from typing import NamedTuple

from core.poker.postflop.solution import Decision, Solution
from core.poker.postflop.spot import Line

QUICK_FLOP_LOSS = 0.0034
RARE_LINE = 0.002
UNCOMMON_LINE = 0.05


class Kind(NamedTuple):
    """Decisions of one kind share a margin."""

    uncommon: bool
    bets: int
    """Bets and raises so far on the street, counted up to 2."""


def kind_of(decision: Decision) -> Kind:
    return Kind(decision.chance < UNCOMMON_LINE, min(sum(step.to > 0 for step in decision.line), 2))


def margin(solution: Solution, line: Line) -> float:
    """In chips: no smaller loss at this decision is an error."""
    decision = solution.at(line)
    if decision.chance < RARE_LINE:
        return math.inf
    return decision.state.pot * (0.1 if solution.approximate else 0.03)
