"""How play before the flop changes with the effective stack. tests/core/explain holds it to the solver."""

from core.poker.mratio import OPEN_SHOVE_BIG_BLINDS, RESHOVE_BIG_BLINDS, SHOVE_OR_FOLD_BIG_BLINDS

FOUR_BET_SHOVE_BIG_BLINDS = 50
_ADVICE = {
    SHOVE_OR_FOLD_BIG_BLINDS: "Mostly go all-in or fold when it is folded to you.",
    OPEN_SHOVE_BIG_BLINDS: "Mix small opens with all-ins, and shove more from late seats.",
    RESHOVE_BIG_BLINDS: "Mostly open small, and go all-in over others' opens.",
    FOUR_BET_SHOVE_BIG_BLINDS: "Open small, with suited connectors too from late seats.",
}
_DEEP = "You have room for every play, much as in a cash game."


def advice_at(depth: float) -> str:
    """For an effective stack of this many big blinds.

    >>> advice_at(22)
    "Mostly open small, and go all-in over others' opens."
    """
    return next((advice for deepest, advice in _ADVICE.items() if round(depth, 1) <= deepest), _DEEP)
