import asyncio
from datetime import date, timedelta

import discord
import pytest

from core.features.standings.service.closing import SeasonClosing
from core.features.standings.store import seasons
from tests.support.recount import store_totals
from tests.support.seasons import next_day, play, void
from tests.support.server import DAY, text_of

LATER = timedelta(minutes=11)


async def admin(server, command, **options):
    return text_of(await server.slash(server.admin, f"season-admin {command}", **options))


async def member_view(server, command, member=None):
    return text_of(await server.slash(member or server.cy, f"season {command}"))


async def play_cup(server):
    """Ann wins on her own, but without the first day Bob would."""
    await admin(server, "create", name="Cup", end="4 March")
    await server.start_daily()
    await play(server, right=[server.ann], wrong=[server.cy])
    await next_day(server)
    await play(server, right=[server.ann, server.bob, server.cy])
    await next_day(server)
    await play(server, right=[server.bob], wrong=[server.ann])
    await server.run_sql("UPDATE attempts SET points = 10 WHERE points < 100")
    await server.db.write(store_totals, server.guild.id)


def holders(server, role):
    everyone = server.env.backend.get_guild(server.guild.id).members
    return {
        m.name
        for m in (server.ann, server.bob, server.cy)
        if m.id in everyone and role.id in everyone[m.id].role_ids
    }


def role_manager(server):
    permissions = discord.Permissions(manage_guild=True, manage_roles=True)
    return server.add_member("Boss", roles=[server.guild.create_role("Bosses", permissions=permissions)])


async def test_the_podium_follows_the_last_reveal_once_even_after_downtime(server):
    await play_cup(server)
    await server.wait(DAY - LATER)
    assert not server.posts("Final standings")
    await server.sleep(5 * DAY)
    await server.restart()
    await server.tick()
    for chore in await SeasonClosing(server.bot.ports).chores():
        await asyncio.gather(chore.run(), chore.run())
    await server.tick()

    [podium] = server.posts("Final standings")
    assert server.posts("#3: the answer")[0].id < podium.id
    assert "🥇 **Ann** · 210\n🥈 **Bob** · 200\n🥉 **Cy** · 110" in text_of(podium)
    assert podium.attachments
    hall = await server.click(server.bob, podium, "Hall of fame")
    assert "You finished **2nd**" in text_of(hall)
    assert server.posts("Final standings")
    assert "Standings · 5–31 Mar 2026" in text_of(await server.click(server.bob, hall, "Standings"))


async def test_a_void_after_the_close_corrects_the_hall_the_post_and_the_champions_role(server):
    boss, crown = role_manager(server), server.guild.create_role("Champion")
    await server.slash(boss, "season-admin role-add", role=crown)
    await play_cup(server)
    await next_day(server)
    await server.tick()
    assert holders(server, crown) == {"Ann"}

    await void(server, 1)
    await server.wait(LATER)
    [podium] = server.posts("Final standings")
    for text in (text_of(podium), await member_view(server, "hall-of-fame")):
        assert "🥇 **Bob** · 200\n🥈 **Ann** · 110" in text
    assert "Recounted" in text_of(podium)
    assert holders(server, crown) == {"Bob"}


@pytest.mark.parametrize("change", ["DELETE FROM members", "UPDATE members SET hidden = 1"])
async def test_a_champion_who_goes_is_unnamed_and_nobody_moves_up(server, change):
    await play_cup(server)
    await next_day(server)
    await server.run_sql(f"{change} WHERE id = ?", server.ann.id)
    await play(server, right=[server.bob])
    await void(server, 4)
    assert "🥇 No longer listed\n🥈 **Bob** · 200" in await member_view(server, "hall-of-fame")


async def test_a_leader_who_left_takes_no_place_and_a_tie_shares_one(server):
    await admin(server, "create", name="Sprint", end="today")
    await server.start_daily()
    await play(server, right=[server.ann, server.bob, server.cy])
    server.guild.remove_member(server.ann)
    await next_day(server)
    assert "🥇 **Bob and Cy** · 100\n\n2 players" in text_of(server.posts("Final standings")[0])


async def test_a_podium_waits_for_a_shut_channel_but_the_season_does_not(server, monkeypatch):
    await admin(server, "create", name="Sprint", end="today")
    await server.start_daily()
    await play(server, right=[server.ann])
    with monkeypatch.context() as patch:
        patch.setattr(server.bot.ports.poster, "obstacle", lambda *_: "Shut.")
        for _ in range(4):
            await next_day(server)
        assert "🥇 **Ann**" in await member_view(server, "hall-of-fame")
        assert not server.posts("Final standings")
    await server.tick()
    assert len(server.posts("Final standings")) == 1


async def test_a_podium_that_cannot_be_drawn_is_posted_as_text(server, monkeypatch, logged_errors):
    await admin(server, "create", name="Sprint", end="today")
    await server.start_daily()
    await play(server, right=[server.ann])
    monkeypatch.setattr("core.features.standings.service.closing.draw_podium", divmod)
    await next_day(server)
    [podium] = server.posts("Final standings")
    assert "🥇 **Ann**" in text_of(podium)
    assert not podium.attachments
    logged_errors.pop()


async def test_a_season_without_points_closes_in_silence(server):
    await admin(server, "create", name="Quiet", end="today")
    await server.start_daily()
    await next_day(server)
    assert not server.posts("Final standings")
    assert not await SeasonClosing(server.bot.ports).chores()
    assert "No season has closed" in await member_view(server, "hall-of-fame")


async def test_standings_show_movement_and_the_scoring_rule(server):
    await server.start_daily()
    await play(server, right=[server.ann, server.bob, server.cy])
    assert "▲" not in await member_view(server, "standings")
    await next_day(server)
    await play(server, right=[server.bob])
    await next_day(server)
    await play(server, right=[server.cy, server.admin])
    await next_day(server)
    text = await member_view(server, "standings")
    assert "Day 5 of 31" in text
    assert "🥇 **Cy (you) · 200** in 2 days ▲1" in text
    assert "Ann · 100 in 1 day ▼1" in text
    assert "Admin · 100 in 1 day · new" in text
    assert "best 100, good 90, inaccuracy 50, mistake 10, blunder 0" in text


async def test_planning_and_cancelling_move_points_between_seasons(server):
    await server.start_daily()
    for _ in range(2):
        await play(server, right=[server.cy])
        await next_day(server)
    plan = {"name": "Cup", "start": "3 March", "end": "Mar 20", "topics": "icm, outs"}
    asked = await server.slash(server.admin, "season-admin create", **plan)
    assert "**1–2 Mar 2026** as a finished season" in text_of(asked)
    await server.click(server.admin, asked, "Change nothing")
    await server.tick()
    assert "March 2026" in await member_view(server, "standings")
    asked = await server.slash(server.admin, "season-admin create", **plan)
    await server.restart()
    assert "runs 3–20 Mar 2026" in text_of(await server.click(server.admin, asked, "Close it and go ahead"))
    assert "· 100**" in await member_view(server, "standings")
    assert await server.db.read(seasons.topics_on, server.guild.id, date(2026, 3, 20)) == ("icm", "outs")
    assert await server.db.read(seasons.topics_on, server.guild.id, date(2026, 3, 21)) == ()

    await admin(server, "edit", season="cup", start="2026-03-01", name="Big Cup")
    assert "· 200**" in await member_view(server, "standings")
    offered = await server.admin.autocomplete(server.channel, "season-admin cancel", "season", "big")
    assert [choice["value"] for choice in offered] == ["Big Cup"]
    await admin(server, "cancel", season="Big Cup")
    text = await member_view(server, "standings")
    assert "March 2026" in text
    assert "· 200**" in text


async def test_impossible_plans_are_refused_with_the_reason(server):
    news = await admin(server, "create", name="Cup", start="10 March", end="20 March")
    assert "now ends early: it is 1–9 Mar 2026" in news
    for end in ("9 March", "1 February"):
        assert "before it starts" in await admin(server, "edit", season="Cup", end=end)
    for options, reason in (
        ({"start": "15 March"}, "Start on `2026-03-21`"),
        ({"name": "CUP", "start": "1 June"}, "already a season"),
        ({"start": "2026-04-05", "end": "2026-04-01"}, "before it starts"),
        ({"start": "2026-01-01", "end": "2026-02-01"}, "already be over"),
        ({"start": "1 April", "end": "2028-01-01"}, "366 at most"),
        ({"start": "03/04"}, "can't read the date"),
        ({"name": "x" * 41}, "1 to 40 characters"),
        ({"topics": "chess"}, "no topic"),
    ):
        assert reason in await admin(server, "create", **{"name": "Other", **options})
    assert "no running or planned season" in await admin(server, "cancel", season="Other")


async def test_switching_teams_moves_no_past_points(server):
    sharks, whales = (server.guild.create_role(name) for name in ("Sharks", "Whales"))
    dee = server.add_member("Dee", roles=[whales, sharks])
    for role in (sharks, whales):
        await admin(server, "team-add", role=role)
    await server.answer(dee, await server.start_daily())
    await next_day(server)
    text = await member_view(server, "teams", dee)
    assert "🥇 Sharks · **100.0** (1 player)\nWhales · no answers yet" in text
    assert "You play for **Sharks**" in text

    await play(server, wrong=[dee], roles={dee.id: whales})
    await next_day(server)
    switched = await member_view(server, "teams")
    assert switched.index("🥇 Sharks") < switched.index("🥈 Whales")
    await admin(server, "team-remove", team="sharks")
    assert "Sharks" not in await member_view(server, "teams")
    await admin(server, "team-add", role=sharks)
    assert await member_view(server, "teams") == switched


async def test_a_streak_role_comes_from_a_chore_and_skips_those_who_left(server):
    boss, regular = role_manager(server), server.guild.create_role("Regular")
    await server.slash(boss, "season-admin role-add", role=regular, streak=2)
    await server.start_daily()
    await play(server, right=[server.ann, server.bob])
    await next_day(server)
    await play(server, wrong=[server.ann, server.bob, server.cy])
    server.guild.remove_member(server.ann)
    assert not holders(server, regular)
    await server.wait(LATER)
    assert holders(server, regular) == {"Bob"}
    assert "on hold" not in await admin(server, "status")

    await server.run_sql("UPDATE members SET hidden = 1")
    await server.wait(LATER)
    assert not holders(server, regular)


async def test_an_admin_cannot_hand_out_more_through_the_bot_than_by_hand(server):
    high = server.guild.create_role("High")
    boss, low = role_manager(server), server.guild.create_role("Low")
    mods = server.guild.create_role("Mods", permissions=discord.Permissions(ban_members=True))
    top = server.guild.create_role("Top", position=50)
    senior = server.add_member(
        "Senior",
        roles=[server.guild.create_role("Seniors", permissions=discord.Permissions.all(), position=60)],
    )
    for member, role, reason in (
        (server.admin, low, "You need the **Manage Roles**"),
        (boss, high, "not below your highest role"),
        (boss, mods, "moderators' permissions"),
        (senior, top, "drag mine above it"),
    ):
        assert reason in text_of(await server.slash(member, "season-admin role-add", role=role))
    assert "role-add` sets one" in await admin(server, "status")

    await server.slash(boss, "season-admin role-add", role=low)
    assert "already the role" in text_of(
        await server.slash(boss, "season-admin role-add", role=low, streak=7)
    )
    await server.bot.http.delete_role(server.guild.id, low.id)
    await server.tick()
    assert "on hold. That role no longer exists" in await admin(server, "status")
    assert "no longer hand out" in await admin(server, "role-remove")
