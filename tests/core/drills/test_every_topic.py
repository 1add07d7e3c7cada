"""What every topic in the syllabus must satisfy at every level."""

from collections import Counter

import pytest

from core.drills.from_seed import deal
from core.drills.scenario import Grade, Level
from core.drills.syllabus import TOPICS
from tests.support.scenarios import FIRST_SEEDS, OTHER_SEEDS, SEEDS, check_scenario, sample

FEWER_SPOTS = {"rules": 60, "tournament-stage": 60}
"""Topics that ask about a short list of facts, and so repeat themselves."""


def check_the_first_scenarios(topic, level):
    for scenario in sample(topic, level, FIRST_SEEDS):
        check_scenario(scenario, topic, level)


def check_the_other_scenarios(topic, level):
    for scenario in sample(topic, level, OTHER_SEEDS):
        check_scenario(scenario, topic, level)


def check_a_seed_repeats(topic, level):
    assert (deal(topic, level, 0),) == sample(topic, level, [0])


def check_each_concept_can_be_asked_for(topic, level):
    for concept in TOPICS[topic].module.CONCEPTS:
        scenario = deal(topic, level, 1, concept)
        assert scenario.concept == concept
        check_scenario(scenario, topic, level)


def check_the_spots_vary(topic, level):
    spots = {
        each.model_dump_json(include={"question", "assumptions", "spot"}) for each in sample(topic, level)
    }
    assert len(spots) > FEWER_SPOTS.get(topic, 150)


def check_no_habit_pays(topic, level):
    habits = Counter(habit for scenario in sample(topic, level) for habit in winning_habits(scenario))
    habit, wins = habits.most_common(1)[0]
    assert wins <= 0.6 * len(SEEDS), f"{habit} is best {wins} times in {len(SEEDS)}"


def winning_habits(scenario):
    """The ways of answering without thinking that would be right here."""
    lengths = [len(option.label) for option in scenario.options]
    habits = set()
    for index, option in enumerate(scenario.options):
        if option.grade is Grade.BEST:
            habits |= {f"button {index + 1}", f"label {option.label}"}
            if option.ev is not None:
                habits.add(f"action {option.label.split()[0]}")
            if index == lengths.index(max(lengths)):
                habits.add("the longest label")
            if index == lengths.index(min(lengths)):
                habits.add("the shortest label")
    return habits


CHECKS = (check_the_first_scenarios, check_a_seed_repeats, check_each_concept_can_be_asked_for)
SWEEPS = (check_the_other_scenarios, check_the_spots_vary, check_no_habit_pays)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(
    ("topic", "check"),
    [
        pytest.param(topic, check, marks=pytest.mark.slow if check in SWEEPS else ())
        for topic in TOPICS
        for check in CHECKS + SWEEPS
    ],
)
def test_the_topic_is_sound(topic, check, level):
    check(topic, level)
