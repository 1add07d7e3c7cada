"""You opened, and someone re-raised: fold, call, 4-bet or go all-in?"""

from core.drills.preflop.dealing import Solved, solved_dealer
from core.drills.preflop.mistakes import Mistake
from core.drills.preflop.spot import FOR_CHIPS, FOR_PRIZES, Facing, SolvedSpot

CONCEPTS = {
    "in-position": "Facing a 3-bet in position",
    "out-of-position": "Facing a 3-bet out of position",
    "all-in": "Facing a shove over your open",
    "prizes": "Facing a 3-bet with prizes at stake",
}
MISTAKES: dict[str, str] = {
    Mistake.TOO_TIGHT: "you fold too much to 3-bets",
    Mistake.CALLS_TOO_WIDE: "you call 3-bets with hands that should fold",
    Mistake.RAISES_TOO_WIDE: "you 4-bet hands that should fold",
    Mistake.TOO_PASSIVE: "you call 3-bets with hands that should 4-bet",
    Mistake.OVERPLAYS: "you 4-bet hands that earn more by calling",
    Mistake.SHOVES_TOO_DEEP: "you 4-bet all-in when a small 4-bet earns more",
    Mistake.RAISES_TOO_SHORT: "you 4-bet small with hands that should go all-in",
}


def _is_small(spot: SolvedSpot) -> bool:
    return spot.stage in FOR_CHIPS and spot.facing is Facing.THREE_BET


_SPOTS = {
    "in-position": Solved(lambda spot: _is_small(spot) and spot.in_position, (3, 3, 2)),
    "out-of-position": Solved(lambda spot: _is_small(spot) and not spot.in_position, (3, 3, 2)),
    "all-in": Solved(
        lambda spot: spot.stage in FOR_CHIPS and spot.facing is Facing.THREE_BET_SHOVE,
        (3, 2, 2),
    ),
    "prizes": Solved(lambda spot: spot.stage in FOR_PRIZES, (0.2, 1.5, 3)),
}
deal = solved_dealer("facing-3-bet", _SPOTS, (Facing.THREE_BET, Facing.THREE_BET_SHOVE))
