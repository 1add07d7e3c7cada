"""What `railbird run` does around the bot: migrating, serving health checks and backing up."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime

from bot.client import Railbird
from bot.operations.automatic_backups import AutomaticBackups
from bot.operations.failures import explained
from bot.operations.monitoring import Monitor
from bot.operations.redaction import shown
from bot.operations.server_watch import ServerWatch
from bot.settings import Settings, SettingsError, TryAgainError
from bot.workers.pool import WorkerPool
from core.db import schema
from core.db.connect import connected
from core.db.database import Database
from core.db.restore_lock import occupying

log = logging.getLogger(__name__)

UPKEEP_SECONDS = 600
FIRST_UPKEEP_SECONDS = 60
"""The wait lets overdue dailies go first, and stops a crash loop from deleting old backups."""


@asynccontextmanager
async def migrated_database(settings: Settings) -> AsyncIterator[Database]:
    async with AsyncExitStack() as stack:
        with explained(settings.database):
            await stack.enter_async_context(occupying(settings.database))
            db = await stack.enter_async_context(connected(settings.database))
            applied = await db.read(schema.applied)
            if applied and applied != schema.known_versions():
                backups, now = AutomaticBackups(settings), datetime.now(UTC)
                await backups.take("before-migration", now)
                backups.drop_surplus()
            await schema.migrate(db)
        log.info("Opened the database", extra={"database": shown(settings.database)})
        yield db


@asynccontextmanager
async def operating(settings: Settings, bot: Railbird, workers: WorkerPool) -> AsyncIterator[None]:
    backups = AutomaticBackups(settings)
    async with AsyncExitStack() as stack:
        if settings.health_port:
            monitor = Monitor(bot, workers, backups)
            await stack.enter_async_context(monitor.serving(settings.health_host, settings.health_port))
        await stack.enter_async_context(
            _repeating("Backing up", lambda: backups.take_if_due_and_rotate(datetime.now(UTC)))
        )
        await stack.enter_async_context(_repeating("Reviewing removed servers", ServerWatch(bot).review))
        yield


@asynccontextmanager
async def _repeating(name: str, job: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
    """Repeats a job outside the tickers: a backup may outlast their time limit, and needs no Discord."""

    async def repeat() -> None:
        await asyncio.sleep(FIRST_UPKEEP_SECONDS)
        while True:
            try:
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
