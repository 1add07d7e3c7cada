"""A whole season, checked against a recount that shares no code with the boards."""

import asyncio
from collections import Counter
from datetime import date
from random import Random

import pytest

from core.features.daily.service.play import DailyPlay
from core.features.daily.store import streaks
from core.features.standings.rules.boards import Measure, Period
from core.features.standings.service import leaderboards
from tests.support.recount import check_totals
from tests.support.seasons import next_day, open_daily, void
from tests.support.server import text_of

VOIDED = 12


def ranked(scores_by_member):
    values = list(scores_by_member.values())
    return {m: (1 + sum(other > score for other in values), score) for m, score in scores_by_member.items()}


def points_of(answers, first, last):
    totals = Counter()
    for day, member, points, _ in answers:
        if first <= day <= last:
            totals[member] += points
    return totals


async def recorded_answers(server):
    return await server.rows(
        """SELECT d.day, a.member_id, a.points, a.grade FROM attempts a
           JOIN dailies d ON d.posting_id = a.posting_id WHERE d.voided = 0""",
    )


async def whole_board(server, period, measure):
    viewer, standings = server.actor_of(server.admin), []
    for number in range(5):
        seen = await server.db.read(leaderboards.view, viewer, period, measure, number, server.env.now())
        standings += seen.page.standings if seen.page.number == number else ()
    return standings


async def places_on(server, period, measure):
    return {s.member_id: (s.place, s.score) for s in await whole_board(server, period, measure)}


@pytest.mark.slow
async def test_thirty_days_of_fifty_members_with_restarts_equal_a_recount(server):
    rng = Random(5)
    members = [server.add_member(f"Player {number}") for number in range(50)]
    keenness = {member.id: rng.uniform(0.3, 1) for member in members}
    roles = [server.guild.create_role(name) for name in ("Sharks", "Whales")]
    team = {member.id: roles[number % 5 == 0] for number, member in enumerate(members)}
    for role in roles:
        await server.slash(server.admin, "season-admin team-add", role=role)
    await server.start_daily(topic="m-ratio", level="beginner")
    played_for = {}

    for day in range(30):
        daily, play = await open_daily(server), DailyPlay(server.bot.ports)
        team[rng.choice(members).id] = rng.choice(roles)
        playing = [member for member in members if rng.random() < keenness[member.id]]
        played_for |= {(str(daily.day), member.id): team[member.id].name for member in playing}
        options = len(daily.posting.scenario.options)
        await asyncio.gather(
            *(
                play.answer(
                    server.actor_of(member, team[member.id]), daily.posting.id, rng.randrange(options)
                )
                for member in playing + playing[:3]
            )
        )
        if day == 20:
            await void(server, VOIDED)
        if day % 7 == 3:
            await server.restart()
        if day < 29:
            await next_day(server)

    answers = await recorded_answers(server)
    assert daily.day == date(2026, 3, 31)
    assert len(answers) == sum(day != "2026-03-13" for day, _ in played_for) > 800
    # The last day is still open, so the boards end with the day before.
    closed = [answer for answer in answers if answer[0] < "2026-03-31"]
    for period in Period:
        first = "2026-03-30" if period in (Period.DAY, Period.WEEK) else "2026-03-01"
        assert await places_on(server, period, Measure.POINTS) == ranked(points_of(closed, first, "2026-04"))

    before = ranked(points_of(answers, "2026-03-01", "2026-03-29"))
    moved = {s.member_id: s.earlier_place for s in await whole_board(server, Period.SEASON, Measure.POINTS)}
    assert moved == {member: place for member, (place, _) in before.items()}

    given = Counter(member for _, member, _, _ in closed)
    right = Counter(member for _, member, _, grade in closed if grade in ("best", "good"))
    accuracy = {member: int(1000 * right[member] / n + 0.5) for member, n in given.items() if n >= 14}
    assert 0 < len(accuracy) < 50
    assert await places_on(server, Period.SEASON, Measure.ACCURACY) == ranked(accuracy)

    lengths = {
        member.id: (
            await server.db.read(streaks.current, server.guild.id, member.id, server.env.now())
        ).length
        for member in members
    }
    alive = {member: length for member, length in lengths.items() if length}
    assert 0 < len(alive) < 50
    assert await places_on(server, Period.ALL_TIME, Measure.STREAK) == ranked(alive)

    await server.db.read(check_totals, server.guild.id)
    for command, options in (
        ("create", {"name": "Cup", "start": "10 March", "end": "31 March"}),
        ("edit", {"season": "Cup", "start": "30 March", "end": "5 April"}),
        ("cancel", {"season": "Cup"}),
    ):
        reply = await server.slash(server.admin, f"season-admin {command}", **options)
        if command != "cancel":
            reply = await server.click(server.admin, reply, "Close it and go ahead")
        assert "**Cup**" in text_of(reply)
        await server.db.read(check_totals, server.guild.id)

    assert not server.posts("Final standings")
    await next_day(server)
    await server.restart()
    await server.tick()
    [podium] = server.posts("Final standings · March 2026")
    placed = await server.rows("SELECT member_id, place, points FROM placings")
    final = ranked(points_of(answers, "2026-03-01", "2026-03-31"))
    assert {member: (place, points) for member, place, points in placed} == final
    average = sum(points for _, _, points, _ in answers) / len(answers)
    for role in roles:
        won = [points for day, member, points, _ in answers if played_for[day, member] == role.name]
        assert f"{role.name} · **{(sum(won) + 10 * average) / (len(won) + 10):.1f}**" in text_of(podium)
