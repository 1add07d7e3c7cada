import asyncio

from core.features.daily.store import dailies
from core.features.reminders import service as reminders_service
from core.runtime.ports import TooFastError
from tests.support.daily import HOUR, MINUTE
from tests.support.server import DAY, reply_of, text_of


def dms(member):
    return member.user.dm_channel.history()


async def test_only_those_who_asked_and_have_not_answered_are_reminded_once(server):
    daily = await server.start_daily()
    for member in (server.ann, server.bob):
        await server.slash(member, "remind")
    await server.answer(server.bob, daily)
    await server.wait(21 * HOUR - MINUTE)
    assert not dms(server.ann)

    await server.wait(MINUTE)
    await server.slash(server.ann, "remind", on=False)
    await server.slash(server.ann, "remind", hours=1)
    await server.restart()
    await server.wait(2 * HOUR + MINUTE)
    assert [len(dms(member)) for member in (server.ann, server.bob, server.cy)] == [1, 0, 0]
    assert "[Daily #1](" in dms(server.ann)[0].content

    await server.slash(server.ann, "remind", hours=23)
    await server.wait(HOUR)
    await server.wait(2 * HOUR)
    assert len(dms(server.ann)) == 1
    await server.wait(18 * HOUR)
    assert len(dms(server.ann)) == 2


async def test_the_button_in_the_dm_stops_them(server):
    await server.start_daily()
    await server.slash(server.ann, "remind")
    await server.wait(22 * HOUR)
    await server.restart()
    stopped = reply_of(await server.ann.user.click(dms(server.ann)[0], label="Stop reminders"))
    assert "Reminders are off" in stopped.content
    await server.wait(2 * HOUR)
    await server.wait(22 * HOUR)
    assert len(dms(server.ann)) == 1


async def test_closed_dms_switch_them_off_and_streak_says_why(server):
    await server.start_daily()
    await server.slash(server.ann, "remind")
    path = f"/channels/{server.ann.user.dm_channel.id}/messages"
    server.env.inject_error("POST", path, status=403, code=50007)
    await server.wait(22 * HOUR)
    assert "because I could not DM you" in text_of(await server.slash(server.ann, "streak"))
    await server.wait(2 * HOUR)
    await server.wait(22 * HOUR)
    assert not dms(server.ann)


async def test_a_member_who_left_is_not_written_to(server):
    await server.start_daily()
    await server.slash(server.ann, "remind")
    server.guild.remove_member(server.ann)
    await server.wait(22 * HOUR)
    assert not dms(server.ann)
    assert await server.rows("SELECT state FROM reminders") == [("left",)]


async def test_two_servers_and_two_processes_make_one_dm(server):
    other = server.env.create_guild("Other")
    channel, admin, ann = (
        other.create_text_channel("c"),
        server.add_admin(other),
        other.add_member(server.ann.user),
    )
    await server.env.settle()
    await admin.slash(channel, "daily setup", channel=channel, topic="pot-odds")
    await server.start_daily()
    await server.slash(server.ann, "remind")
    await ann.slash(channel, "remind")
    await server.sleep(22 * HOUR)
    processes = [reminders_service.Reminders(server.bot.ports) for _ in "ab"]
    await asyncio.gather(*[chore.run() for each in processes for chore in await each.chores()])
    await server.wait(HOUR)

    (dm,) = dms(server.ann)
    assert channel.mention in dm.content
    assert server.channel.mention in dm.content


async def test_stuck_reminders_go_one_at_a_time_and_hold_up_no_daily(server, monkeypatch):
    await server.start_daily()
    for member in (server.ann, server.bob, server.cy):
        await server.slash(member, "remind")
    sending, started, released = [], asyncio.Event(), asyncio.Event()

    async def stuck(member_id):
        sending.append(member_id)
        started.set()
        await released.wait()
        raise TooFastError

    await server.sleep(DAY - MINUTE)
    monkeypatch.setattr(server.bot.ports.poster, "open_dm", stuck)
    await server.bot.each_minute.tick()
    await started.wait()
    await server.sleep(MINUTE)
    await server.bot.each_minute.tick()
    async with asyncio.timeout(30):
        while (await server.db.read(dailies.latest, server.guild.id)).number < 2:
            pass
    assert len(sending) == 1
    released.set()
    await server.bot.each_minute.finish()


async def test_remind_names_what_is_wrong(server):
    assert "/daily setup" in (await server.slash(server.ann, "remind")).content
    await server.start_daily()
    assert "from 1 to 23" in (await server.slash(server.ann, "remind", hours=24)).content
