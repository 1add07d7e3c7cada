"""How play changes through a tournament. The solver grades each decision, with the usual advice beside it."""

from core.drills.building_blocks import Asker
from core.drills.preflop.dealing import Solved, solved_dealer
from core.drills.preflop.mistakes import Mistake
from core.drills.preflop.spot import Facing, SolvedSpot, Stage
from core.drills.topics.tournament_stage import guidelines
from core.drills.topics.tournament_stage.laddering import ask_laddering
from core.drills.topics.tournament_stage.late_registration import ask_late_registration
from core.poker.preflop_solver.game import Kind

CONCEPTS = {
    "stage-play": "Playing each stage",
    "stack-roles": "Big, medium and short stacks",
    "three-bets": "3-bets and 4-bets",
    "laddering": "Pay jumps and laddering",
    "late-registration": "Late registration",
}
MISTAKES: dict[str, str] = {
    Mistake.TOO_TIGHT: "you fold hands that should play at this stage",
    Mistake.CALLS_TOO_WIDE: "you call with too many hands",
    Mistake.RAISES_TOO_WIDE: "you raise with too many hands",
    Mistake.OVERPLAYS: "you raise hands that earn more by calling",
    Mistake.SHOVES_TOO_DEEP: "you go all-in when you are deep enough to raise small",
    Mistake.RAISES_TOO_SHORT: "you raise small when you are short enough to shove",
    "misses-value": "you play strong hands too timidly before the flop",
    "ignores-antes": "you play as if there were no antes",
    "ladders-too-much": "you give up too much to creep up the payouts",
    "misreads-payouts": "you misread what the pay jumps are worth",
    "misjudges-late-stack": "you misjudge how short a late entry leaves you",
    # No question deals these now, but members' stored answers name them.
    "too-tight-deep": "you play too tightly when stacks are deep",
    "too-tight-short-handed": "you play too tightly with few players left",
    "limps": "you limp in when you should raise",
    "fears-icm-heads-up": "you play for survival when only two are left",
    "picks-wrong-target": "you attack the stacks that are least likely to fold",
    "wastes-big-stack": "you sit on a big stack instead of using it",
    "fights-big-stacks": "you pick fights with the other big stacks",
    "bluffs-too-short": "you 4-bet bluff without the stack for it",
    "three-bets-too-wide": "you 3-bet tight raisers with too little",
    "picks-wrong-bluff": "you choose poor hands to bluff with",
    "missizes": "you make your 3-bets too small or too large",
}


def _shows_its_stage(spot: SolvedSpot) -> bool:
    if spot.stage is Stage.FINAL_TABLE:
        return spot.facing is Facing.NOBODY
    stages = (Stage.EARLY, Stage.MIDDLE, Stage.HEADS_UP)
    return spot.stage in stages and spot.facing in (Facing.NOBODY, Facing.OPEN)


def _may_re_raise(spot: SolvedSpot) -> bool:
    return (
        spot.stage in (Stage.EARLY, Stage.MIDDLE)
        and spot.facing in (Facing.OPEN, Facing.THREE_BET)
        and (spot.offers(Kind.RAISE) or spot.offers(Kind.ALL_IN))
    )


_CONCEPTS: dict[str, Solved | Asker] = {
    "stage-play": Solved(_shows_its_stage, (1, 1.5, 2), guidelines.for_the_stage),
    "stack-roles": Solved(
        lambda spot: spot.stage in (Stage.BUBBLE, Stage.FINAL_TABLE), (1, 2, 3), guidelines.for_the_stack
    ),
    "three-bets": Solved(_may_re_raise, (1, 1.5, 2), guidelines.for_three_bets),
    "laddering": ask_laddering,
    "late-registration": ask_late_registration,
}
deal = solved_dealer("tournament-stage", _CONCEPTS, tags={Mistake.TOO_PASSIVE: "misses-value"})
