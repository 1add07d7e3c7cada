"""River bets: value, a bluff or a check, when nobody has bet."""

from core.drills.postflop.dealing import dealer
from core.drills.postflop.setting import Style
from core.drills.postflop.topic import Moment, PostflopTopic, Strength
from core.explain.postflop.facts import HandFacts
from core.poker.hand_kinds import HandKind
from core.poker.hand_state import Move
from core.poker.street import Street

CONCEPTS = {
    "value": "Value bets on the river",
    "showdown": "Medium hands on the river",
    "bluffs": "Bluffing or giving up",
}
MISTAKES = {
    "missing-value": "you check rivers where worse hands would pay you",
    "missing-bluffs": "you give up on rivers where a bluff pays",
    "betting-too-thin": "you bet rivers with hands that mostly get called by better",
    "poor-bluffs": "you bluff rivers with the wrong hands",
    "bluffing-stations": "you bluff players who do not fold",
    "never-trapping": "you bet strong hands that earn more by checking the river",
    "wrong-size": "you pick the wrong size for a river bet",
}


class RiverBet(PostflopTopic):
    name = "river-bet"
    rule_of_thumb = (
        "bet top pair or better, check lower pairs and ace-high, and bluff some of the hands that cannot win"
    )
    habits = {Style.TIGHT: "folds 70% to a bet", Style.STATION: "folds 10% to a bet"}  # noqa: RUF012
    hands_a_pick = 3

    def asks(self, moment: Moment) -> bool:
        return moment.street is Street.RIVER and not moment.bets_made

    def concept(self, moment: Moment, combo: int) -> str:
        return {Strength.MEDIUM: "showdown", Strength.WEAK: "bluffs"}.get(moment.strength(combo), "value")

    def rule(self, moment: Moment, combo: int) -> Move | None:
        if moment.kinds[combo] >= HandKind.AIR:
            return None
        return Move.BET if moment.kinds[combo] <= HandKind.TOP_PAIR else Move.CHECK

    def mistake(self, moment: Moment, facts: HandFacts, wrong: Move, right: Move) -> str:
        if wrong is right:
            return "wrong-size"
        if wrong is Move.CHECK:
            return "missing-value" if facts.response_to_raise(facts.main).is_value else "missing-bluffs"
        if facts.response_to_raise(facts.raises[0]).is_value:
            return "never-trapping"
        if facts.is_made:
            return "betting-too-thin"
        return "bluffing-stations" if moment.style is Style.STATION else "poor-bluffs"


RULES = RiverBet()
deal = dealer(RULES)
