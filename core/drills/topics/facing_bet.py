"""Facing a bet on the flop or turn: fold, call or raise with any hand."""

from core.drills.postflop.dealing import dealer
from core.drills.postflop.topic import Moment, PostflopTopic, Strength
from core.explain.postflop.facts import HandFacts
from core.poker.hand_state import Move
from core.poker.street import Street

CONCEPTS = {
    "strong-hands": "Facing a bet with a strong hand",
    "medium-pairs": "Facing a bet with a medium pair",
    "unpaired": "Facing a bet without a pair",
}
MISTAKES = {
    "overfolding": "you fold hands that are worth playing against a bet",
    "calling-too-wide": "you call bets with hands that are not worth the price",
    "too-passive": "you just call with hands that gain more by raising",
    "overplaying": "you raise made hands that do better to call or fold",
    "poor-bluffs": "you raise as a bluff with the wrong hands",
    "wrong-size": "you pick the wrong size for a raise",
}

_LARGE_BET = 0.8
_RULES = {
    Strength.MONSTER: Move.RAISE,
    Strength.STRONG: Move.CALL,
    Strength.MEDIUM: Move.CALL,
    Strength.DRAW: Move.CALL,
    Strength.WEAK: Move.FOLD,
}


class FacingBet(PostflopTopic):
    name = "facing-bet"
    rule_of_thumb = (
        "raise two pair or better, call with a pair or a good draw, and fold the rest; against a pot-sized "
        "bet, low pairs and draws are close"
    )

    def asks(self, moment: Moment) -> bool:
        return moment.street is not Street.RIVER and moment.bets_made == 1

    def concept(self, moment: Moment, combo: int) -> str:
        strength = moment.strength(combo)
        if strength in (Strength.MONSTER, Strength.STRONG):
            return "strong-hands"
        return "medium-pairs" if strength is Strength.MEDIUM else "unpaired"

    def rule(self, moment: Moment, combo: int) -> Move | None:
        strength = moment.strength(combo)
        is_close = strength in (Strength.MEDIUM, Strength.DRAW) and moment.bet > _LARGE_BET * moment.pot
        return None if is_close else _RULES[strength]

    def mistake(self, moment: Moment, facts: HandFacts, wrong: Move, right: Move) -> str:
        if wrong is right:
            return "wrong-size"
        if wrong is Move.FOLD:
            return "overfolding"
        if wrong is Move.CALL:
            return "calling-too-wide" if right is Move.FOLD else "too-passive"
        return "overplaying" if facts.is_made else "poor-bluffs"


RULES = FacingBet()
deal = dealer(RULES)
