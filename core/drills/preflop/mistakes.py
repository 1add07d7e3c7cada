"""The ways to go wrong before the flop. Each topic gives them its own tags and words."""

from enum import StrEnum

from core.poker.preflop_solver.game import Kind


class Mistake(StrEnum):
    TOO_TIGHT = "too-tight"
    CALLS_TOO_WIDE = "calls-too-wide"
    RAISES_TOO_WIDE = "raises-too-wide"
    TOO_PASSIVE = "too-passive"
    OVERPLAYS = "overplays"
    SHOVES_TOO_DEEP = "shoves-too-deep"
    RAISES_TOO_SHORT = "raises-too-short"


def mistake_of(chosen: Kind, best: Kind) -> Mistake:
    """
    >>> print(mistake_of(Kind.CALL, Kind.ALL_IN), mistake_of(Kind.ALL_IN, Kind.CALL))
    too-passive overplays
    """
    if chosen is Kind.FOLD:
        return Mistake.TOO_TIGHT
    if best is Kind.FOLD:
        return Mistake.CALLS_TOO_WIDE if chosen is Kind.CALL else Mistake.RAISES_TOO_WIDE
    if Kind.CALL in (chosen, best):
        return Mistake.TOO_PASSIVE if chosen is Kind.CALL else Mistake.OVERPLAYS
    return Mistake.SHOVES_TOO_DEEP if chosen is Kind.ALL_IN else Mistake.RAISES_TOO_SHORT
