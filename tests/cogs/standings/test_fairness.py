"""What the standings keep private, and what an erasure or a slow database must not change."""

import asyncio
from datetime import timedelta

import pytest

from core.features.daily.service.play import DailyPlay
from core.features.daily.store import dailies
from core.features.standings.rules.boards import Measure, Period
from core.features.standings.service.leaderboards import Leaderboards, SeasonStandings
from tests.support.recount import check_totals
from tests.support.seasons import next_day, open_daily, play, void
from tests.support.server import text_of


async def everything_shown(server):
    """Every board, export and team table, less the line that says who has played."""
    viewer, ports = server.actor_of(server.admin, is_admin=True), server.bot.ports
    boards, season = Leaderboards(ports), SeasonStandings(ports)
    reports = [(await season.standings(viewer)).message.report, (await season.teams(viewer)).report]
    for period in Period:
        for by in (Measure.POINTS, Measure.ACCURACY, Measure.RATING):
            reports.append((await boards.page(viewer, period, by)).message.report)
            reports.append((await boards.export(viewer, period, by)).report)
    return [([line for line in r.lines if "⏳" not in line], r.download) for r in reports]


async def add_teams(server):
    sharks, whales = (server.guild.create_role(name) for name in ("Sharks", "Whales"))
    for role in (sharks, whales):
        await server.slash(server.admin, "season-admin team-add", role=role)
    return {server.ann.id: sharks, server.cy.id: sharks, server.bob.id: whales}


async def test_nothing_that_others_see_moves_until_the_daily_closes(server):
    roles = await add_teams(server)
    await server.start_daily()
    for _ in range(2):
        await play(server, right=[server.ann], wrong=[server.bob], roles=roles)
        await next_day(server)
    await server.run_sql("UPDATE ratings SET answers = 30")
    before = await everything_shown(server)

    await play(server, right=[server.bob, server.cy], wrong=[server.ann], roles=roles)
    assert await everything_shown(server) == before
    own = text_of(await server.slash(server.cy, "leaderboard"))
    assert "Daily #3 counts when it closes. Played so far: Ann, Bob and Cy. You get **+100**." in own
    assert "+" not in text_of(await server.slash(server.admin, "leaderboard"))

    await server.sleep((await open_daily(server)).closes_at - server.env.now())
    assert all(now != then for now, then in zip(await everything_shown(server), before, strict=True))


async def test_an_open_daily_in_another_server_does_not_move_a_rating_here(server):
    other = server.env.create_guild("Other")
    channel = other.create_text_channel("poker")
    await server.add_admin(other).slash(channel, "daily setup", channel=channel, topic="m-ratio")
    await server.start_daily()
    await play(server, right=[server.ann])
    await next_day(server)
    await server.run_sql("UPDATE ratings SET answers = 30")
    before = await everything_shown(server)
    elsewhere = await server.db.read(dailies.latest, other.id)
    await DailyPlay(server.bot.ports).answer(
        server.actor_of(server.ann, guild=other), elsewhere.posting.id, 0
    )
    assert await everything_shown(server) == before
    await play(server, right=[server.ann])
    assert await everything_shown(server) == before


async def test_after_an_erasure_a_void_takes_only_that_day_from_the_teams_and_a_tie_stays_one(server):
    roles = await add_teams(server)
    await server.slash(server.admin, "season-admin create", name="Cup", end="tomorrow")
    await server.start_daily()
    for _ in range(2):
        await play(server, right=[server.ann, server.bob], roles=roles)
        await next_day(server)
    await server.run_sql("DELETE FROM members WHERE id = ?", server.ann.id)
    assert "🥇 **Bob and 1 other** · 200" in text_of(await server.slash(server.cy, "season hall-of-fame"))

    await void(server, 1)
    totals = await server.rows("SELECT name, players, points, answers FROM team_results ORDER BY name")
    assert totals == [("Sharks", 1, 100, 1), ("Whales", 1, 100, 1)]
    hall = text_of(await server.slash(server.cy, "season hall-of-fame"))
    assert "🥇 **Bob and 1 other** · 100\nTop team: Sharks and Whales" in hall


@pytest.mark.parametrize("revealed_first", [False, True])
async def test_a_click_made_before_the_close_counts_however_long_it_waits(server, revealed_first):
    await server.start_daily()
    await play(server, right=[server.ann])
    await next_day(server)
    daily, service = await open_daily(server), DailyPlay(server.bot.ports)
    clock = [daily.closes_at - timedelta(seconds=1)]
    service._clock = lambda: clock[0]
    if revealed_first:
        await server.db.write(dailies.mark_revealed, daily)
    click = asyncio.create_task(service.answer(server.actor_of(server.ann), daily.posting.id, 0))
    await asyncio.sleep(0)
    clock[0] += timedelta(seconds=2)
    await click
    assert await server.rows("SELECT length FROM streaks") == [(2,)]
    await server.db.read(check_totals, server.guild.id)


async def test_streak_says_when_a_freeze_was_spent(server):
    await server.start_daily()
    await play(server, right=[server.ann, server.bob])
    await server.run_sql("UPDATE streaks SET freezes = 1 WHERE member_id = ?", server.ann.id)
    await next_day(server)
    assert "spent" not in text_of(await server.slash(server.ann, "streak"))
    await next_day(server)
    for _ in ("before playing again", "after"):
        assert "You spent a freeze on 3 Mar 2026." in text_of(await server.slash(server.ann, "streak"))
        assert "spent" not in text_of(await server.slash(server.bob, "streak"))
        await play(server, right=[server.ann, server.bob])


async def test_hiding_warns_that_it_can_cost_a_place(server):
    assert "you get no place" in text_of(await server.slash(server.ann, "privacy hide"))


async def test_names_that_differ_only_at_the_end_are_told_apart(server):
    names = ["Wednesday Night Grinders' Club " + end for end in "AB"]
    twins = [server.add_member(name) for name in names]
    roles = {twin.id: server.guild.create_role(twin.name) for twin in twins}
    for role in roles.values():
        await server.slash(server.admin, "season-admin team-add", role=role)
    await server.slash(server.admin, "season-admin create", name="Cup", end="today")
    await server.start_daily()
    await play(server, right=twins, roles=roles)
    await next_day(server)
    board = text_of(await server.slash(server.cy, "leaderboard"))
    podium = text_of(server.posts("Final standings")[0])
    assert [(board.count(name), podium.count(name)) for name in names] == [(1, 2), (1, 2)]
