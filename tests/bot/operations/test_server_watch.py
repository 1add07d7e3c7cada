import pytest
from simcord.backend import serializers

from bot.operations.server_watch import ServerWatch
from core.answers.store import members
from core.features.privacy.service import Removals
from tests.support.busy_member import busy_member
from tests.support.databases import every_row
from tests.support.server import DAY, text_of


@pytest.fixture
def watch(server):
    return ServerWatch(server.bot)


async def hear(server, event, payload):
    server.env.backend.emit(event, payload)
    await server.env.settle()


async def removal_times(server):
    return {row["id"]: row["removed_at"] for row in (await server.db.read(every_row))["guilds"]}


async def test_a_servers_data_goes_thirty_days_after_removal(server, watch):
    member = await busy_member(server)
    server.env.backend.remove_guild(server.guild.id)
    await server.env.settle()
    await server.sleep(29 * DAY)
    await watch.review()
    assert server.guild.id in await removal_times(server)

    await server.sleep(DAY)
    await watch.review()
    left = await server.db.read(every_row)
    assert [table for table, rows in left.items() if str(server.guild.id) in repr(rows)] == []
    assert member.id in {row["member_id"] for row in left["ratings"]}


async def test_it_comes_back_if_the_bot_is_added_again_in_time(server, watch):
    await server.answer(server.ann, await server.start_daily())
    backend = server.env.backend
    await hear(server, "GUILD_DELETE", {"id": str(server.guild.id)})
    assert (await removal_times(server))[server.guild.id]
    await server.sleep(29 * DAY)
    await hear(
        server, "GUILD_CREATE", serializers.guild_create_payload(backend, backend.guilds[server.guild.id])
    )
    assert await removal_times(server) == {server.guild.id: None}

    await server.wait(2 * DAY)
    await watch.review()
    assert "Streak: **2" in text_of(await server.answer(server.ann, server.daily))


async def test_an_outage_is_not_a_removal(server, watch):
    await server.start_daily()
    await hear(server, "GUILD_DELETE", {"id": str(server.guild.id), "unavailable": True})
    assert server.bot.get_guild(server.guild.id).unavailable
    await watch.review()
    assert await removal_times(server) == {server.guild.id: None}


async def test_a_removal_while_we_were_down_is_noticed_but_only_on_our_own_shards(server, watch):
    ours, theirs = 2 << 22, 3 << 22
    for guild_id in (ours, theirs):
        await server.db.write(members.remember_guild, guild_id)
    server.bot.shard_count = 2
    await watch.review()
    times = await removal_times(server)
    assert times[ours]
    assert times[theirs] is None


async def test_a_server_that_came_back_while_we_were_down_is_not_erased(server, watch):
    await server.start_daily()
    await Removals(server.bot.ports).note(server.guild.id, removed=True)
    await server.sleep(40 * DAY)
    await watch.review()
    assert await removal_times(server) == {server.guild.id: None}
