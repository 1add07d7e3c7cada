import pytest

from core.drills.scenario import Level
from core.parsing.blinds import parse_blinds
from tests.support.all_in_topics import (
    closing_calls,
    heads_up_endings,
)
from tests.support.scenarios import SEEDS, in_two_parts, sample

TOPIC = "call-shove"
pytestmark = pytest.mark.parametrize("level", Level)


def calls_for_chips(level, seeds, pictured=False):
    """Each with what it gains over a fold, in big blinds."""
    return [
        (each, weights @ heads_up_endings(each.spot)[:, -1] / parse_blinds(each.spot["blinds"]).value.big)
        for each, weights in closing_calls(sample(TOPIC, level, seeds), pictured)
        if each.ev_unit == "bb"
    ]


@pytest.mark.slow
def test_the_sample_has_many_calls_to_check(level):
    assert len(calls_for_chips(level, SEEDS)) > 50


@in_two_parts
def test_the_range_on_screen_and_the_pot_odds_give_the_answer(level, seeds):
    calls = calls_for_chips(level, seeds)
    assert calls
    for scenario, gain in calls:
        assert (gain > 0) == (scenario.best.label == "Call")
    for scenario, gain in calls_for_chips(level, seeds, pictured=True):
        assert scenario.options[1].ev == pytest.approx(gain, abs=0.02)
