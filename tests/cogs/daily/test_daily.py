import asyncio
import re
from datetime import UTC, datetime, timedelta

import discord
import pytest

from core.answers.store import attempts
from core.features.daily.service.cycle import DailyCycle
from core.features.daily.service.play import DailyPlay
from core.features.daily.store import dailies
from core.features.standings.store import seasons
from core.runtime.actor import Actor
from tests.support.server import DAY, buttons_of, text_of

HOUR = timedelta(hours=1)
MINUTE = timedelta(minutes=1)


def titles(posts):
    return [post.embeds[0].title for post in posts]


async def test_the_challenge_is_posted_at_its_time_with_a_picture_and_no_hint(server):
    await server.slash(server.admin, "daily setup", channel=server.channel, time="9:30am", topic="pot-odds")
    await server.wait(HOUR + 29 * MINUTE)
    assert not server.posts()

    await server.wait(MINUTE)
    await server.wait(MINUTE)
    assert titles(server.posts()) == ["Daily #1 · Mon 2 Mar"]
    assert server.daily.attachments[0].description
    head, text = server.daily.embeds
    assert head.image.url and not head.description and text.description and not text.image.url
    *options, details = buttons_of(server.daily)
    assert details["label"] == "Details"
    ids = [button["custom_id"].split(":") for button in options]
    assert [(name, int(choice)) for name, _, choice in ids] == [("daily", i) for i in range(len(ids))]


async def test_the_first_click_counts_and_is_explained_in_private(server):
    daily = await server.start_daily()
    scenario = await server.scenario_of(daily)

    first = await server.answer(server.ann, daily, right=False)
    assert first.ephemeral
    assert scenario.best.explanation in text_of(first)
    working = await server.click(server.ann, first, "Show the working")
    assert working.ephemeral
    assert all(option.explanation in text_of(working) for option in scenario.options)
    assert "Streak: **1 day**" in text_of(first)

    second = await server.answer(server.ann, daily, right=True)
    assert "first answer stands" in text_of(second)
    assert second.embeds[0].title == first.embeds[0].title


async def test_simultaneous_clicks_count_once(server):
    await server.start_daily()
    daily = await server.db.read(dailies.latest, server.guild.id)
    play, ann = DailyPlay(server.bot.ports), Actor(server.ann.id, "Ann", server.guild.id)
    await asyncio.gather(*(play.answer(ann, daily.posting.id, n % 2) for n in range(12)))

    assert sum(await server.db.read(attempts.votes, daily.posting)) == 1
    assert "Played: 1 day." in text_of(await server.slash(server.ann, "streak"))


async def test_the_reveal_has_the_split_and_a_thread_and_later_clicks_are_practice(server):
    daily = await server.start_daily()
    for member, right in ((server.ann, True), (server.bob, True), (server.cy, False)):
        await server.answer(member, daily, right)
    await server.wait(DAY)

    assert titles(server.posts()) == ["Daily #1 · Mon 2 Mar", "Daily #1: the answer", "Daily #2 · Tue 3 Mar"]
    reveal = text_of(server.posts("the answer")[0])
    best = re.escape((await server.scenario_of(daily)).best.label)
    assert re.search(rf"{best}(:|, chosen by) 67% \(2\)", reveal)
    assert [thread.name for thread in server.channel.threads] == ["Daily #1: Pot odds"]
    assert "closed" in server.challenges()[0].content

    late = server.add_member("Late")
    assert "practice" in text_of(await server.answer(late, daily))
    assert "Streak: **0 days**" in text_of(await server.slash(late, "streak"))
    assert "Late" not in text_of(await server.slash(server.ann, "leaderboard"))


async def test_ten_days_of_a_server_with_restarts(server):
    await server.start_daily(topic="all")
    topics = []
    for day in range(10):
        await server.wait(3 * HOUR)
        await server.restart()
        await server.tick()
        topics.append((await server.scenario_of(server.daily)).topic)
        await server.answer(server.ann, server.daily)
        if day != 7:
            await server.answer(server.bob, server.daily)
        if day != 3:
            await server.answer(server.cy, server.daily)
        await server.wait(21 * HOUR - MINUTE)
        if day % 3 == 0:
            await server.sleep(10 * MINUTE)
            await server.restart()
            await server.tick()
        await server.wait_until(max(server.env.now(), datetime(2026, 3, 3 + day, 9, tzinfo=UTC)))

    assert [title.split(" ·")[0] for title in titles(server.challenges())] == [
        f"Daily #{n}" for n in range(1, 12)
    ]
    assert len(server.posts("the answer")) == 10
    assert len(set(topics)) == 10
    streaks = [text_of(await server.slash(m, "streak")) for m in (server.ann, server.bob, server.cy)]
    assert "**10 days** · 🧊 1 freeze" in streaks[0]
    assert "**9 days**\n" in streaks[1]
    assert "**6 days**" in streaks[2]
    board = text_of(await server.slash(server.cy, "leaderboard", period="all"))
    assert "🥇 Ann · 1,000" in board
    assert board.count("🥈") == 2


async def test_days_that_the_bot_was_away_break_no_streak(server):
    await server.answer(server.ann, await server.start_daily())
    await server.wait(DAY)
    await server.sleep(3 * DAY + HOUR)
    await server.restart()
    await server.tick()

    assert titles(server.challenges())[1:] == ["Daily #2 · Tue 3 Mar", "Daily #3 · Fri 6 Mar"]
    assert "Streak: **2 days**" in text_of(await server.answer(server.ann, server.daily))


async def test_a_missed_day_ends_a_streak_without_a_freeze(server):
    await server.answer(server.ann, await server.start_daily())
    await server.wait(DAY)
    assert "**1 day**" in text_of(await server.slash(server.ann, "streak"))
    await server.wait(DAY)
    assert "**0 days**" in text_of(await server.slash(server.ann, "streak"))
    assert "Streak: **1 day**" in text_of(await server.answer(server.ann, server.daily))


async def test_a_pause_posts_nothing_and_breaks_nothing(server):
    await server.answer(server.ann, await server.start_daily())
    await server.slash(server.admin, "daily pause")
    for _ in range(3):
        await server.wait(DAY)
    assert titles(server.posts())[1:] == ["Daily #1: the answer"]
    assert "paused" in text_of(await server.slash(server.ann, "today"))

    await server.slash(server.admin, "daily resume")
    await server.tick()
    assert "Streak: **2 days**" in text_of(await server.answer(server.ann, server.daily))


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
async def test_a_change_of_zone_doubles_no_day_and_breaks_no_streak(server, zone):
    await server.answer(server.ann, await server.start_daily())
    await server.wait(DAY)
    await server.slash(server.admin, "daily setup", channel=server.channel, timezone=zone)
    while len(server.challenges()) < 3:
        await server.wait(HOUR)

    assert titles(server.challenges())[2] == "Daily #3 · Wed 4 Mar"
    assert "Streak: **2 days**" in text_of(await server.answer(server.ann, server.daily))


async def test_post_puts_today_up_early_and_only_once(server):
    await server.slash(server.admin, "daily setup", channel=server.channel, time="20:00", topic="pot-odds")
    assert "Posted" in (await server.slash(server.admin, "daily post")).content
    assert "already up" in (await server.slash(server.admin, "daily post")).content
    await server.wait(DAY)
    assert len(server.posts()) == 1

    await server.slash(server.admin, "daily post")
    assert titles(server.posts())[1:] == ["Daily #1: the answer", "Daily #2 · Tue 3 Mar"]


async def test_today_shows_the_open_challenge_and_its_buttons_count(server):
    assert "/daily setup" in (await server.slash(server.ann, "today")).content
    await server.start_daily()
    await server.answer(server.ann, await server.slash(server.ann, "today"))
    assert "first answer stands" in text_of(await server.answer(server.ann, server.daily))


async def test_setup_names_the_missing_permissions(server):
    denied = discord.PermissionOverwrite(attach_files=False, embed_links=False)
    closed = server.guild.create_text_channel("closed", overwrites={server.guild.default_role: denied})
    reply = await server.slash(server.admin, "daily setup", channel=closed)
    assert "Embed Links, Attach Files" in reply.content
    assert "no daily challenge yet" in (await server.slash(server.admin, "daily status")).content


@pytest.mark.parametrize(
    ("option", "form"), [("time", "`09:00`"), ("timezone", "`Europe/London`"), ("topic", "pot-odds")]
)
async def test_a_bad_setting_is_named_in_private_with_a_form_that_works(server, option, form):
    reply = await server.slash(server.admin, "daily setup", channel=server.channel, **{option: "zzz"})
    assert reply.ephemeral
    assert "`zzz`" in reply.content
    assert form in reply.content


async def test_zones_and_topics_autocomplete(server):
    zones = await server.admin.autocomplete(server.channel, "daily setup", "timezone", "new y")
    topics = await server.admin.autocomplete(server.channel, "daily setup", "topic", "icm, semi")
    assert [choice["value"] for choice in zones + topics] == ["America/New_York", "icm, semi-bluff"]


async def test_status_says_that_the_channel_is_gone_and_streaks_wait_for_a_new_one(server):
    await server.answer(server.ann, await server.start_daily())
    await server.wait(DAY)
    await server.bot.get_channel(server.channel.id).delete()
    server.channel = server.guild.create_text_channel("elsewhere")
    await server.wait(DAY)
    await server.wait(DAY)
    assert "channel is gone" in text_of(await server.slash(server.admin, "daily status"))

    await server.slash(server.admin, "daily setup", channel=server.channel)
    await server.tick()
    assert titles(server.challenges()) == ["Daily #3 · Thu 5 Mar"]
    assert "Streak: **2 days**" in text_of(await server.answer(server.ann, server.daily))


async def test_a_failed_request_is_tried_again_at_the_next_tick(server, logged_errors):
    server.env.inject_error("POST", "/channels/*/messages", status=503)
    await server.slash(server.admin, "daily setup", channel=server.channel, topic="pot-odds")
    await server.wait(HOUR)
    assert not server.posts()
    logged_errors.pop()

    await server.wait(MINUTE)
    assert len(server.posts()) == 1


async def test_a_post_whose_reply_was_lost_is_found_and_not_repeated(server, logged_errors, monkeypatch):
    send = server.bot.ports.poster.send

    async def send_and_lose_the_reply(*arguments):
        await send(*arguments)
        raise ConnectionResetError

    monkeypatch.setattr(server.bot.ports.poster, "send", send_and_lose_the_reply)
    await server.answer(server.ann, await server.start_daily())
    logged_errors.pop()
    await server.sleep(HOUR)
    await server.restart()
    await server.tick()

    assert len(server.posts()) == 1
    assert "open, 1 answer" in text_of(await server.slash(server.admin, "daily status"))


async def test_two_processes_post_once(server):
    await server.slash(server.admin, "daily setup", channel=server.channel, topic="pot-odds")
    await server.sleep(HOUR)
    await asyncio.gather(
        *(DailyCycle(server.bot.ports, seasons.topics_on).advance(server.guild.id) for _ in range(4))
    )
    assert len(server.posts()) == 1


async def test_only_the_chosen_role_is_pinged(server):
    role = server.guild.create_role("Students", mentionable=True)
    daily = await server.start_daily(role=role)
    sent = next(r.json for r in server.env.http_requests if r.path.endswith("/messages"))
    assert daily.content.startswith(role.mention)
    assert sent["allowed_mentions"] == {"parse": [], "roles": [role.id]}
    assert sent["enforce_nonce"]


async def test_a_live_spot_cannot_be_opened_by_its_id(server):
    scenario = await server.scenario_of(await server.start_daily())
    assert "still being played" in (await server.slash(server.ann, "drill", id=scenario.id)).content
    await server.wait(DAY)
    reopened = await server.slash(server.ann, "drill", id=scenario.id.lower())
    assert scenario.question in text_of(reopened)


async def test_a_member_can_answer_in_a_read_only_channel_but_not_post_there_through_us(server):
    overwrites = {
        server.guild.default_role: discord.PermissionOverwrite(send_messages=False),
        server.bot.user: discord.PermissionOverwrite(send_messages=True),
    }
    notices = server.guild.create_text_channel("notices", overwrites=overwrites)
    await server.slash(server.admin, "daily setup", channel=notices, topic="pot-odds")
    await server.wait(HOUR)
    result = await server.answer(server.ann, server.challenges(notices)[0])

    refusal = await server.click(server.ann, result, "Post without spoilers")
    assert refusal.ephemeral
    assert "can't post in this channel" in refusal.content
