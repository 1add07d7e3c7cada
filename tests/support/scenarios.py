"""The seeded sample of 200 scenarios for each topic and level, and what any scenario must satisfy."""

from functools import cache

import pytest

from core.drills.from_seed import deal
from core.drills.scenario import Level, Scenario
from core.drills.syllabus import TOPICS
from tests.support.budgets import check_budgets

SEEDS = range(200)
FIRST_SEEDS, OTHER_SEEDS = SEEDS[:20], SEEDS[20:]

in_two_parts = pytest.mark.parametrize(
    "seeds", [FIRST_SEEDS, pytest.param(OTHER_SEEDS, marks=pytest.mark.slow)], ids=["first", "others"]
)
"""For a costly topic's test that takes each scenario by itself."""

_deal_once = cache(deal)


def sample(topic, level, seeds=SEEDS):
    return tuple(_deal_once(topic, level, seed) for seed in seeds)


def check_scenario(scenario, topic, level):
    module = TOPICS[topic].module
    assert (scenario.topic, scenario.level) == (topic, level)
    assert scenario.concept in module.CONCEPTS
    assert Scenario.model_validate_json(scenario.model_dump_json()) == scenario
    check_budgets(scenario)
    for option in scenario.options:
        assert option.explanation
        assert option.mistake is None if option.grade.is_right else option.mistake in module.MISTAKES
    if level is Level.BEGINNER and scenario.best.ev is not None:
        assert sorted(option.loss for option in scenario.options)[1] > 0.15
