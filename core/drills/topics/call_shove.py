"""Facing an all-in before the flop: call or fold?"""

import numpy as np

from core.drills.all_in import tags
from core.drills.all_in.generator import Setting, deal_ordinary_game, deal_spot, top_hands
from core.drills.building_blocks import between, pick
from core.drills.scenario import Level, Scenario
from core.poker.pushfold.game import Lock

CONCEPTS = tags.CONCEPTS["call-shove"]
MISTAKES = tags.MISTAKES["call-shove"]

_SHOVING_SHARES = (0.05, 0.08, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1.0)


def deal(rng: np.random.Generator, level: Level, concept: str | None = None) -> Scenario:
    return deal_spot(rng, "call-shove", level, concept, _deal_setting)


def _deal_setting(rng: np.random.Generator, level: Level, concept: str) -> Setting:
    game = deal_ordinary_game(rng, level, with_prizes=concept == "pay-jumps")
    if concept != "known-shover":
        return Setting(game)
    shover = between(rng, 0, game.seats - 2)
    lock = Lock(shover, 0, top_hands(pick(rng, _SHOVING_SHARES)))
    return Setting(game, (lock,), (shover, game.seats - 1))
