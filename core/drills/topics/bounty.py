"""Knockout tournaments, where busting a player pays part or all of their bounty."""

from core.drills.preflop.dealing import Solved, solved_dealer
from core.drills.preflop.mistakes import Mistake
from core.drills.preflop.spot import Facing, SolvedSpot, Stage

CONCEPTS = {
    "covering": "Calling a player whom you cover",
    "covered": "Calling a player who covers you",
    "first-in": "Opening with bounties in play",
    "facing-open": "Facing an open with bounties in play",
    "final-table": "Bounties against pay jumps",
}
MISTAKES: dict[str, str] = {
    Mistake.TOO_TIGHT: "you fold too much when bounties are in play",
    Mistake.CALLS_TOO_WIDE: "you call too wide when bounties are in play",
    Mistake.RAISES_TOO_WIDE: "you raise too wide when bounties are in play",
    Mistake.TOO_PASSIVE: "you call in bounty pots when you should raise",
    Mistake.OVERPLAYS: "you raise in bounty pots when a call earns more",
    Mistake.SHOVES_TOO_DEEP: "you go all-in for a bounty when a small raise earns more",
    Mistake.RAISES_TOO_SHORT: "you raise small in bounty pots when you should go all-in",
}


def _is_facing(spot: SolvedSpot, facing: Facing) -> bool:
    return spot.stage is Stage.BOUNTY and spot.facing is facing


_SPOTS = {
    "covering": Solved(
        lambda spot: _is_facing(spot, Facing.SHOVE) and spot.covers,
        (5, 4, 3),
    ),
    "covered": Solved(
        lambda spot: _is_facing(spot, Facing.SHOVE) and not spot.covers,
        (2, 1, 1),
    ),
    "first-in": Solved(lambda spot: _is_facing(spot, Facing.NOBODY), (1, 2, 2)),
    "facing-open": Solved(lambda spot: _is_facing(spot, Facing.OPEN), (0.5, 2, 2)),
    "final-table": Solved(lambda spot: spot.stage is Stage.BOUNTY_FINAL, (0.2, 1, 3)),
}
deal = solved_dealer("bounty", _SPOTS, (Facing.NOBODY, Facing.OPEN, Facing.SHOVE))
