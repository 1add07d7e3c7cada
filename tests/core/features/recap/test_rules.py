from collections import Counter
from datetime import date

import numpy as np
import pytest

from core.drills.syllabus import TOPICS
from core.features.daily.rules.challenge import names_to_show
from core.features.recap.rules import Accuracy, SpotAccuracy, hardest, most_improved, weakest_topic


def spot(right, answers, topic="icm"):
    return SpotAccuracy(date(2026, 3, 2), 1, topic, Accuracy(right, answers))


def eight_weeks(rng, players, weak=None):
    """Each spot has its own difficulty, whatever its topic."""
    topics = [list(TOPICS)[day % len(TOPICS)] for day in range(56)]
    chances = [rng.beta(*((3, 9) if topic == weak else (8, 4))) for topic in topics]
    return [spot(int(rng.binomial(players, p)), players, t) for t, p in zip(topics, chances, strict=True)]


@pytest.mark.parametrize("players", [4, 20, 500])
def test_a_group_with_no_weak_topic_is_seldom_told_that_it_has_one(players):
    rng = np.random.default_rng(1)
    assert sum(weakest_topic(eight_weeks(rng, players)) is not None for _ in range(400)) <= 0.05 * 400


def test_a_planted_weak_topic_is_usually_found():
    rng = np.random.default_rng(2)
    found = [weakest_topic(eight_weeks(rng, 20, "outs")) for _ in range(200)]
    assert sum(weak is not None and weak.topic == "outs" for weak in found) >= 150


def test_one_hard_spot_or_an_admins_questions_make_no_weak_topic():
    easy = [spot(95, 100, "outs")] * 6
    assert weakest_topic([spot(0, 100), *easy]) is None
    assert weakest_topic([*[spot(0, 100, "own-question")] * 3, *easy]) is None
    assert weakest_topic([spot(0, 100)] * 3 + easy).topic == "icm"


def test_the_hardest_spot_needs_three_answers_and_an_easier_one():
    assert hardest([spot(0, 2), spot(1, 3), spot(2, 6), spot(3, 3)]) == [spot(1, 3), spot(2, 6)]
    assert hardest([spot(3, 3), spot(4, 4)]) == []


def test_the_most_improved_played_both_weeks_and_rose_clearly():
    before = {1: Accuracy(0, 2), 2: Accuracy(1, 4), 3: Accuracy(2, 4), 4: Accuracy(0, 5), 5: Accuracy(5, 7)}
    after = {1: Accuracy(7, 7), 2: Accuracy(3, 4), 3: Accuracy(6, 6), 4: Accuracy(5, 5), 5: Accuracy(6, 7)}
    tied = most_improved(before, after, {1: "Rare", 2: "Ann", 3: "Bob", 5: "Slight", 6: "Absent"})
    assert [each.name for each in tied] == ["Ann", "Bob"]
    assert most_improved(before, after, {5: "Slight"}) == []


def test_everyone_in_a_long_tie_is_named_about_as_often():
    names = [f"P{n}" for n in range(50)]
    times = Counter(name for seed in range(2000) for name in names_to_show(names, seed))
    assert all(250 < times[name] < 390 for name in names)
