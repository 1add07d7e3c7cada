"""Pot odds: what a call or a bluff needs, and whether a draw has it."""

import numpy as np

from core.drills.building_blocks import pick
from core.drills.scenario import Level, Scenario
from core.drills.topics.pot_odds.calls import call_or_fold, deal_call
from core.drills.topics.pot_odds.thresholds import THRESHOLDS

__all__ = ["CONCEPTS", "MISTAKES", "call_or_fold", "deal"]

CONCEPTS = {
    "price": "The equity that a call needs",
    "one-card": "Paying to see one card",
    "all-in": "Two cards for one price",
    "implied-odds": "Implied odds",
    "minimum-defence": "Minimum defence",
    "bluff-price": "How often a bluff must work",
}
MISTAKES = {
    "chasing": "you chase draws without the right price",
    "overfolding": "you fold draws that have the right price",
    "two-cards-for-one": "you count two cards to come when the call buys only one",
    "one-card-for-two": "you count one card when an all-in buys you both",
    "no-implied-odds": "you forget what a hit wins later",
    "wrong-pot": "you miscount the pot when you work out a price",
    "wrong-risk": "you miscount what is at risk when there is a raise",
    "wrong-formula": "you mix up the price of a call, the price of a bluff and minimum defence",
}
_HOW_OFTEN = (2, 2, 2, 2, 1, 1)


def deal(rng: np.random.Generator, level: Level, concept: str | None = None) -> Scenario:
    concept = concept or pick(rng, CONCEPTS, _HOW_OFTEN)
    if concept in THRESHOLDS:
        return THRESHOLDS[concept](rng, level).filed("pot-odds", level, concept)
    return deal_call(rng, level, concept)
