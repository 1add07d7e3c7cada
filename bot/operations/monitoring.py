"""`/health` for a supervisor and `/metrics` for Prometheus. Neither says anything of a member."""

import asyncio
import errno
import logging
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    ProcessCollector,
    generate_latest,
)

from bot.client import Railbird
from bot.operations.automatic_backups import AutomaticBackups
from bot.settings import SettingsError, TryAgainError
from bot.workers.pool import WorkerPool
from core.runtime import process_state

DATABASE_SECONDS = 3
STALLED_SECONDS = 150
"""Long enough for the minute's tick to fail once and then succeed."""


class _CountingHandler(logging.Handler):
    def __init__(self, counter: Counter) -> None:
        super().__init__(logging.WARNING)
        self._counter = counter
        for level in ("warning", "error"):
            counter.labels(level)

    def emit(self, record: logging.LogRecord) -> None:
        self._counter.labels(record.levelname.lower()).inc()


class Monitor:
    def __init__(self, bot: Railbird, workers: WorkerPool, backups: AutomaticBackups) -> None:
        self._bot = bot
        self._backups = backups
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        self._interactions = self._counter("interactions", "Interactions received", "kind")
        self._log_counts = _CountingHandler(
            self._counter("log_records", "Warnings and errors logged", "level")
        )
        self._up = self._gauge("up", "Whether each part works", "part")
        self._last_backup = self._gauge("last_backup_timestamp_seconds", "The newest automatic backup, or 0")
        self._gauge("servers", "Servers on this process's shards").set_function(lambda: len(bot.guilds))
        self._gauge("gateway_latency_seconds", "Mean over the shards").set_function(
            lambda: bot.latency if math.isfinite(bot.latency) else math.nan
        )
        jobs = self._gauge("worker_jobs", "Jobs running or waiting", "lane")
        jobs.labels("quick").set_function(lambda: workers.quick_lane.load)
        jobs.labels("heavy").set_function(lambda: workers.heavy_lane.load)

    @asynccontextmanager
    async def serving(self, host: str, port: int) -> AsyncIterator[None]:
        app = web.Application()
        app.add_routes([web.get("/health", self._health), web.get("/metrics", self._metrics)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await runner.setup()
        self._bot.add_listener(self._count, "on_interaction")
        logging.getLogger().addHandler(self._log_counts)
        try:
            await _listen(runner, host, port)
            yield
        finally:
            logging.getLogger().removeHandler(self._log_counts)
            await runner.cleanup()

    def _counter(self, name: str, text: str, *labels: str) -> Counter:
        return Counter(name, text, labels, namespace="railbird", registry=self._registry)

    def _gauge(self, name: str, text: str, *labels: str) -> Gauge:
        return Gauge(name, text, labels, namespace="railbird", registry=self._registry)

    async def _count(self, interaction: discord.Interaction) -> None:
        self._interactions.labels(interaction.type.name).inc()

    async def _parts(self) -> dict[str, bool]:
        connected = self._bot.is_ready() and not any(shard.is_closed() for shard in self._bot.shards.values())
        try:
            await asyncio.wait_for(self._bot.ports.db.read(process_state.get, "health"), DATABASE_SECONDS)
        except Exception:
            answers = False
        else:
            answers = True
        tickers = self._bot.each_second, self._bot.each_minute
        ticking = all(ticker.seconds_since_whole_tick < STALLED_SECONDS for ticker in tickers)
        return {"discord": connected, "database": answers, "timed_work": ticking}

    async def _health(self, request: web.Request) -> web.Response:
        parts = await self._parts()
        return web.json_response(parts, status=200 if all(parts.values()) else 503)

    async def _metrics(self, request: web.Request) -> web.Response:
        for part, works in (await self._parts()).items():
            self._up.labels(part).set(works)
        newest = await asyncio.to_thread(self._backups.newest)
        self._last_backup.set(newest.timestamp() if newest else 0)
        return web.Response(
            body=generate_latest(self._registry), headers={"Content-Type": CONTENT_TYPE_LATEST}
        )


async def _listen(runner: web.AppRunner, host: str, port: int) -> None:
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            # The process that we replace may not have gone yet.
            raise TryAgainError(
                f"Port {port} is in use. Stop what holds it, or choose another RAILBIRD_HEALTH_PORT."
            ) from None
        raise SettingsError(
            f"Cannot listen on {host}:{port}. Check RAILBIRD_HEALTH_HOST and RAILBIRD_HEALTH_PORT."
        ) from None
