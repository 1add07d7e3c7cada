"""What every topic must satisfy, over a seeded sample of 200 scenarios a level."""

from collections import Counter
from functools import cache

from core.drills.from_seed import deal
from core.drills.scenario import Grade, Level, Scenario
from core.drills.syllabus import TOPICS

SAMPLE_SIZE = 200


@cache
def sample(topic, level):
    return tuple(deal(topic, level, seed) for seed in range(SAMPLE_SIZE))


def check_topic(topic, level, distinct=150):
    scenarios = sample(topic, level)
    for scenario in scenarios:
        check_scenario(scenario, topic, level)

    spots = {scenario.model_dump_json(include={"question", "assumptions", "spot"}) for scenario in scenarios}
    assert len(spots) > distinct

    habits = Counter(habit for scenario in scenarios for habit in winning_habits(scenario))
    habit, wins = habits.most_common(1)[0]
    assert wins <= 0.6 * SAMPLE_SIZE, f"{habit} is best {wins} times in {SAMPLE_SIZE}"

    assert deal(topic, level, 0) == scenarios[0]
    for concept in TOPICS[topic].module.CONCEPTS:
        scenario = deal(topic, level, 1, concept)
        assert scenario.concept == concept
        check_scenario(scenario, topic, level)


def check_scenario(scenario, topic, level):
    module = TOPICS[topic].module
    assert (scenario.topic, scenario.level) == (topic, level)
    assert scenario.concept in module.CONCEPTS
    assert Scenario.model_validate_json(scenario.model_dump_json()) == scenario
    for option in scenario.options:
        assert option.explanation
        assert option.mistake is None if option.grade.is_right else option.mistake in module.MISTAKES
    if level is Level.BEGINNER and scenario.best.ev is not None:
        assert sorted(option.loss for option in scenario.options)[1] > 0.15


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
