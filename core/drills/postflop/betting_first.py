"""What `c-bet` and `barrel` share: the last aggressor checks or bets, with cards to come."""

from core.drills.postflop.setting import Style
from core.drills.postflop.topic import Moment, PostflopTopic, Strength
from core.explain.postflop.facts import HandFacts
from core.poker.hand_kinds import HandKind
from core.poker.hand_state import Move

_CONCEPTS = {
    Strength.MONSTER: "strong-hands",
    Strength.STRONG: "strong-hands",
    Strength.MEDIUM: "medium-pairs",
    Strength.DRAW: "unpaired",
    Strength.WEAK: "unpaired",
}


class BettingFirst(PostflopTopic):
    habits = {Style.TIGHT: "folds 65% to a bet", Style.STATION: "folds 10% to a bet"}  # noqa: RUF012
    hands_a_pick = 8

    def concept(self, moment: Moment, combo: int) -> str:
        return _CONCEPTS[moment.strength(combo)]

    def rule(self, moment: Moment, combo: int) -> Move | None:
        if moment.kinds[combo] <= HandKind.FULL_HOUSE:
            return None
        if moment.strength(combo) is Strength.WEAK and moment.style is Style.TIGHT:
            return Move.BET
        return Move.CHECK if moment.strength(combo) in (Strength.MEDIUM, Strength.WEAK) else Move.BET

    def mistake(self, moment: Moment, facts: HandFacts, wrong: Move, right: Move) -> str:
        if wrong is right:
            return "wrong-size"
        if wrong is Move.CHECK:
            return "missing-value" if facts.is_made else "missing-bluffs"
        if not facts.is_made:
            return "bluffing-stations" if moment.style is Style.STATION else "poor-bluffs"
        return "never-trapping" if facts.response_to_raise(facts.raises[0]).is_value else "betting-too-thin"
