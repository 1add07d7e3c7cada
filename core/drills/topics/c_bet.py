"""Continuation bets: the player who raised before the flop checks or bets it."""

from core.drills.postflop.betting_first import BettingFirst
from core.drills.postflop.dealing import dealer
from core.drills.postflop.topic import Moment
from core.poker.street import Street

CONCEPTS = {
    "strong-hands": "Strong hands on the flop",
    "medium-pairs": "Medium pairs on the flop",
    "unpaired": "Draws and misses on the flop",
}
MISTAKES = {
    "missing-value": "you check flops with hands that should build the pot",
    "missing-bluffs": "you check flops with hands that make good bluffs",
    "poor-bluffs": "you c-bet unpaired hands that do better to check",
    "bluffing-stations": "you bluff players who do not fold",
    "betting-too-thin": "you c-bet medium hands that mostly get called by better",
    "never-trapping": "you c-bet strong hands that earn more by checking",
    "wrong-size": "you pick the wrong size for a c-bet",
}


class ContinuationBet(BettingFirst):
    name = "c-bet"
    rule_of_thumb = (
        "bet top pair or better and good draws, check lower pairs, and bluff with less only if they fold "
        "a lot"
    )

    def asks(self, moment: Moment) -> bool:
        return moment.street is Street.FLOP and not moment.bets_made and moment.led(Street.PREFLOP)


RULES = ContinuationBet()
deal = dealer(RULES)
