"""`railbird run`: the bot's life, from opening the database to a clean exit."""

import asyncio
import logging
import signal
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime

import discord
from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.client import Railbird
from bot.invite import application_id
from bot.operations.lifecycle import migrated_database, operating
from bot.settings import Settings, SettingsError
from bot.workers.pool import WorkerPool
from core.services.ports import Clock
from core.services.ticker import Ticker

log = logging.getLogger(__name__)

FINISH_SECONDS = 7
"""Docker kills us ten seconds after SIGTERM."""


def system_clock() -> datetime:
    return datetime.now(UTC)


async def run(settings: Settings, clock: Clock = system_clock) -> None:
    token = settings.required_token()
    application_id(token)
    stop = asyncio.Event()
    for stop_signal in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(stop_signal, stop.set)

    async with AsyncExitStack() as stack:
        db = await stack.enter_async_context(migrated_database(settings))
        workers = WorkerPool(settings.workers)
        stack.callback(workers.stop)
        bot = Railbird(db, workers, clock, shard_count=settings.shard_count, shard_ids=settings.shard_ids)
        await stack.enter_async_context(bot)
        await stack.enter_async_context(operating(settings, bot, workers))
        scheduler = _scheduler(bot)
        scheduler.start()

        connection = asyncio.create_task(bot.start(token))
        connection.add_done_callback(lambda _: stop.set())
        await stop.wait()

        log.info("Stopping")
        scheduler.shutdown(wait=False)
        with suppress(TimeoutError):
            await asyncio.wait_for(bot.finish_work_in_hand(), FINISH_SECONDS)
        connection.cancel()
        try:
            await connection
        except asyncio.CancelledError:
            pass
        except discord.LoginFailure:
            raise SettingsError(
                "Discord refused DISCORD_TOKEN. Reset it on your application's Bot page."
            ) from None


def _scheduler(bot: Railbird) -> AsyncIOScheduler:
    """It ticks in UTC and knows nothing of servers' zones: the database says who is due."""

    async def tick(ticker: Ticker) -> None:
        if bot.is_ready():
            await ticker.tick()

    async def on_ready() -> None:
        await bot.each_minute.tick()
        await bot.each_hour.tick()

    bot.add_listener(on_ready)
    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})
    scheduler.add_job(tick, "interval", [bot.each_second], seconds=1)
    scheduler.add_job(tick, "cron", [bot.each_minute], second=0)
    scheduler.add_job(tick, "interval", [bot.each_hour], hours=1)
    return scheduler
