"""First in with a short stack: shove or fold?"""

import numpy as np

from core.drills.all_in import tags
from core.drills.all_in.generator import Setting, deal_ordinary_game, deal_spot, top_hands
from core.drills.building_blocks import between, pick
from core.drills.scenario import Level, Scenario
from core.poker.pushfold.game import Lock

CONCEPTS = tags.CONCEPTS["push-fold"]
MISTAKES = tags.MISTAKES["push-fold"]

# By the number of players behind. Against much tighter callers any two cards shove, which asks nothing.
_CALLING_SHARES = {1: (0.2, 0.3, 0.4, 0.5, 0.6, 0.7), 2: (0.12, 0.15, 0.25, 0.4), 3: (0.08, 0.1, 0.2, 0.3)}


def deal(rng: np.random.Generator, level: Level, concept: str | None = None) -> Scenario:
    return deal_spot(rng, "push-fold", level, concept, _deal_setting)


def _deal_setting(rng: np.random.Generator, level: Level, concept: str) -> Setting:
    game = deal_ordinary_game(rng, level, with_prizes=concept == "pay-jumps")
    if concept != "known-callers":
        return Setting(game)
    hero = between(rng, max(0, game.seats - 4), game.seats - 2)
    calling = top_hands(pick(rng, _CALLING_SHARES[game.seats - 1 - hero]))
    return Setting(game, tuple(Lock(seat, 1, calling) for seat in game.rivals((hero,))), (hero,))
