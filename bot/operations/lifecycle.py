"""What `railbird run` does around the bot: migrating, serving health checks and backing up."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime

from bot.client import Railbird
from bot.operations.automatic_backups import AutomaticBackups
from bot.operations.backup import remove_drafts
from bot.operations.failures import explained
from bot.operations.monitoring import Monitor
from bot.operations.redaction import shown
from bot.operations.server_watch import ServerWatch
from bot.settings import Settings, SettingsError, TryAgainError
from bot.workers.pool import WorkerPool
from core.db import schema
from core.db.connect import PATIENT_SECONDS, connected, file_of
from core.db.database import Database
from core.db.restore_lock import occupying
from core.runtime.clock_watch import ClockWatch

log = logging.getLogger(__name__)

UPKEEP_SECONDS = 600
FIRST_UPKEEP_SECONDS = 60
"""The wait lets overdue dailies go first, and stops a crash loop from deleting old backups."""


@asynccontextmanager
async def migrated_database(settings: Settings) -> AsyncIterator[Database]:
    async with AsyncExitStack() as stack:
        with explained(settings.database):
            await stack.enter_async_context(occupying(settings.database))
            if file := file_of(settings.database):
                remove_drafts(file)
            await _back_up_and_migrate(settings)
            db = await stack.enter_async_context(connected(settings.database))
        log.info("Opened the database", extra={"database": shown(settings.database)})
        yield db


async def _back_up_and_migrate(settings: Settings) -> None:
    async with connected(settings.database, PATIENT_SECONDS) as db:
        applied = await db.read(schema.applied)
        if applied and applied != schema.known_versions():
            backups, now = AutomaticBackups(settings), datetime.now(UTC)
            await backups.take("before-migration", now)
            backups.drop_surplus()
        await schema.migrate(db)


@asynccontextmanager
async def operating(
    settings: Settings, bot: Railbird, workers: WorkerPool, watch: ClockWatch | None = None
) -> AsyncIterator[None]:
    backups, watch = AutomaticBackups(settings), watch or ClockWatch(bot.ports.clock)
    async with AsyncExitStack() as stack:
        if settings.health_port:
            monitor = Monitor(bot, workers, backups)
            await stack.enter_async_context(monitor.serving(settings.health_host, settings.health_port))
        await stack.enter_async_context(
            _repeating("Backing up", lambda: backups.take_if_due_and_rotate(datetime.now(UTC)), watch)
        )
        await stack.enter_async_context(
            _repeating("Reviewing removed servers", ServerWatch(bot).review, watch)
        )
        yield


@asynccontextmanager
async def _repeating(name: str, job: Callable[[], Awaitable[None]], watch: ClockWatch) -> AsyncIterator[None]:
    """Repeats a job outside the tickers: a backup may outlast their time limit, and needs no Discord."""

    async def repeat() -> None:
        await asyncio.sleep(FIRST_UPKEEP_SECONDS)
        while True:
            try:
                if watch.is_steady():
                    await job()
            except (SettingsError, TryAgainError) as error:
                log.error("%s failed. %s", name, error)
            except Exception:
                log.exception("%s failed", name)
            await asyncio.sleep(UPKEEP_SECONDS)

    task = asyncio.create_task(repeat())
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])
