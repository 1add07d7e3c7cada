"""River calls: a bluff-catcher against a stated range, counted combo by combo."""

import numpy as np

from core.drills.building_blocks import pick, retry
from core.drills.grading import CLEAR_LOSS, GOOD_LOSS, ROUNDING_ERROR
from core.drills.heads_up import deal_pot_and_bet
from core.drills.scenario import Level, Scenario
from core.drills.topics.river_call.ranges import BettingRange, deal_ranges
from core.drills.topics.river_call.wording import build_scenario
from core.poker.odds import call_ev

CONCEPTS = {
    "count-combos": "Counting bluffs against value",
    "block-value": "Blocking value hands",
    "block-bluffs": "Blocking bluffs",
    "bet-size": "Small bets and overbets",
}
MISTAKES = {
    "paying-off": "you call river bets when there are too few bluffs",
    "overfolding": "you fold bluff-catchers that have the right price",
    "ignoring-blockers": "you forget that your own cards change what villain can hold",
}

_USUAL_SIZES = (0.4, 1 / 2, 0.6, 2 / 3, 3 / 4, 1)
_UNUSUAL_SIZES = (1 / 4, 1 / 3, 1.25, 1.5, 2)
# What the wrong answer loses, as a share of the pot.
_MARGINS = {
    Level.BEGINNER: (CLEAR_LOSS + ROUNDING_ERROR, 0.60),
    Level.INTERMEDIATE: (0.10, 0.30),
    Level.ADVANCED: (GOOD_LOSS + ROUNDING_ERROR, 0.15),
}
# The least that hero's cards must move the share of bluffs, in a question about blockers.
_BLOCKER_SHIFT = 0.02
_BETS_A_RANGE = 4


def deal(rng: np.random.Generator, level: Level, concept: str | None = None) -> Scenario:
    idea, should_call = concept or pick(rng, CONCEPTS), pick(rng, (True, False))
    sizes = _UNUSUAL_SIZES if idea == "bet-size" else _USUAL_SIZES
    # +1 if hero's cards should favour a call, -1 a fold.
    blockers_favour = {"block-value": 1, "block-bluffs": -1}.get(idea, 0)
    sign, (low, high) = 1 if should_call else -1, _MARGINS[level]

    def suits(villain: BettingRange, pot: int, bet: int) -> bool:
        if not low < sign * call_ev(pot, bet, villain.bluff_share) / pot <= high:
            return False
        right_without_blockers = sign * call_ev(pot, bet, villain.unblocked_share)
        if level is Level.ADVANCED and blockers_favour == sign:
            return right_without_blockers < 0
        return level is not Level.BEGINNER or right_without_blockers > 0

    def attempt() -> Scenario | None:
        for villain in deal_ranges(rng, level):
            shift = villain.bluff_share - villain.unblocked_share
            if blockers_favour and blockers_favour * shift < _BLOCKER_SHIFT:
                continue
            for _ in range(_BETS_A_RANGE):
                pot, bet = deal_pot_and_bet(rng, level, sizes)
                if suits(villain, pot, bet):
                    return build_scenario(villain, pot, bet, level, idea)
        return None

    return retry(attempt)
