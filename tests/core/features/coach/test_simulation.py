"""Seeded learners, with and without something for the coach to find."""

import numpy as np

from core.drills.scenario import Level
from core.drills.syllabus import TOPICS
from core.features.coach.rules.leaks import find_leaks, weakest_topic
from tests.support.learners import Learner, rated_answer


def learner(seed, drills=400, **traits):
    return Learner(np.random.default_rng(seed), **traits).practise(drills)


def test_a_planted_weak_topic_is_given_most_and_named_whichever_it_is():
    learners = [learner(seed, weak_topic=topic) for seed, topic in enumerate([*TOPICS] * 2)]
    assert sum(each.most_given == each.weak_topic for each in learners) >= 30
    assert sum(weakest_topic(each.ratings) == each.weak_topic for each in learners) >= 30
    assert all(sum(a.topic == each.weak_topic for a in each.answers) < 240 for each in learners)


def test_learners_with_nothing_planted_are_seldom_told_of_a_leak_or_a_weak_topic():
    learners = [learner(seed, miss_rate=(0.1, 0.25, 0.4, 0.6)[seed % 4]) for seed in range(60)]
    assert sum(bool(find_leaks(each.answers)) for each in learners) <= 6
    assert sum(bool(weakest_topic(each.ratings)) for each in learners) <= 6


def test_a_planted_leak_is_usually_the_first_named():
    learners = [learner(seed, leak=("pot-odds", "chasing")) for seed in range(20)]
    named = [find_leaks(each.answers)[:1] for each in learners]
    assert sum((leak.topic, leak.mistake) == ("pot-odds", "chasing") for top in named for leak in top) >= 15


def test_a_newcomer_meets_the_topics_in_the_syllabuss_order():
    answers = learner(0).answers
    assert list(dict.fromkeys(answer.topic for answer in answers)) == list(TOPICS)
    assert {(answer.topic, answer.level) for answer in answers[:2]} == {("hand-rankings", Level.BEGINNER)}


def test_a_strong_learner_ends_up_on_advanced_spots_and_a_weak_one_does_not():
    def advanced(miss_rate):
        return sum(
            answer.level is Level.ADVANCED for answer in learner(0, miss_rate=miss_rate).answers[-100:]
        )

    assert advanced(0.03) > 70
    assert advanced(0.5) == 0


def test_a_leak_is_counted_against_the_topics_misses_and_needs_four_sightings():
    def bubble(mistake, times):
        return [rated_answer("bubble", False, mistake=mistake, traps=(mistake,))] * times

    sound = [rated_answer()] * 60
    (leak,) = find_leaks(sound + bubble("calls-too-wide", 7) + bubble("shoves-too-tight", 2))
    assert (leak.sentence, leak.times, leak.misses) == ("You call too wide on the bubble", 7, 9)
    assert not find_leaks(sound + bubble("calls-too-wide", 3))
