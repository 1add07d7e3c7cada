"""How far a solution can be trusted, for labels and for grading.

scripts/measure_quick_flop.py measures these figures, and docs/maths/postflop-solver.md explains them.
"""

import math
from enum import IntEnum

from core.poker.postflop.solution import Decision, Solution
from core.poker.postflop.spot import Line

QUICK_FLOP_LOSS = 0.003
"""The most that a player lost by following a quick flop, as a share of the starting pot, rounded up."""

RARE_LINE = 0.002
"""Where play arrives less often than this, the ranges are a guess and nothing is graded."""
UNCOMMON_LINE = 0.05
MEASURED_ACCURACY = 0.005


class Depth(IntEnum):
    """How far down a street's betting a decision is."""

    NO_BET = 0
    ONE_BET = 1
    RAISED = 2
    UNCOMMON = 3


# [depth], in pots at the decision: under 1% of hands have a sound action that seems to lose more.
QUICK_FLOP_MARGINS = (0.06, 0.07, 0.07, 0.1)
FULL_SOLVE_MARGINS = (0.06, 0.09, 0.09, 0.25)


def depth_of(decision: Decision) -> Depth:
    if decision.chance < UNCOMMON_LINE:
        return Depth.UNCOMMON
    return Depth(min(sum(step.to > 0 for step in decision.line), Depth.RAISED))


def margin(solution: Solution, line: Line) -> float:
    """In chips: no smaller loss at this decision is an error. It widens for a solve that was cut short."""
    decision = solution.at(line)
    if decision.chance < RARE_LINE:
        return math.inf
    share = (QUICK_FLOP_MARGINS if solution.approximate else FULL_SOLVE_MARGINS)[depth_of(decision)]
    return decision.state.pot * share * max(1, solution.exploitability / MEASURED_ACCURACY)
