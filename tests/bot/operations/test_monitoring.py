import asyncio
import logging
import socket

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.operations import monitoring
from bot.operations.lifecycle import operating
from bot.settings import TryAgainError
from bot.workers.pool import WorkerPool
from core.runtime import ticker
from tests.support.databases import settings_for


@pytest.fixture
def settings(server, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        return settings_for(server.location, tmp_path, health_port=free.getsockname()[1])


async def get(settings, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{settings.health_port}{path}") as response:
        return response.status, await response.text()


async def test_health_and_metrics_follow_the_bot(server, settings):
    assert settings.health_host == "127.0.0.1"
    async with operating(settings, server.bot, WorkerPool()):
        assert await get(settings, "/health") == (
            200,
            '{"discord": true, "database": true, "timed_work": true}',
        )
        await server.slash(server.ann, "help")
        logging.getLogger("bot").warning("Something")
        _, page = await get(settings, "/metrics")
        samples = {
            (sample.name, *sample.labels.values()): sample.value
            for family in text_string_to_metric_families(page)
            for sample in family.samples
        }
        assert samples["railbird_interactions_total", "application_command"] == 1
        assert samples["railbird_log_records_total", "warning"] == 1
        assert samples["railbird_servers",] == samples["railbird_up", "database"] == 1

        await server.db.close()
        assert await get(settings, "/health") == (
            503,
            '{"discord": true, "database": false, "timed_work": true}',
        )


async def test_a_port_in_use_is_explained(server, settings):
    with (
        socket.create_server(("127.0.0.1", settings.health_port)),
        pytest.raises(TryAgainError, match="in use"),
    ):
        async with operating(settings, server.bot, WorkerPool()):
            pass


async def test_health_fails_while_timed_work_is_stalled(server, settings, monkeypatch, logged_errors):
    monkeypatch.setattr(monitoring, "STALLED_SECONDS", 100)
    monkeypatch.setattr(ticker, "SOURCE_SECONDS", 0.01)
    sources = [asyncio.Event().wait]
    server.bot.each_minute = stalled = ticker.Ticker(server.bot.ports.poster, sources)
    stalled._last_whole_tick -= 101
    async with operating(settings, server.bot, WorkerPool()):
        await stalled.tick()
        assert logged_errors.pop().exc_info[0] is TimeoutError
        status, body = await get(settings, "/health")
        assert (status, body) == (503, '{"discord": true, "database": true, "timed_work": false}')
        sources.clear()
        await stalled.tick()
        assert (await get(settings, "/health"))[0] == 200
