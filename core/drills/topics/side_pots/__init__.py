"""Main and side pots. Intermediate spots add folded chips, and advanced ones more pots and ties."""

import numpy as np

from core.drills.building_blocks import pick, retry
from core.drills.scenario import Level, Question, Scenario
from core.drills.topics.side_pots import sizes
from core.drills.topics.side_pots.contributions import deal_contributions
from core.drills.topics.side_pots.payout import ask_payout

CONCEPTS = {
    "main-pot": "The size of the main pot",
    "side-pot": "The size of a side pot",
    "uncalled-bet": "Uncalled bets",
    "most-to-win": "The most that an all-in player can win",
    "payout": "Paying each pot at showdown",
}
MISTAKES = {
    "miscounts-main-pot": "you miscount the main pot",
    "miscounts-side-pot": "you miscount side pots",
    "misreads-uncalled": "you misjudge how much of a bet is returned",
    "misjudges-reach": "you misjudge how much an all-in player can win",
    "pays-wrong-pots": "you pay pots to the wrong players",
}
_ASKERS = {
    "main-pot": sizes.ask_main_pot,
    "side-pot": sizes.ask_side_pot,
    "uncalled-bet": sizes.ask_uncalled_bet,
    "most-to-win": sizes.ask_most_to_win,
}


def deal(rng: np.random.Generator, level: Level, concept: str | None = None) -> Scenario:
    concept = concept or pick(rng, CONCEPTS, (2, 2, 1, 2, 3))
    tie = level is Level.ADVANCED and rng.random() < 0.4

    def attempt() -> Question | None:
        put_in = deal_contributions(
            rng, level, concept == "uncalled-bet" or (level is not Level.BEGINNER and rng.random() < 0.5)
        )
        question = _ASKERS[concept](rng, put_in) if concept in _ASKERS else ask_payout(rng, put_in, tie)
        return question if question and len(question.options) > 2 else None

    return retry(attempt).filed("side-pots", level, concept)
