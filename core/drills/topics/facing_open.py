"""Someone has raised: fold, call, 3-bet or go all-in?"""

from core.drills.preflop.dealing import Solved, solved_dealer
from core.drills.preflop.mistakes import Mistake
from core.drills.preflop.spot import FOR_CHIPS, FOR_PRIZES, Facing, SolvedSpot
from core.poker.mratio import RESHOVE_BIG_BLINDS
from core.poker.preflop_solver.game import Kind

CONCEPTS = {
    "big-blind": "Defending the big blind",
    "small-blind": "Facing an open in the small blind",
    "in-position": "Facing an open outside the blinds",
    "reshove": "Shoving over an open",
    "squeeze": "Facing an open and a call",
    "prizes": "Facing an open with prizes at stake",
}
MISTAKES: dict[str, str] = {
    Mistake.TOO_TIGHT: "you fold too much to opens",
    Mistake.CALLS_TOO_WIDE: "you call opens with hands that should fold",
    Mistake.RAISES_TOO_WIDE: "you 3-bet hands that should fold",
    Mistake.TOO_PASSIVE: "you call opens with hands that should 3-bet",
    Mistake.OVERPLAYS: "you 3-bet hands that earn more by calling",
    Mistake.SHOVES_TOO_DEEP: "you shove over opens when a small 3-bet earns more",
    Mistake.RAISES_TOO_SHORT: "you 3-bet small with hands that should go all-in",
}


def _is_one_open(spot: SolvedSpot) -> bool:
    return spot.stage in FOR_CHIPS and spot.facing is Facing.OPEN


def _is_deep(spot: SolvedSpot) -> bool:
    return _is_one_open(spot) and spot.depth > RESHOVE_BIG_BLINDS


_SPOTS = {
    "big-blind": Solved(lambda spot: _is_deep(spot) and spot.position == "BB", (3, 2, 1.5)),
    "small-blind": Solved(lambda spot: _is_deep(spot) and spot.position == "SB"),
    "in-position": Solved(lambda spot: _is_deep(spot) and len(spot.behind) > 1, (3, 2, 1)),
    "reshove": Solved(
        lambda spot: _is_one_open(spot) and not _is_deep(spot) and spot.offers(Kind.ALL_IN), (2, 3, 2.5)
    ),
    "squeeze": Solved(lambda spot: spot.facing is Facing.OPEN_AND_CALL, (0.2, 1, 1)),
    "prizes": Solved(lambda spot: spot.stage in FOR_PRIZES, (0.2, 1.5, 3)),
}
deal = solved_dealer("facing-open", _SPOTS, (Facing.OPEN, Facing.OPEN_AND_CALL))
