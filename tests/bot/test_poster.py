import asyncio
import time

import discord
import pytest
from discord.http import Route

from bot import poster
from core.messages.message import Message
from tests.wire import faults
from tests.wire.api import REQUESTS_A_SECOND
from tests.wire.trial import open_trial
from tests.wire.world import TOKEN


@pytest.fixture
async def wired(tmp_path, monkeypatch):
    async with open_trial(tmp_path) as trial, discord.Client(intents=discord.Intents.none()) as client:
        monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{trial.port}/api/v10")
        await client.login(TOKEN)
        yield trial, poster.DiscordPoster(client)


async def test_a_stalled_event_loop_does_not_release_a_flood():
    sender, turns = poster.DiscordPoster(None, requests_a_second=100), []

    async def take_turn():
        async with sender._request():
            turns.append(time.monotonic())

    asyncio.get_running_loop().call_later(0.02, time.sleep, 0.4)
    await asyncio.gather(*(take_turn() for _ in range(40)))
    span = poster.BURST + 10
    assert min(later - earlier for earlier, later in zip(turns, turns[span:], strict=False)) > 0.09


async def test_requests_stay_under_discords_global_rate(wired):
    trial, sender = wired
    start = time.monotonic()
    await asyncio.gather(*(sender.send(trial.guilds[0].channel_id, Message(text="Hello")) for _ in range(75)))
    assert 75 / (time.monotonic() - start) < REQUESTS_A_SECOND


async def test_giving_up_during_a_global_rate_limit_blocks_no_later_request(wired, monkeypatch):
    trial, sender = wired
    (guild,) = trial.guilds
    monkeypatch.setattr(poster, "REQUEST_SECONDS", 2)
    trial.api.inject("/messages", faults.rate_limited(600, is_global=True))
    with pytest.raises(TimeoutError):
        await sender.send(guild.channel_id, Message(text="First"))
    await sender.send(guild.channel_id, Message(text="Second"))
    assert [message["content"] for message in guild.messages.values()] == ["Second"]
