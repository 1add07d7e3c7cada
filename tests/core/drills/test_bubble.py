import pytest
from pokerkit import calculate_icm

from core.drills.scenario import Level
from tests.support.all_in_topics import (
    closing_calls,
    heads_up_endings,
)
from tests.support.scenarios import SEEDS, in_two_parts, sample

TOPIC = "bubble"
pytestmark = pytest.mark.parametrize("level", Level)


@in_two_parts
def test_chip_ev_stands_beside_prize_ev_one_place_from_the_money(level, seeds):
    for scenario in sample(TOPIC, level, seeds):
        spot = scenario.spot
        assert spot["players"] + len(spot.get("others", ())) == len(spot["payouts"]) + 1
        assert scenario.ev_unit == "prize"
        assert "ranges, which are played for prizes, **chip EV** is" in scenario.working[-1]


def calls_for_few_prizes(level, seeds):
    return [call for call in closing_calls(sample(TOPIC, level, seeds)) if len(call[0].spot["payouts"]) <= 5]


@pytest.mark.slow
def test_the_sample_has_many_calls_to_check(level):
    assert len(calls_for_few_prizes(level, SEEDS)) > 20


@in_two_parts
def test_the_range_on_screen_and_pokerkits_icm_give_the_answer(level, seeds):
    calls = calls_for_few_prizes(level, seeds)
    assert calls
    for scenario, weights in calls:
        worths = [
            calculate_icm(scenario.spot["payouts"], stacks[stacks > 0])[-1] if stacks[-1] else 0
            for stacks in heads_up_endings(scenario.spot)
        ]
        assert (weights @ worths > 0) == (scenario.best.label == "Call")
