"""A launch takes seconds, so each trial gives several servers a fault apiece."""

import asyncio
import math
from datetime import timedelta

import pytest

from core.features.daily.service.cycle import RUSH
from core.runtime.ticker import SLOTS
from tests.wire import faults, payloads
from tests.wire.audit import Answers, audit_posts, settle
from tests.wire.trial import MINUTE
from tests.wire.world import text_of

ANN = 100
PAST_THE_NONCE = timedelta(minutes=20)


def sending(guild):
    return f"^POST /channels/{guild.channel_id}/messages$"


@pytest.mark.slow
async def test_failed_requests_neither_double_nor_skip_a_post(new_trial):
    troubles = [
        faults.rate_limited(0.3),
        faults.rate_limited(0.3, is_global=True),
        faults.failing(500),
        faults.failing(503),
        faults.failing(502, after_serving=True),
        faults.failing(503, after_serving=True),
        faults.served_then_cut_off,
    ]
    trial = await new_trial(servers=len(troubles))
    await trial.start()
    await trial.set_up_dailies()
    # On the first day the fault meets the challenge. On the second it meets the reveal and its thread.
    for patterns in (["/messages$"], ["/messages$", "/threads$"]):
        injected = [
            trial.api.inject(f"^POST /channels/{guild.channel_id}.*{pattern}", trouble)
            for guild, trouble in zip(trial.guilds, troubles, strict=True)
            for pattern in patterns
        ]
        trial.next_day()
        await trial.until(lambda: all(guild.challenges()[trial.days - 1 :] for guild in trial.guilds[4:]))
        await trial.until(lambda: trial.guilds[4].challenges() and trial.api.statuses[502] >= trial.days)
        await asyncio.sleep(1.5)
        trial.clock.advance(PAST_THE_NONCE)
        await settle(trial)
        assert all(injection.hits for injection in injected)
        audit_posts(trial)


@pytest.mark.slow
async def test_a_lost_post_is_found_in_a_busy_channel_and_never_sent_blind(new_trial):
    trial = await new_trial()
    (guild,) = trial.guilds
    bot = await trial.start()
    await trial.set_up_dailies()

    async def chat_then_send_and_fail(request, serve):
        for _ in range(250):
            message_id = trial.world.new_id()
            guild.messages[message_id] = payloads.message(message_id, guild, {"content": "nh"}, ANN)
        return await faults.failing(503, after_serving=True)(request, serve)

    trial.api.inject(sending(guild), chat_then_send_and_fail)
    refused = trial.api.inject("^GET /channels/", faults.failing(403, 50001))
    trial.next_day()
    await trial.until(lambda: "failed" in bot.log)
    await trial.tick_until(lambda: refused.hits, PAST_THE_NONCE)
    await settle(trial)
    audit_posts(trial)


@pytest.mark.slow
async def test_hanging_and_failing_servers_hold_up_no_other(new_trial):
    trial = await new_trial(servers=SLOTS + 4)
    *hanging, failing, healthy = trial.guilds
    release = asyncio.Event()
    for guild in hanging:
        trial.api.inject(sending(guild), faults.held_until(release))
    trial.api.inject(sending(failing), faults.failing(500), times=math.inf)
    bot = await trial.start()
    await trial.set_up_dailies()
    trial.next_day()

    await trial.until(healthy.challenges)
    assert "TimeoutError" not in bot.log
    assert not any(guild.messages for guild in (*hanging, failing))
    trial.api.heal()
    release.set()
    await settle(trial)
    audit_posts(trial)


@pytest.mark.slow
async def test_in_a_rush_every_challenge_goes_before_the_reveals(new_trial):
    trial = await new_trial(servers=RUSH + 10)
    await trial.start()
    await trial.open_first_daily("bluff-bounds")
    trial.next_day()
    await trial.until(lambda: all(len(guild.challenges()) == 2 for guild in trial.guilds))

    assert sum(len(guild.threads) for guild in trial.guilds) < SLOTS
    await settle(trial)
    audit_posts(trial)


@pytest.mark.slow
async def test_deletions_and_lost_permissions_break_no_streak(new_trial):
    trial = await new_trial(servers=5)
    no_message, no_channel, muted, muted_unawares, no_threads = trial.guilds
    answers = Answers(trial)
    await trial.start()
    await trial.open_first_daily()
    await answers.insist([ANN])
    trial.next_day()
    await settle(trial)

    del no_message.messages[int(no_message.challenges()[-1]["id"])]
    no_channel.has_channel = muted.permissions.send_messages = muted_unawares.permissions.view_channel = False
    await trial.gateway.dispatch(no_channel, "CHANNEL_DELETE", payloads.channel(no_channel))
    await trial.gateway.dispatch(muted, "GUILD_CREATE", payloads.full_guild(muted))
    trial.api.inject(f"/{no_threads.channel_id}/.*/threads", faults.failing(400, 160006), times=math.inf)
    await answers.insist([ANN], [no_threads])
    trial.next_day()
    await trial.until(lambda: len(no_threads.challenges()) == 3 and len(no_message.reveals()) == 2)
    await trial.until(lambda: trial.api.statuses[403] >= 3)
    assert "channel is gone" in str(await trial.ask(no_channel, "daily status"))
    assert "Send Messages" in str(await trial.ask(muted, "daily status"))

    no_channel.has_channel = muted.permissions.send_messages = muted_unawares.permissions.view_channel = True
    for guild in (no_channel, muted):
        await trial.gateway.dispatch(guild, "GUILD_CREATE", payloads.full_guild(guild))
    await settle(trial, [no_channel, muted, muted_unawares])
    audit_posts(trial, [no_channel, muted, muted_unawares])
    assert len(await trial.rows("SELECT 1 FROM dailies WHERE state = 'revealed'")) == 2 * 5
    await answers.insist([ANN])
    assert await answers.streaks() == {2: 4, 3: 1}
    assert "ERROR" not in trial.bots[0].log


@pytest.mark.parametrize("resumable", [True, False])
@pytest.mark.slow
async def test_a_day_without_the_gateway_breaks_no_streak(new_trial, resumable):
    trial = await new_trial()
    answers = Answers(trial)
    bot = await trial.start()
    await trial.open_first_daily()
    await answers.insist([ANN])
    trial.next_day()
    await settle(trial)

    trial.gateway.is_open.clear()
    trial.gateway.cut(resumable=resumable)
    await trial.until(lambda: trial.gateway.callers_waiting)
    trial.clock.advance(timedelta(hours=23))
    await asyncio.sleep(1)
    trial.next_day()
    await asyncio.sleep(1)
    trial.gateway.is_open.set()
    await settle(trial)

    await answers.insist([ANN])
    audit_posts(trial)
    assert await answers.streaks() == {2: 1}
    assert (trial.gateway.logins, trial.gateway.resumes) == ((1, 1) if resumable else (2, 0)), bot.log


@pytest.mark.slow
async def test_a_removal_that_a_lost_session_hid_is_noticed_at_the_next_login(new_trial):
    trial = await new_trial(servers=2)
    bot = await trial.start()
    await trial.open_first_daily()
    removed = trial.world.guilds.pop()
    trial.gateway.cut(resumable=False)

    await trial.until(lambda: "Removed from a server" in bot.log)
    noted = await trial.rows("SELECT id FROM guilds WHERE removed_at IS NOT NULL")
    assert [row[0] for row in noted] == [removed.id]


@pytest.mark.slow
async def test_late_and_failed_replies_keep_the_answer_and_count_it_once(new_trial):
    trial = await new_trial()
    (guild,) = trial.guilds
    answers = Answers(trial)
    bot = await trial.start()
    await trial.open_first_daily()

    async def three_seconds_late(request, serve):
        trial.clock.advance(MINUTE)
        return await serve()

    troubles = [three_seconds_late, faults.failing(503, after_serving=True), faults.served_then_cut_off]
    for member, trouble in enumerate(troubles, start=ANN):
        injected = trial.api.inject("/callback", trouble)
        await answers.click(guild, member, choice=1)
        await trial.until(lambda injected=injected: injected.hits)
        await answers.insist([member])
        assert "first answer stands" in text_of(answers.clicks[-1].interaction.replies[-1])

    await trial.until(lambda: bot.log.count("expired or was answered elsewhere") >= 2)
    await answers.audit()
    assert [row[0] for row in await trial.rows("SELECT choice FROM attempts")] == [1, 1, 1]
