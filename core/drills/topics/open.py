"""First in: fold, limp, raise or go all-in?"""

from core.drills.preflop.dealing import Solved, solved_dealer
from core.drills.preflop.mistakes import Mistake
from core.drills.preflop.spot import FOR_CHIPS, FOR_PRIZES, Facing, SolvedSpot

CONCEPTS = {
    "early-position": "Opening with many players behind",
    "late-position": "Opening the cutoff and button",
    "small-blind": "First in from the small blind",
    "short-stack": "Raising small or shoving a short stack",
    "prizes": "Opening with prizes at stake",
}
MISTAKES: dict[str, str] = {
    Mistake.TOO_TIGHT: "you fold hands that should open",
    Mistake.CALLS_TOO_WIDE: "you limp hands that should fold",
    Mistake.RAISES_TOO_WIDE: "you open hands that are too weak",
    Mistake.TOO_PASSIVE: "you limp hands that should raise",
    Mistake.OVERPLAYS: "you raise from the small blind with hands that should limp",
    Mistake.SHOVES_TOO_DEEP: "you open all-in when a small raise earns more",
    Mistake.RAISES_TOO_SHORT: "you raise small with hands that should go all-in",
}


_SHORT = 20
"""In big blinds."""


def _is_deep(spot: SolvedSpot) -> bool:
    return spot.stage in FOR_CHIPS and spot.depth > _SHORT


_SPOTS = {
    "early-position": Solved(lambda spot: _is_deep(spot) and len(spot.behind) > 3, (3, 1, 0.3)),
    "late-position": Solved(
        lambda spot: _is_deep(spot) and spot.position in ("CO", "BTN"),
        (3, 2, 0.7),
    ),
    "small-blind": Solved(lambda spot: spot.stage in FOR_CHIPS + FOR_PRIZES and spot.position == "SB"),
    "short-stack": Solved(
        lambda spot: spot.stage in FOR_CHIPS and spot.depth <= _SHORT and spot.position != "SB",
        (2, 3, 3),
    ),
    "prizes": Solved(lambda spot: spot.stage in FOR_PRIZES, (0.3, 2, 5)),
}
deal = solved_dealer("open", _SPOTS, (Facing.NOBODY,))
