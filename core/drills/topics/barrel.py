"""Second barrels: the preflop raiser, whose flop bet was called, checks or bets the turn."""

from core.drills.postflop.betting_first import BettingFirst
from core.drills.postflop.dealing import dealer
from core.drills.postflop.topic import Moment
from core.poker.street import Street

CONCEPTS = {
    "strong-hands": "Strong hands on the turn",
    "medium-pairs": "Medium pairs on the turn",
    "unpaired": "Draws and misses on the turn",
}
MISTAKES = {
    "missing-value": "you slow down on the turn with hands that should keep betting",
    "missing-bluffs": "you give up on the turn with hands that make good bluffs",
    "poor-bluffs": "you barrel unpaired hands that do better to check",
    "bluffing-stations": "you bluff players who do not fold",
    "betting-too-thin": "you barrel medium hands that mostly get called by better",
    "never-trapping": "you barrel strong hands that earn more by checking",
    "wrong-size": "you pick the wrong size for a turn bet",
}


class Barrel(BettingFirst):
    name = "barrel"
    rule_of_thumb = (
        "bet again with top pair or better and good draws, check lower pairs, and give up with less unless "
        "they fold a lot"
    )

    def asks(self, moment: Moment) -> bool:
        has_led = moment.led(Street.PREFLOP) and moment.led(Street.FLOP)
        return moment.street is Street.TURN and not moment.bets_made and has_led


RULES = Barrel()
deal = dealer(RULES)
