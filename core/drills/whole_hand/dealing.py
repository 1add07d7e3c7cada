"""Dealing a hand that leads to a flop that is already solved, and that is likely to go on from there."""

import numpy as np
from numpy.typing import NDArray

from core.drills.building_blocks import deal_cards, pick
from core.drills.postflop.solved_spot import SolvedSpot
from core.drills.whole_hand.hand import WholeHand, total_of
from core.poker.cards import COMBOS, Card
from core.poker.postflop.solution import Solution
from core.poker.postflop.spot import IP, OOP
from core.pricing.postflop import players_of

_CANDIDATES = 60
_LEAST_WEIGHT = 0.2
"""Of a range's heaviest hand. A lighter one would seldom be played this way before the flop."""
_SHORT_HAND_ODDS = 0.2
"""Of a deal that must end on the flop, against 1 for one that must see the turn. At 0, no fold is right."""


def deal_hand(rng: np.random.Generator, flop: SolvedSpot) -> WholeHand:
    start = flop.story.state
    held = dict(zip(players_of(start), _hole_cards(rng, flop.solution), strict=True))
    hero, opponent = map(int, rng.permutation(list(held)))
    return WholeHand(
        table=start.table,
        rake=flop.story.game.rake,
        hero=hero,
        opponent=opponent,
        hero_cards=held[hero],
        opponent_cards=held[opponent],
        board=(*start.board, *deal_cards(rng, 2, (*start.board, *held[hero], *held[opponent]))),
        flop_id=flop.id,
        script=tuple(total_of(action.move, action.total) for action in start.actions),
        seed=int(rng.integers(2**31)),
    )


def _hole_cards(rng: np.random.Generator, solution: Solution) -> tuple[tuple[Card, Card], ...]:
    """Out of position, then in position."""
    ranges = [np.where(each >= _LEAST_WEIGHT * each.max(), each, 0) for each in solution.spot.ranges]
    oop, ip = (rng.choice(len(COMBOS), _CANDIDATES, p=each / each.sum()) for each in ranges)
    can_be_dealt = [set(COMBOS[one]).isdisjoint(COMBOS[other]) for one, other in zip(oop, ip, strict=True)]
    odds = (_SHORT_HAND_ODDS + (1 - _SHORT_HAND_ODDS) * _chance_of_turn(solution, oop, ip)) * can_be_dealt
    chosen = pick(rng, range(_CANDIDATES), odds)
    return tuple((int(high), int(low)) for low, high in (sorted(COMBOS[side[chosen]]) for side in (oop, ip)))


def _chance_of_turn(solution: Solution, oop: NDArray[np.int64], ip: NDArray[np.int64]) -> NDArray[np.float64]:
    """[deal]: that the equilibrium takes these two hands to a turn with chips left to bet."""
    spot, chance = solution.spot, np.zeros(len(oop))
    for line in ((*line, step) for line, node in solution.nodes.items() for step in node.steps):
        state = spot.state_at(line)
        if not (state.waiting or state.is_over) and all(state.stacks):
            reach = solution.reach(line)
            chance += reach[OOP, oop] * reach[IP, ip]
    return chance / (spot.ranges[OOP][oop] * spot.ranges[IP][ip])
