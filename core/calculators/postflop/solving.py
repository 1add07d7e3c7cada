"""The one job that needs numba. Only the process that runs it pays for the import."""

from functools import cache

import numpy as np

from core.calculators.stages import Progress
from core.poker.cards import COMBO_CLASS, cards_named
from core.poker.postflop.solution import Solution
from core.poker.postflop.spot import Spot

STOP_SECONDS = 24
"""A solve that runs slower than estimated stops here, short of the workers' limit, and gives what it has."""


def solve_street(
    spot: Spot, accuracy: float, exploiter: int | None = None, *, progress: Progress | None = None
) -> Solution:
    """The equilibrium, or else one player's best reply to the spot's locks."""
    from core.poker.postflop.solver import exploit, solve

    load_kernels()
    seconds = None if spot.exact else STOP_SECONDS
    if exploiter is None:
        return solve(spot, accuracy, seconds=seconds, progress=progress)
    return exploit(spot, exploiter, accuracy, seconds=seconds, progress=progress)


@cache
def load_kernels() -> None:
    """Compiles them or reads them from numba's cache, by tiny solves, before any solve's clock starts."""
    from core.poker.postflop.solver import solve

    aces = (COMBO_CLASS == 0).astype(np.float64)
    for board in ("7c5c2c", "7c5c2c9c"):
        solve(Spot(cards_named(board), (aces, aces), pot=1, stack=1), seconds=0)
