"""Shoves and calls with one player to go before the money, where chips and prizes part ways."""

import numpy as np

from core.drills.all_in import tags
from core.drills.all_in.generator import Setting, deal_game, deal_spot, prize_money
from core.drills.building_blocks import between, pick, shuffled
from core.drills.prize_field import large_field_prizes
from core.drills.scenario import Level, Scenario

CONCEPTS = tags.CONCEPTS["bubble"]
MISTAKES = tags.MISTAKES["bubble"]

_SHORT, _MEDIUM, _BIG = (2.5, 6), (6, 12), (14, 35)
_LARGE_FIELD = "large field"
_STRUCTURES = {
    Level.BEGINNER: {"sng": 3, "mtt-27": 1, _LARGE_FIELD: 2},
    Level.INTERMEDIATE: {"sng": 2, "top-2": 1, "mtt-27": 1, _LARGE_FIELD: 4},
    Level.ADVANCED: {"sng": 1, "top-2": 1, "mtt-27": 1, "mtt-90": 1, _LARGE_FIELD: 4},
}
_TICKETS = {Level.BEGINNER: (3, 4, 5), Level.INTERMEDIATE: (5, 6, 7, 12), Level.ADVANCED: (5, 7, 8, 12, 20)}
_TICKET = 500
_MOST_SEATS = 9


def deal(rng: np.random.Generator, level: Level, concept: str | None = None) -> Scenario:
    return deal_spot(rng, "bubble", level, concept, _deal_setting)


def _deal_setting(rng: np.random.Generator, level: Level, concept: str) -> Setting:
    payouts: tuple[float, ...]
    if concept == "satellite":
        payouts = (_TICKET,) * pick(rng, _TICKETS[level])
    else:
        structure = pick(rng, _STRUCTURES[level], _STRUCTURES[level].values())
        payouts = large_field_prizes(rng) if structure == _LARGE_FIELD else prize_money(structure)
    left = len(payouts) + 1
    seats = left if left <= _MOST_SEATS else between(rng, 6, min(8, (left + 1) // 2))
    roles = [_BIG, _MEDIUM, pick(rng, (_SHORT, _MEDIUM), (3, 1))]
    roles += [pick(rng, (_SHORT, _MEDIUM, _BIG), (1, 4, 3)) for _ in range(left - len(roles))]
    return Setting(deal_game(rng, shuffled(rng, roles[:seats]) + roles[seats:], payouts, left - seats))
