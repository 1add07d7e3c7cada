"""What a worker is asked to do for a whole hand.

The arguments are text and bytes, so that the same step is the same job, and one solved ahead is found again.
"""

import pickle
from typing import NamedTuple

import numpy as np

from core.drills.building_blocks import pick
from core.drills.postflop.shipped import shipped_spots
from core.drills.scenario import Scenario
from core.drills.stocked import WHOLE_HAND, Sample, spots_for, unpacked
from core.drills.supply import Supply
from core.drills.whole_hand.dealing import deal_hand
from core.drills.whole_hand.ending import ending_lines
from core.drills.whole_hand.hand import WholeHand
from core.drills.whole_hand.playing import Step, play_on, usual_move
from core.figures import Frozen
from core.poker.street import Street

_DEALS_FOR_A_QUIZ = 8
_REAL_DECISIONS = 3


class PackedStep(NamedTuple):
    hand: WholeHand
    scenario: Scenario | None
    streets: bytes
    """For the next step's job. They are never stored."""


class QuizHand(Frozen):
    """Hero's decisions along the line that the equilibrium usually takes."""

    scenarios: tuple[Scenario, ...]
    ending: tuple[str, ...]


def first_step(seed: int, supply: Supply, sample: Sample) -> PackedStep:
    rng = np.random.default_rng(seed)
    flop = pick(rng, spots_for(rng, WHOLE_HAND, supply, sample))
    return _packed(play_on(deal_hand(rng, flop), None, {}))


def next_step(hand_json: str, stocked_flop: str | None, streets: bytes | None) -> PackedStep:
    hand = WholeHand.model_validate_json(hand_json)
    shipped = (spot for spot in shipped_spots() if spot.id == hand.flop_id)
    flop = unpacked(stocked_flop) if stocked_flop else next(shipped, None)
    # A later release may ship another flop under that id.
    is_this_flop = flop is not None and flop.story.board == hand.board[:3]
    solution = flop.solution if flop and is_this_flop else None
    return _packed(play_on(hand, solution, pickle.loads(streets) if streets else {}))


def hand_for_quiz(seed: int, supply: Supply, sample: Sample) -> QuizHand:
    """The first of a few hands that reaches the river with enough decisions that matter, or else the best."""
    rng, played = np.random.default_rng(seed), []
    flops = spots_for(rng, WHOLE_HAND, supply, sample)
    for _ in range(_DEALS_FOR_A_QUIZ):
        flop = pick(rng, flops)
        solution, scenarios, reaches_river = flop.solution, [], False
        step = play_on(deal_hand(rng, flop), solution, {})
        while step.scenario:
            scenarios.append(step.scenario)
            reaches_river = step.hand.state.street is Street.RIVER
            step = play_on(step.hand.after(usual_move(step.hand, step.scenario)), solution, step.streets)
        merit = (reaches_river, sum(not scenario.is_toss_up for scenario in scenarios))
        played.append((merit, QuizHand(scenarios=tuple(scenarios), ending=ending_lines(step.hand))))
        if merit >= (True, _REAL_DECISIONS):
            break
    return max(played, key=lambda each: each[0])[1]


def _packed(step: Step) -> PackedStep:
    return PackedStep(step.hand, step.scenario, pickle.dumps(step.streets))
