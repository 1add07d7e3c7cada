"""How play changes through a tournament. Payouts and M are computed; the rest is guidelines."""

from functools import partial

from core.drills.building_blocks import Asker, dealer
from core.drills.guidelines.asking import ask_guideline
from core.drills.topics.tournament_stage.laddering import ask_laddering
from core.drills.topics.tournament_stage.late_registration import ask_late_registration

CONCEPTS = {
    "stage-play": "Playing each stage",
    "stack-roles": "Big, medium and short stacks",
    "three-bets": "3-bets and 4-bets",
    "laddering": "Pay jumps and laddering",
    "late-registration": "Late registration",
}
MISTAKES = {
    "too-tight-deep": "you play too tightly when stacks are deep",
    "too-tight-short-handed": "you play too tightly with few players left",
    "shoves-too-deep": "you go all-in when you are deep enough to raise small",
    "raises-too-short": "you raise small when you are short enough to shove",
    "limps": "you limp in when you should raise",
    "ignores-antes": "you play as if there were no antes",
    "calls-too-wide": "you call with too many hands",
    "fears-icm-heads-up": "you play for survival when only two are left",
    "picks-wrong-target": "you attack the stacks that are least likely to fold",
    "wastes-big-stack": "you sit on a big stack instead of using it",
    "fights-big-stacks": "you pick fights with the other big stacks",
    "ladders-too-much": "you give up too much to creep up the payouts",
    "misses-value": "you play strong hands too timidly before the flop",
    "bluffs-too-short": "you 4-bet bluff without the stack for it",
    "three-bets-too-wide": "you 3-bet tight raisers with too little",
    "picks-wrong-bluff": "you choose poor hands to bluff with",
    "missizes": "you make your 3-bets too small or too large",
    "misreads-payouts": "you misread what the pay jumps are worth",
    "misjudges-late-stack": "you misjudge how short a late entry leaves you",
}

_ASKERS: dict[str, Asker] = {
    "stage-play": partial(ask_guideline, "stage-play"),
    "stack-roles": partial(ask_guideline, "stack-roles"),
    "three-bets": partial(ask_guideline, "three-bets"),
    "laddering": ask_laddering,
    "late-registration": ask_late_registration,
}
deal = dealer("tournament-stage", _ASKERS)
