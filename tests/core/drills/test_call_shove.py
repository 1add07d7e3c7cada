import pytest

from core.drills.scenario import Level
from core.parsing.blinds import parse_blinds
from tests.support.all_in_topics import (
    check_against_the_calculator,
    check_by_dealing,
    check_hands_and_grids,
    closing_calls,
    heads_up_endings,
)
from tests.support.scenarios import check_topic

TOPIC = "call-shove"
pytestmark = pytest.mark.parametrize("level", Level)


def test_every_scenario_is_a_fair_question_near_the_edge_of_its_range(level):
    check_topic(TOPIC, level)
    check_hands_and_grids(TOPIC, level)


def test_evs_agree_with_dealt_cards_and_with_the_calculator(level):
    check_by_dealing(TOPIC, level)
    check_against_the_calculator(TOPIC, level)


def test_the_range_on_screen_and_the_pot_odds_give_the_answer(level):
    calls = [call for call in closing_calls(TOPIC, level) if call[0].ev_unit == "bb"]
    assert len(calls) > 50
    for scenario, weights in calls:
        gain = (
            weights @ heads_up_endings(scenario.spot)[:, -1] / parse_blinds(scenario.spot["blinds"]).value.big
        )
        assert scenario.options[1].ev == pytest.approx(gain, abs=0.1)
        assert (gain > 0) == (scenario.best.label == "Call")
