"""`railbird run`: the bot's life, from opening the database to a clean exit."""

import asyncio
import ctypes
import gc
import logging
import os
import platform
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from datetime import UTC, datetime

import aiohttp
import discord
from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.client import Railbird
from bot.invite import application_id
from bot.operations.lifecycle import migrated_database, operating
from bot.settings import Settings, SettingsError
from bot.workers.pool import WorkerPool
from core.runtime.clock_watch import ClockWatch
from core.runtime.ports import Clock
from core.runtime.stock import Stock
from core.runtime.ticker import Ticker

log = logging.getLogger(__name__)

REFILL_SECONDS = 60
FINISH_SECONDS = 6
APOLOGY_SECONDS = 1
EXIT_SECONDS = 9
"""Docker kills us ten seconds after SIGTERM."""

_TOKEN_REFUSED = "Discord refused DISCORD_TOKEN. Reset it on your application's Bot page."
_GATEWAY_REFUSALS = {
    4004: _TOKEN_REFUSED,
    4010: "Discord refused these shards. Check RAILBIRD_SHARD_IDS and RAILBIRD_SHARD_COUNT.",
    4011: "A shard holds 2,500 servers at most. Raise RAILBIRD_SHARD_COUNT, or leave it unset.",
}


def system_clock() -> datetime:
    return datetime.now(UTC)


async def run(settings: Settings, clock: Clock = system_clock) -> None:
    token = settings.required_token()
    application_id(token)
    async with AsyncExitStack() as stack:
        stop = stack.enter_context(_stop_signal())
        db = await stack.enter_async_context(migrated_database(settings))
        workers = WorkerPool(settings.workers)
        stack.callback(workers.stop)
        bot = Railbird(db, workers, clock, shard_count=settings.shard_count, shard_ids=settings.shard_ids)
        await stack.enter_async_context(bot)
        watch = ClockWatch(clock)
        await stack.enter_async_context(operating(settings, bot, workers, watch))
        _collect_garbage_less_often()
        _give_large_blocks_back()
        scheduler = _scheduler(bot, clock, watch)
        scheduler.start()
        stack.callback(scheduler.shutdown, wait=False)

        connection = asyncio.create_task(_stay_connected(bot, token))
        connection.add_done_callback(lambda _: stop.set())
        stack.callback(asyncio.create_task(_warm_up(workers)).cancel)
        refilling = asyncio.create_task(_keep_stocked(Stock(bot.ports), settings.stock, workers))
        stack.callback(refilling.cancel)
        await stop.wait()

        log.info("Stopping")
        scheduler.pause()
        connection.cancel()
        try:
            await asyncio.wait_for(bot.finish_running_work(), FINISH_SECONDS)
        except TimeoutError:
            with suppress(TimeoutError):
                await asyncio.wait_for(bot.abandon_running_work(), APOLOGY_SECONDS)
        try:
            await connection
        except asyncio.CancelledError:
            pass
        except (aiohttp.ClientError, discord.DiscordServerError, TimeoutError) as failure:
            sys.exit(f"Could not reach Discord ({failure}). Check the network, and start me again.")


def _collect_garbage_less_often() -> None:
    """Tunes the garbage collector, whose default settings cost a tenth of a click's time."""
    gc.freeze()
    gc.set_threshold(20_000, 5, 5)


def _give_large_blocks_back() -> None:
    """Left to itself, glibc keeps the room that an upload took, in each thread that has handled one."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold = -1, -3
        ctypes.CDLL(None).mallopt(trim_threshold, 4 * 2**20)
        ctypes.CDLL(None).mallopt(mmap_threshold, 2**20)


@contextmanager
def _stop_signal() -> Iterator[asyncio.Event]:
    """An event that SIGTERM or Ctrl-C sets. If shutdown then hangs, we exit anyway, which loses no data."""
    stop, last_resort = asyncio.Event(), threading.Timer(EXIT_SECONDS, os._exit, [1])

    def on_signal() -> None:
        if last_resort.ident is None:
            last_resort.start()
        stop.set()

    loop = asyncio.get_running_loop()
    for stop_signal in (signal.SIGTERM, signal.SIGINT):
        try:
            loop.add_signal_handler(stop_signal, on_signal)
        except NotImplementedError:
            # Windows. Left to asyncio, Ctrl-C would cancel the bot where it stands.
            signal.signal(stop_signal, lambda *_: loop.call_soon_threadsafe(on_signal))
    try:
        yield stop
    finally:
        last_resort.cancel()


async def _stay_connected(bot: Railbird, token: str) -> None:
    """discord.py reconnects by itself, once it has logged in."""
    try:
        await bot.start(token)
    except discord.LoginFailure:
        raise SettingsError(_TOKEN_REFUSED) from None
    except discord.ConnectionClosed as closed:
        if closed.code in _GATEWAY_REFUSALS:
            raise SettingsError(_GATEWAY_REFUSALS[closed.code]) from None
        raise


async def _warm_up(workers: WorkerPool) -> None:
    try:
        await workers.warm_up()
    except Exception:
        log.exception("Could not warm the workers up")
    else:
        log.info("The workers are warm")


async def _keep_stocked(stock: Stock, most_flops: int, workers: WorkerPool) -> None:
    """It is no chore, because a shutdown should not wait for it."""
    while True:
        await asyncio.sleep(REFILL_SECONDS)
        try:
            await stock.refill(most_flops, workers.spare)
        except Exception:
            log.exception("Could not refill the stock of solved spots")


def _scheduler(bot: Railbird, clock: Clock, watch: ClockWatch) -> AsyncIOScheduler:
    """Runs each ticker when `clock` enters a new second, minute or hour, even by a start or a jump."""
    last_period: dict[Ticker, float] = {}

    async def tick(ticker: Ticker, seconds: float) -> None:
        period = clock().timestamp() // seconds
        if watch.is_steady() and bot.is_ready() and last_period.get(ticker) != period:
            last_period[ticker] = period
            await ticker.tick()

    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})
    for ticker, seconds in ((bot.each_second, 1), (bot.each_minute, 60), (bot.each_hour, 3600)):
        scheduler.add_job(tick, "interval", [ticker, seconds], seconds=0.5)
    return scheduler
