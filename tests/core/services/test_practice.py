from datetime import timedelta
from random import Random

import numpy as np
import pytest

from core.drills.dealer import deal
from core.drills.scenario import Level
from core.drills.syllabus import TOPICS
from core.reports import spots
from core.reports.coach import drills
from core.reports.layout import terminal_text
from core.services.ports import Ports
from core.services.practice import Practice
from core.services.profiles import Profiles
from core.store import postings
from core.study.actor import Actor
from core.study.coach.ratings import Ratings
from core.study.coach.runs import Mode
from core.study.postings import Posting
from tests.support.learners import START, Learner, rated_answer
from tests.support.limits import check_message
from tests.support.server import ThreadWorkers

SEEDS = 15


class NoPictures(ThreadWorkers):
    """Spots' pictures are the only cached jobs, and would take most of the time."""

    async def quick(self, owner, job, *, cache=False):
        return None if cache else job()


@pytest.mark.parametrize("topic", TOPICS)
async def test_every_question_and_answer_is_within_discords_limits(topic):
    ratings = Ratings()
    (step,) = ratings.play([rated_answer(topic, is_right=False)])
    for scenario in (deal(topic, level, seed) for level in Level for seed in range(SEEDS)):
        posting = Posting(2**62, "drill", scenario, START)
        check_message(drills.question_message(posting, None, place=10))
        check_message(drills.shared_message(posting, None, "_" * 32))
        notes = drills.rating_lines(scenario, False, step.topic_before, ratings.of(topic))
        buttons = [drills.deal_button("Next", Mode(topic, scenario.level)), drills.share_button(posting)]
        for choice in range(len(scenario.options)):
            check_message(spots.answer_message(scenario, choice, None, *notes, buttons=buttons))


async def test_on_real_spots_a_weak_topic_is_given_most_and_the_profile_names_it(db):
    now, ann, given = START, Actor(1, "Ann"), []
    ports = Ports(db, lambda: now, NoPictures(), None, Random(0))
    practice, learner = Practice(ports), Learner(np.random.default_rng(0), 0.15, weak_topic="side-pots")
    for _ in range(400):
        now += timedelta(minutes=2)
        question = await practice.deal(ann, None, None)
        posting = await db.read(postings.get, int(question.rows[0][0].action.split(":")[1]))
        scenario = posting.scenario
        mistakes = [option.mistake for option in scenario.options]
        mistake = learner.mistake(scenario.topic, scenario.level, list(filter(None, mistakes)))
        for message in await practice.answer(ann, posting.id, mistakes.index(mistake)):
            check_message(message)
        given.append(scenario.topic)

    assert max(TOPICS, key=given.count) == "side-pots"
    profile = await Profiles(ports).show(ann)
    check_message(profile)
    assert "Weakest topic: Side pots" in terminal_text(profile.report)
