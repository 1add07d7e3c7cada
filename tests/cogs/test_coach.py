import re
from datetime import timedelta

import pytest

from core.answers.rules import Posting
from core.answers.store import postings
from core.drills.from_seed import deal
from core.drills.scenario import Level
from core.errors import UserError
from core.features.coach.service.coaching import queue_spots
from core.features.coach.service.practice import Practice
from core.runtime.actor import Actor
from tests.support.server import DAY, buttons_of, labels_of, reply_of, text_of

MINUTE = timedelta(minutes=1)


def title_of(message):
    return message.embeds[0].title


async def drill(server, member, **options):
    return await server.slash(member, "drill", **options)


async def test_a_newcomer_starts_at_the_start_and_is_told_why(server):
    question = await drill(server, server.ann)
    assert question.ephemeral
    assert title_of(question) == "Hand rankings · 1 of 10"
    assert "start of the syllabus" in question.content
    assert (await server.scenario_of(question)).level is Level.BEGINNER

    answer = await server.answer(server.ann, question)
    assert "Hand rankings rating: **1," in text_of(answer)
    assert buttons_of(answer)[0]["custom_id"] == "deal::"
    assert "first answer stands" in text_of(await server.answer(server.ann, question, right=False))


async def test_next_keeps_the_topic_while_the_rating_raises_the_level(server):
    question, dealt = await drill(server, server.ann, topic="m-ratio"), []
    for _ in range(6):
        dealt.append(await server.scenario_of(question))
        question = await server.click(server.ann, await server.answer(server.ann, question), "Next")
    assert {scenario.topic for scenario in dealt} == {"m-ratio"}
    assert (dealt[0].level, dealt[-1].level) == (Level.BEGINNER, Level.INTERMEDIATE)
    assert "here: intermediate" in question.content


async def test_a_run_survives_a_restart_and_ends_with_a_summary(server):
    question, missed = await drill(server, server.ann, topic="pot-odds", level="advanced"), []
    for place in range(1, 11):
        scenario = await server.scenario_of(question)
        assert (title_of(question), scenario.level) == (f"Pot odds · {place} of 10", Level.ADVANCED)
        missed += [scenario.id] * (place % 3 == 0)
        reply = await server.answer(server.ann, question, right=place % 3 > 0)
        if place == 5:
            await server.restart()
        question = await server.click(server.ann, reply, "Next" if place < 10 else "Another run")

    assert title_of(reply) == "Run complete: 7 of 10 right"
    assert all(scenario_id in text_of(reply) for scenario_id in missed)
    assert title_of(question) == "Pot odds · 1 of 10"
    assert "70% right in 10 rated answers" in text_of(await server.click(server.ann, reply, "My profile"))


async def test_a_new_mode_or_a_long_pause_starts_a_new_run(server):
    await server.answer(server.ann, await drill(server, server.ann, topic="pot-odds"))
    assert "1 of 10" in title_of(await drill(server, server.ann, topic="m-ratio"))
    assert "2 of 10" in title_of(await drill(server, server.ann, topic="pot-odds"))
    await server.sleep(DAY)
    assert "1 of 10" in title_of(await drill(server, server.ann, topic="pot-odds"))


async def test_a_missed_concept_comes_back_when_due_as_a_fresh_spot(server):
    question = await drill(server, server.ann, topic="pot-odds")
    missed = await server.scenario_of(question)
    await server.answer(server.ann, question, right=False)

    for early, gap in ((9 * MINUTE, 10 * MINUTE), (DAY - MINUTE, DAY)):
        await server.sleep(early)
        assert "Review" not in (await drill(server, server.ann)).content
        await server.sleep(gap - early)
        review = await drill(server, server.ann)
        fresh = await server.scenario_of(review)
        assert "an idea you missed" in review.content
        assert (fresh.topic, fresh.concept) == (missed.topic, missed.concept)
        assert fresh.question != missed.question
        await server.answer(server.ann, review)


async def test_saved_spots_come_back_as_they_are_every_other_drill_and_stay_private(server):
    ann = Actor(server.ann.id, "Ann", server.guild.id)
    saved = [deal("pot-odds", Level.ADVANCED, seed).model_copy(update={"id": ""}) for seed in (1, 2)]
    assert await server.db.write(queue_spots, ann, saved, server.env.now()) == 2
    assert await server.db.write(queue_spots, ann, saved, server.env.now()) == 0

    shown = []
    for is_review in (True, False, True, False, False):
        question = await drill(server, server.ann)
        assert ("your own hands" in question.content) == is_review
        answer = await server.answer(server.ann, question)
        assert ("Not rated" in text_of(answer)) == ("Share" not in labels_of(answer)) == is_review
        shown += [await server.scenario_of(question)] * is_review
    assert {scenario.question for scenario in shown} == {scenario.question for scenario in saved}
    assert "I have no spot" in (await drill(server, server.bob, id=shown[0].id)).content


async def test_a_shared_spot_is_public_and_unanswered_and_each_member_tries_it_in_private(server):
    question = await drill(server, server.ann, topic="pot-odds")
    scenario = await server.scenario_of(question)
    answer = await server.answer(server.ann, question)
    await server.click(server.ann, answer, "Share")
    assert "a moment ago" in (await server.click(server.ann, answer, "Share")).content
    (shared,) = server.posts("Practice")
    assert "Ann shared" in shared.content
    assert scenario.question in text_of(shared)
    assert not any(option.explanation in text_of(shared) for option in scenario.options)

    await server.restart()
    bobs = await server.answer(server.bob, shared, right=False)
    assert bobs.ephemeral
    assert "Pot odds rating" in text_of(bobs)
    assert "Not rated" in text_of(await server.answer(server.ann, shared))


async def test_a_spot_that_goes_live_elsewhere_cannot_be_shared_answered_or_reopened(server):
    question = await drill(server, server.ann, topic="pot-odds")
    scenario, now = await server.scenario_of(question), server.env.now()
    answer = await server.answer(server.ann, question)
    bobs = await drill(server, server.bob, id=scenario.id.lower().replace("-", " "))
    await server.db.write(
        postings.add, Posting(1, "quiz", scenario, now, server.guild.id, closes_at=now + DAY)
    )

    assert "still being played" in (await server.click(server.ann, answer, "Share")).content
    assert "still being played" in (await server.answer(server.bob, bobs)).content
    assert "still being played" in (await drill(server, server.cy, id=scenario.id)).content
    assert not server.posts()


async def test_a_daily_is_rated_and_once_closed_reopens_as_unrated_practice(server):
    daily = await server.start_daily()
    scenario = await server.scenario_of(daily)
    await server.answer(server.ann, daily)
    assert "100% right in 1 rated answer" in text_of(await server.slash(server.ann, "profile"))
    assert "still being played" in (await drill(server, server.bob, id=scenario.id)).content

    await server.wait(DAY)
    assert "Not rated" in text_of(
        await server.answer(server.bob, await drill(server, server.bob, id=scenario.id))
    )
    assert "id alone" in (await drill(server, server.bob, id=scenario.id, topic="icm")).content


async def test_practice_works_in_a_dm_and_never_reaches_the_board(server):
    await server.start_daily()
    user = server.ann.user
    question = reply_of(await user.slash("drill", topic="pot-odds"))
    answer = await server.answer(user, question)
    assert "Next" in labels_of(answer)
    assert "Share" not in labels_of(answer)
    await server.answer(server.ann, await drill(server, server.ann, topic="pot-odds"))

    assert "2 rated answers" in text_of(reply_of(await user.slash("profile")))
    assert "Ann" not in text_of(await server.slash(server.bob, "leaderboard"))


async def test_nobody_can_answer_or_share_another_members_drill(server):
    question = await drill(server, server.ann, topic="pot-odds")
    posting_id = int(buttons_of(question)[0]["custom_id"].split(":")[1])
    practice, bob = Practice(server.bot.ports), Actor(server.bob.id, "Bob", server.guild.id)
    with pytest.raises(UserError, match="not yours"):
        await practice.answer(bob, posting_id, 0)
    with pytest.raises(UserError, match="not yours"):
        await practice.share(bob, posting_id)


async def test_an_empty_profile_offers_a_first_spot(server):
    profile = await server.slash(server.ann, "profile")
    assert "Nothing here yet" in text_of(profile)
    assert "Hand rankings" in title_of(await server.click(server.ann, profile, "Deal my first spot"))


async def test_the_profile_is_a_picture_and_names_a_leak_in_the_topics_words(server):
    for _ in range(24):
        question = await drill(server, server.ann, topic="river-call", level="beginner")
        options = (await server.scenario_of(question)).options
        await server.click(server.ann, question, next(o.label for o in options if o.label.startswith("Call")))
        await server.answer(server.ann, await drill(server, server.ann, topic="m-ratio", level="beginner"))

    profile = await server.slash(server.ann, "profile")
    assert profile.ephemeral
    assert "River calls" in profile.attachments[0].description
    assert re.search(
        r"You call river bets when there are too few bluffs\*\*: \d+ of \d+ misses", text_of(profile)
    )
    assert "River calls" in title_of(await server.click(server.ann, profile, "Drill: River calls"))
