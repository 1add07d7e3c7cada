"""The operator's side of `railbird run`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.client import Railbird
from bot.settings import Settings, SettingsError
from bot.workers.pool import WorkerPool
from core.errors import UserError
from core.store.connect import connect
from core.store.database import Database
from core.store.schema import migrate


@asynccontextmanager
async def migrated_database(settings: Settings) -> AsyncIterator[Database]:
    try:
        db = await connect(settings.database)
    except UserError as refusal:
        raise SettingsError(str(refusal)) from None
    try:
        try:
            await migrate(db)
        except UserError as refusal:
            raise SettingsError(str(refusal)) from None
        yield db
    finally:
        await db.close()


@asynccontextmanager
async def operating(settings: Settings, bot: Railbird, workers: WorkerPool) -> AsyncIterator[None]:
    yield
