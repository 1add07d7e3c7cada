"""M: how many laps of the table a stack lasts if it folds every hand."""

from typing import Literal

from core.poker.table import Blinds
from core.text import number

Zone = Literal["green", "yellow", "orange", "red"]

# The zones assume small antes, so advice goes by the effective stack in big blinds. Up to the first of these,
# the preflop solver gains next to nothing by any other way of opening than all-in.
SHOVE_OR_FOLD_BIG_BLINDS = 10
OPEN_SHOVE_BIG_BLINDS = 15
RESHOVE_BIG_BLINDS = 25


def m_ratio(stack: float, blinds: Blinds, players: int) -> float:
    return stack / blinds.orbit_cost(players)


def effective_m(stack: float, blinds: Blinds, players: int) -> float:
    """M scaled to a ten-handed table, since the blinds come round faster at a short one."""
    return m_ratio(stack, blinds, players) * players / 10


def zone_of(m: float) -> Zone:
    """Green above 20, yellow from 10 to 20, orange from 5 up to 10, red under 5."""
    m = round(m, 9)  # 3 / (0.1 + 0.2) is on the line, not just under it
    if m > 20:
        return "green"
    if m >= 10:
        return "yellow"
    return "orange" if m >= 5 else "red"


def m_text(m: float) -> str:
    """One decimal, or as many as keep 9.99 from showing as a 10 in the orange zone."""
    return number(m, next((places for places in range(1, 9) if zone_of(round(m, places)) == zone_of(m)), 9))
