from datetime import timedelta
from itertools import count
from random import Random

import pytest

from bot.wiring import joined_events
from core.answers import service as answers_service
from core.answers.rules import Posting
from core.answers.store import members, postings, scenarios
from core.drills.from_seed import deal
from core.drills.scenario import Level
from core.features.coach.service import coaching
from core.features.coach.service.profiles import Profiles
from core.features.coach.store import ratings, repeat_cards
from core.features.daily.store import queued_spots
from core.messages.layout import terminal_text
from core.runtime.actor import Actor
from core.runtime.ports import Ports
from tests.support.learners import START
from tests.support.server import ThreadWorkers

ANN, BOB = Actor(1, "Ann", 7), Actor(2, "Bob", 7)
MINUTE = timedelta(minutes=1)
LATER = START + timedelta(days=999)
_ids = count(100)


async def post(db, seed, kind="drill", closes_at=None, topic="pot-odds", concept=None):
    async def work(tx):
        await members.remember_guild(tx, 7)
        scenario = deal(topic, Level.BEGINNER, seed, concept)
        scenario = await scenarios.find(tx, scenario.id, ANN) or await scenarios.add(tx, scenario)
        posting = Posting(next(_ids), kind, scenario, START, guild_id=7, closes_at=closes_at)
        await postings.add(tx, posting)
        return posting

    return await db.write(work)


async def answer(db, actor, posting, right, now=START):
    choice = [option.grade.is_right for option in posting.scenario.options].index(right)
    await db.write(answers_service.record, joined_events(), actor, posting, choice, now)


async def state(db, actor):
    return (await db.read(ratings.get, actor.id)).held, await db.read(repeat_cards.due, actor.id, LATER)


async def profile(db, actor, now):
    return (
        await Profiles(Ports(db, lambda: now, ThreadWorkers(), None, Random(0), joined_events())).show(actor)
    ).report


async def test_only_the_first_try_at_a_spot_is_rated(db):
    posting = await post(db, 1)
    await answer(db, ANN, posting, right=False)
    first = await state(db, ANN)
    assert {topic: rating.answers for topic, rating in first[0].items()} == {"pot-odds": 1, "overall": 1}

    await answer(db, ANN, posting, right=True)
    await answer(db, ANN, await post(db, 1), right=True)
    assert await state(db, ANN) == first


async def test_practice_on_a_spot_whose_answer_was_public_is_not_rated(db):
    await post(db, 1, "quiz", closes_at=START - MINUTE)
    await answer(db, ANN, await post(db, 1), right=True)
    assert await state(db, ANN) == ({}, [])


async def test_an_admin_who_knew_the_answer_is_not_rated_even_by_a_rebuild(db):
    daily = await post(db, 1, "daily", closes_at=LATER)
    await db.write(members.remember, ANN)
    await db.write(queued_spots.add, 1, 7, ANN.id, daily.scenario)
    await db.write(lambda tx: tx.run("UPDATE queued_spots SET scenario_id = ?", daily.scenario.id))
    await answer(db, ANN, daily, right=True)
    await db.write(coaching.rebuild, ANN.id, START)
    assert await state(db, ANN) == ({}, [])


async def test_ratings_and_reviews_can_be_rebuilt_from_attempts_alone(db):
    for turn in range(30):
        posting = await post(db, turn % 25, topic=("pot-odds", "m-ratio")[turn % 25 % 2])
        await answer(db, ANN, posting, turn % 3 > 0, START + turn * 400 * MINUTE)
    before = await state(db, ANN)
    assert before[0]["overall"].answers == 25

    for table in ("rated_answers", "ratings", "review_cards"):
        await db.write(lambda tx, table=table: tx.run(f"DELETE FROM {table}"))
    await db.write(coaching.rebuild, ANN.id, START)
    assert await state(db, ANN) == before


async def test_a_voided_daily_leaves_its_players_as_if_they_had_never_played_it(db):
    daily = await post(db, 99, "daily", closes_at=LATER, topic="m-ratio")
    for turn in range(8):
        if turn == 3:
            await answer(db, ANN, daily, right=False, now=START + MINUTE)
        posting = await post(db, turn)
        for actor in (ANN, BOB):
            await answer(db, actor, posting, turn % 3 > 0, START + turn // 2 * MINUTE)
    assert await state(db, ANN) != await state(db, BOB)

    async def void(tx):
        await tx.run(
            """INSERT INTO dailies (guild_id, day, number, posting_id, fingerprint, state, voided)
               VALUES (7, '2026-03-02', 1, ?, '', 'posted', 1)""",
            daily.id,
        )
        await coaching.rerate_some(tx, daily.id)

    await db.write(void)
    assert await state(db, ANN) == await state(db, BOB)
    assert "M-ratio" not in (await profile(db, ANN, LATER)).picture.alt
    await answer(db, BOB, daily, right=True)
    assert await state(db, ANN) == await state(db, BOB)


@pytest.mark.parametrize("kind", ["quiz", "duel"])
async def test_a_profile_does_not_betray_an_answer_until_its_posting_closes(db, kind):
    twin = Actor(3, "Ann", 7)
    earlier, contest, later = (
        await post(db, 1),
        await post(db, 2, kind, START + 60 * MINUTE),
        await post(db, 3),
    )
    for actor in (ANN, twin):
        await answer(db, actor, earlier, right=True)
        await answer(db, actor, contest, right=actor is ANN)
        await answer(db, actor, later, right=True, now=START + MINUTE)

    while_open = await profile(db, ANN, START + 30 * MINUTE)
    assert while_open == await profile(db, twin, START + 30 * MINUTE)
    assert "2 rated answers" in terminal_text(while_open)
    assert "100% right in 3" in terminal_text(await profile(db, ANN, START + 60 * MINUTE))
    assert "67% right in 3" in terminal_text(await profile(db, twin, START + 60 * MINUTE))


async def test_the_profile_counts_days_in_a_row_up_to_yesterday(db):
    for seed, day in enumerate((0, 2, 3, 4)):
        await answer(db, ANN, await post(db, seed), True, START + timedelta(day))
    assert "Played 3 days in a row" in terminal_text(await profile(db, ANN, START + timedelta(5)))
    assert "in a row" not in terminal_text(await profile(db, ANN, START + timedelta(6)))
