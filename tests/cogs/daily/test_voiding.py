import asyncio
from datetime import UTC, datetime

import pytest

from core.errors import UserError
from core.features.coach.service import coaching
from core.features.daily.service.voiding import Voiding
from core.features.standings.store import seasons
from tests.support.daily import MINUTE, flag, points, streak_of, void
from tests.support.server import DAY, text_of


async def test_voiding_a_closed_daily_rebuilds_scores_and_mends_streaks(server):
    await server.start_daily()
    for players in ((server.ann, server.bob), (server.ann,), (server.ann, server.bob)):
        for member in players:
            await server.answer(member, server.daily)
        await server.wait(DAY)
    await flag(server.cy, server.posts("#2: the answer")[0])
    assert (await points(server), await streak_of(server, server.bob)) == ({"Ann": 300, "Bob": 200}, 1)

    assert "is voided" in (await void(server, 2)).content
    await server.restart()
    await server.wait(MINUTE)
    await server.wait(MINUTE)

    assert await points(server) == {"Ann": 200, "Bob": 200}
    assert [await streak_of(server, member) for member in (server.ann, server.bob)] == [3, 2]
    assert await server.rows("SELECT answers FROM ratings WHERE topic = 'overall'") == [(2,), (2,)]
    assert len(server.posts("Daily #2 is voided")) == 1
    reveal = server.posts("#2: the answer")[0]
    assert "voided" in text_of(reveal)
    assert "Ann" not in text_of(reveal)
    assert "voided" in text_of(await server.answer(server.cy, server.challenges()[1]))
    assert "No open flags" in text_of(await server.slash(server.admin, "daily flags"))


@pytest.mark.parametrize("limit", ["MEMBERS_A_STEP", "ANSWERS_A_STEP"])
async def test_ratings_are_replayed_in_steps_that_outlast_a_restart(server, monkeypatch, limit):
    async def rated_answers():
        return sorted(await server.rows("SELECT answers FROM ratings WHERE topic = 'overall'"))

    await server.start_daily()
    for _ in range(2):
        for member in (server.ann, server.bob, server.cy):
            await server.answer(member, server.daily)
        await server.wait(DAY)
    monkeypatch.setattr(coaching, limit, 1)
    await void(server, 1)
    assert await rated_answers() == [(1,), (2,), (2,)]

    (telling,) = await Voiding(server.bot.ports, seasons.has_ended).chores()
    await telling.run()
    await server.restart()
    await server.answer(server.cy, server.daily)
    await server.wait(MINUTE)
    assert await rated_answers() == [(1,), (1,), (2,)]
    await server.wait(MINUTE)
    assert len(server.posts("is voided")) == 1
    assert not await server.rows("SELECT * FROM void_notices")


async def test_an_open_daily_that_is_voided_counts_for_streaks_alone(server):
    await server.answer(server.cy, await server.start_daily())
    await server.wait(DAY)
    await server.answer(server.ann, server.daily)
    await void(server, 2)
    await server.tick()
    best = (await server.scenario_of(server.daily)).best.label
    assert best not in text_of(server.posts("is voided")[0])
    assert "voided" in server.daily.content
    assert "voided" in text_of(await server.slash(server.bob, "today"))

    answer = await server.answer(server.bob, server.daily)
    assert "voided" in text_of(answer)
    assert "points" not in answer.embeds[0].title
    await server.wait(DAY)
    await server.wait(MINUTE)

    assert await points(server) == {"Cy": 100}
    assert [await streak_of(server, member) for member in (server.ann, server.bob, server.cy)] == [1, 1, 1]
    assert "voided" in text_of(server.posts("#2: the answer")[0])
    assert all(word in server.challenges()[1].content for word in ("voided", "has closed"))
    assert len(server.posts("is voided")) == 1
    assert not await server.rows("SELECT * FROM void_notices")


async def test_nothing_is_voided_without_an_admins_confirmation(server):
    await server.answer(server.ann, await server.start_daily())
    asked = await server.slash(server.admin, "daily void", number=1)
    assert "still open, with 1 answer" in text_of(asked)
    assert "Nothing was changed" in (await server.click(server.admin, asked, "Keep it")).content
    with pytest.raises(UserError, match="Manage Server"):
        await Voiding(server.bot.ports, seasons.has_ended).void(server.actor_of(server.bob), 1)
    for number in (0, 2, 2**50):
        assert (
            "`/daily void number:1`"
            in (await server.slash(server.admin, "daily void", number=number)).content
        )
    assert await points(server) == {"Ann": 100}


async def test_two_processes_void_and_announce_once(server):
    await server.start_daily()
    admin, processes = (
        server.actor_of(server.admin, is_admin=True),
        [Voiding(server.bot.ports, seasons.has_ended) for _ in "ab"],
    )
    outcomes = await asyncio.gather(*(each.void(admin, 1) for each in processes), return_exceptions=True)
    assert ["already voided" in str(outcome) for outcome in outcomes].count(True) == 1
    await asyncio.gather(*[chore.run() for each in processes for chore in await each.chores()])
    assert len(server.posts("is voided")) == 1


async def test_voiding_a_day_of_an_ended_season_warns_and_recounts_its_places(server):
    await server.sleep(datetime(2026, 3, 30, 8, tzinfo=UTC) - server.env.now())
    await server.start_daily()
    for players in ((server.ann, server.bob), (server.ann,), ()):
        for member in players:
            await server.answer(member, server.daily)
        await server.wait(DAY)
    await server.wait(MINUTE)
    places = "SELECT place FROM placings ORDER BY place"
    assert await server.rows(places) == [(1,), (2,)]

    assert "champion may change" in text_of(await server.slash(server.admin, "daily void", number=2))
    await void(server, 2)
    assert await server.rows(places) == [(1,), (1,)]
