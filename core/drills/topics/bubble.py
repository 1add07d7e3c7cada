"""Shoves and calls with one player to go before the money, where chips and prizes part ways."""

import numpy as np

from core.drills.all_in import tags
from core.drills.all_in.generator import Setting, deal_game, deal_spot, prize_money
from core.drills.building_blocks import between, pick, shuffled
from core.drills.scenario import Level, Scenario

CONCEPTS = tags.CONCEPTS["bubble"]
MISTAKES = tags.MISTAKES["bubble"]

_SHORT, _MEDIUM, _BIG = (2.5, 7), (7, 15), (15, 32)
_STRUCTURES = {
    Level.BEGINNER: {"sng": 3, "top-2": 1},
    Level.INTERMEDIATE: {"sng": 3, "top-2": 1, "mtt-27": 2},
    Level.ADVANCED: {"sng": 2, "top-2": 1, "mtt-27": 2, "mtt-90": 1},
}
_MOST_TICKETS = {Level.BEGINNER: 3, Level.INTERMEDIATE: 5, Level.ADVANCED: 8}
_TICKET = 500
# The thirteen left on a 90-player bubble sit at two tables.
_AT_THE_OTHER_TABLE = 6


def deal(rng: np.random.Generator, level: Level, concept: str | None = None) -> Scenario:
    return deal_spot(rng, "bubble", level, concept, _deal_setting)


def _deal_setting(rng: np.random.Generator, level: Level, concept: str) -> Setting:
    if concept == "satellite":
        payouts: tuple[float, ...] = (_TICKET,) * between(rng, 2, _MOST_TICKETS[level])
    else:
        payouts = prize_money(pick(rng, _STRUCTURES[level], _STRUCTURES[level].values()))
    left = len(payouts) + 1
    roles = [_BIG, _MEDIUM, pick(rng, (_SHORT, _MEDIUM), (3, 1))]
    roles += [pick(rng, (_SHORT, _MEDIUM, _BIG), (1, 4, 1)) for _ in range(left - len(roles))]
    elsewhere = _AT_THE_OTHER_TABLE if left > 10 else 0
    return Setting(deal_game(rng, level, shuffled(rng, roles), payouts, elsewhere))
