"""What all three solver topics must satisfy."""

import pytest

from core.drills.scenario import Level
from tests.support.all_in_topics import check_against_the_calculator, check_by_dealing, check_hands_and_grids
from tests.support.scenarios import check_topic

pytestmark = [
    pytest.mark.parametrize("level", Level),
    pytest.mark.parametrize("topic", ["push-fold", "call-shove", "bubble"]),
]


def test_every_scenario_is_a_fair_question_near_the_edge_of_its_range(topic, level):
    check_topic(topic, level)
    check_hands_and_grids(topic, level)


def test_evs_agree_with_dealt_cards_and_with_the_calculator(topic, level):
    check_by_dealing(topic, level)
    check_against_the_calculator(topic, level)
