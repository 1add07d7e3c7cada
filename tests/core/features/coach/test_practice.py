from datetime import timedelta
from random import Random

import numpy as np
import pytest

from bot.wiring import joined_events
from core.answers import messages as spot_messages
from core.answers.rules import Posting
from core.answers.store import postings
from core.drills.scenario import Level
from core.drills.syllabus import TOPICS
from core.features.coach.messages import drills
from core.features.coach.rules.ratings import Ratings
from core.features.coach.rules.runs import Mode
from core.features.coach.service.practice import Practice
from core.features.coach.service.profiles import Profiles
from core.messages.layout import terminal_text
from core.runtime.actor import Actor
from core.runtime.ports import Ports
from tests.support.learners import START, Learner, rated_answer
from tests.support.limits import check_message
from tests.support.scenarios import sample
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
    for scenario in (each for level in Level for each in sample(topic, level, range(SEEDS))):
        posting = Posting(2**62, "drill", scenario, START)
        check_message(drills.question_message(posting, None, place=10))
        check_message(drills.shared_message(posting, None, "_" * 32))
        notes = drills.rating_lines(scenario, False, step.topic_before, ratings.of(topic))
        buttons = [drills.deal_button("Next", Mode(topic, scenario.level)), drills.share_button(posting)]
        for choice in range(len(scenario.options)):
            check_message(spot_messages.answer_message(scenario, choice, None, *notes, buttons=buttons))


@pytest.mark.slow
async def test_on_real_spots_a_weak_topic_is_given_most_and_the_profile_names_it(db):
    now, ann, given = START, Actor(1, "Ann"), []
    ports = Ports(db, lambda: now, NoPictures(), None, Random(0), joined_events())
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
