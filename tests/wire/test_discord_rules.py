"""Discord's rules that simcord does not have: DMs, nonces, threads, installs and the three seconds."""

import asyncio
from datetime import timedelta

import pytest
from discord import ChannelType

from core.answers.store import members
from core.db.connect import connected
from core.features.reminders import store as reminders
from core.runtime.actor import Actor
from tests.wire import faults, payloads
from tests.wire.api import DMS_OPENED_A_MINUTE
from tests.wire.trial import MINUTE
from tests.wire.world import text_of, title_of

ANN, BOB = 100, 101
BEFORE_THE_CLOSE = timedelta(hours=21, minutes=1)
GUILD, USER = 0, 1
IN_SERVERS, IN_OUR_DM, IN_OTHER_CHATS = 0, 1, 2


async def ask_for_reminders(trial, member_ids):
    async def switch_on(tx):
        for member_id in member_ids:
            await members.remember(tx, Actor(member_id, "Member", trial.guilds[0].id))
            await reminders.switch_on(tx, trial.guilds[0].id, member_id, 3)

    async with connected(trial.database) as db:
        await db.write(switch_on)


def received(trial, member_ids):
    return [len(trial.world.dm_with(member_id).messages) for member_id in member_ids]


@pytest.mark.slow
async def test_500_reminders_all_arrive_once_under_the_nonce_rule_and_the_dm_throttle(new_trial):
    trial, crowd = await new_trial(), range(1000, 1500)
    await trial.start()
    await trial.open_first_daily()
    await ask_for_reminders(trial, crowd)
    trial.clock.advance(BEFORE_THE_CLOSE)
    for minute in range(len(crowd) // DMS_OPENED_A_MINUTE):
        await trial.until(lambda refusals=minute: trial.api.statuses[400] > refusals)
        await asyncio.sleep(0.2)
        trial.clock.advance(MINUTE)
    await trial.tick_until(lambda: all(received(trial, crowd)))

    assert received(trial, crowd) == [1] * len(crowd)
    assert len(trial.api.dms_opened) == len(crowd)
    assert [tuple(row) for row in await trial.rows("SELECT DISTINCT state FROM reminders")] == [("on",)]
    assert not trial.api.statuses[429]


@pytest.mark.slow
async def test_only_a_closed_dm_switches_reminders_off_and_a_channel_is_opened_once(new_trial):
    trial = await new_trial()
    closed, no_server_shared, flagged, lost_reply, fine = everyone = range(200, 205)
    for member_id, code in ((closed, 50007), (no_server_shared, 50278), (flagged, 20026)):
        trial.world.dm_with(member_id).refusal = code
    lost = trial.api.inject(
        f"/{trial.world.dm_with(lost_reply).channel_id}/", faults.failing(502, after_serving=True)
    )
    trial.api.inject("/users/@me/channels", faults.failing(503))
    bot = await trial.start()
    await trial.open_first_daily()
    await ask_for_reminders(trial, everyone)
    trial.clock.advance(BEFORE_THE_CLOSE)
    await trial.tick_until(lambda: all(received(trial, (lost_reply, fine))) and trial.api.statuses[403] == 3)
    await asyncio.sleep(1.5)
    states = [row[0] for row in await trial.rows("SELECT state FROM reminders ORDER BY member_id")]
    assert states == ["dms-closed", "dms-closed", "on", "on", "on"]
    assert lost.hits

    bot.kill()
    await bot.exit_code()
    trial.world.dm_with(flagged).refusal = None
    await trial.start()
    trial.next_day()
    await trial.until_recorded()
    trial.clock.advance(BEFORE_THE_CLOSE + timedelta(hours=1))
    await trial.tick_until(lambda: received(trial, everyone) == [0, 0, 1, 2, 2])
    assert len(trial.api.dms_opened) == len(everyone)


async def test_each_kind_of_place_works_or_is_refused_with_its_true_cause(new_trial):
    trial = await new_trial(servers=6)
    foreign, private, voice, silent_thread, locked, old_thread = trial.guilds
    foreign.has_bot = False
    private.channel_type, voice.channel_type = ChannelType.private_thread, ChannelType.voice
    for guild in (silent_thread, locked, old_thread):
        guild.channel_type = ChannelType.public_thread
    private.permissions.manage_threads = locked.permissions.manage_threads = False
    voice.permissions.connect = silent_thread.permissions.send_messages_in_threads = False
    locked.locked = True
    await trial.start()

    causes = {
        "a member of this server, and I am not. An admin can [add me](<https://discord.com/oauth2/": foreign,
        "If it is private, mention me in it": private,
        "give me **Connect**": voice,
        "Send Messages in Threads**": silent_thread,
        "is locked": locked,
    }
    for cause, guild in causes.items():
        assert cause in text_of(await trial.ask(guild, "quiz start"))
    assert "I am not" in text_of(await trial.ask(foreign, "daily setup", channel=foreign))

    # Where the bot is no member, practice works and the server leaves no trace.
    spot = await trial.ask(foreign, "drill", member_id=ANN, topic="m-ratio")
    assert (await (await trial.click(foreign, ANN, spot)).reply())["embeds"]
    result = await trial.ask(foreign, "mratio", member_id=ANN, stack="5000", blinds="100/200")
    share = result | {"components": result["components"][-1:]}
    assert "shared `/mratio`" in text_of(await (await trial.click(foreign, ANN, share)).reply())
    assert (await trial.ask(foreign, "learn", member_id=ANN))["embeds"]
    overview = text_of(await trial.ask(foreign, "help"))
    assert "`/drill`" in overview
    assert "`/today`" not in overview
    assert "`/daily`" not in overview
    assert len(await trial.rows("SELECT 1 FROM attempts WHERE member_id = ?", ANN)) == 1
    for (table,) in await trial.rows("SELECT name FROM sqlite_master WHERE type = 'table'"):
        held = str([tuple(row) for row in await trial.rows(f"SELECT * FROM {table}")])
        assert not any(trace in held for trace in map(str, (foreign.id, foreign.channel_id, "member100"))), (
            table
        )

    offered = {c["name"]: (c["integration_types"], c["contexts"]) for c in trial.world.commands}
    for name in ("drill", "learn", "icm", "review", "privacy", "help", "Review this hand"):
        assert offered[name] == ([GUILD, USER], [IN_SERVERS, IN_OUR_DM, IN_OTHER_CHATS])
    for name in ("today", "daily", "quiz", "duel", "season-admin"):
        assert offered[name] == ([GUILD], [IN_SERVERS])

    # Once added, the bot says hello without waiting for a tick: it has joined too long ago for one.
    foreign.has_bot = True
    joined = payloads.full_guild(foreign)
    del joined["unavailable"]
    await trial.gateway.dispatch(foreign, "GUILD_CREATE", joined)
    await trial.until(lambda: foreign.titles() == ["Hello, I'm Railbird"])
    assert "is set up" in title_of(await trial.ask(foreign, "daily setup", channel=foreign))

    # A duel outlasts its thread's day of activity.
    await trial.ask(old_thread, "duel", member_id=ANN, member=BOB, topic="m-ratio")
    await trial.until(lambda: old_thread.messages)
    (challenge,) = old_thread.messages.values()
    first_spot = await (await trial.click(old_thread, BOB, challenge)).reply()
    await (await trial.click(old_thread, BOB, first_spot)).reply()
    old_thread.archived = True
    await trial.gateway.dispatch(old_thread, "THREAD_UPDATE", payloads.channel(old_thread))
    await trial.ask(old_thread, "help")
    trial.clock.advance(timedelta(hours=49))
    await trial.until(lambda: len(old_thread.messages) == 2)
    assert not old_thread.archived


@pytest.mark.slow
async def test_a_slow_upload_does_not_cost_the_three_seconds(new_trial):
    trial = await new_trial()
    (guild,) = trial.guilds
    await trial.start()
    await trial.open_first_daily("push-fold")
    trial.api.upload_seconds = 3.5
    reply = await trial.ask(guild, "today")
    assert reply["attachments"], text_of(reply)


@pytest.mark.slow
async def test_today_does_not_deny_a_challenge_whose_post_discord_has_yet_to_confirm(new_trial):
    trial, confirmed = await new_trial(), asyncio.Event()
    (guild,) = trial.guilds
    await trial.start()
    await trial.set_up_dailies()
    trial.api.inject("^POST /channels/", faults.held_until(confirmed, after_serving=True))
    trial.next_day()
    await trial.until(guild.challenges)
    assert "posting today's challenge" in text_of(await trial.ask(guild, "today"))

    confirmed.set()
    await trial.until_recorded()
    assert title_of(await trial.ask(guild, "today")) == title_of(guild.challenges()[0])


@pytest.mark.slow
async def test_a_server_that_added_the_bot_while_it_was_down_gets_one_hello(new_trial):
    trial = await new_trial(servers=2)
    new, old = trial.guilds
    new.joined_at = trial.clock() - timedelta(hours=2)
    trial.world.members_can_install = False
    trial.api.inject("POST /channels/", faults.failing(503, after_serving=True))
    bot = await trial.start()
    await trial.tick_until(lambda: new.messages)
    bot.kill()
    await bot.exit_code()
    trial.clock.advance(20 * MINUTE)
    await trial.start()
    async with asyncio.timeout(60):
        while not await trial.rows("SELECT 1 FROM deliveries WHERE message_id IS NOT NULL"):
            trial.clock.advance(MINUTE)
            await asyncio.sleep(1.5)
    assert [title_of(message) for message in new.messages.values()] == ["Hello, I'm Railbird"]
    assert not old.messages
    assert all(command["integration_types"] == [GUILD] for command in trial.world.commands)
