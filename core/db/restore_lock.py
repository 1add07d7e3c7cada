"""Keeping a restore and a running bot apart. Bots share a database; a restore must have it alone.

Each lock belongs to an open connection, so a killed process leaves none behind.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from core.db.connect import file_of
from core.errors import StoreUnavailableError

if TYPE_CHECKING:
    import asyncpg

RETAKE_SECONDS = 5
_CONNECT_SECONDS = 10


class OccupiedError(StoreUnavailableError):
    def __init__(self, alone: bool) -> None:
        super().__init__(
            "a bot is running on it. Stop every Railbird process first"
            if alone
            else "it is being restored or moved. Start again when that has finished"
        )


def occupying(location: str, *, alone: bool = False) -> AbstractAsyncContextManager[None]:
    path = file_of(location)
    return _file_lock(path, alone) if path else _advisory_lock(location, alone)


def lock_file(path: Path) -> Path:
    return path.with_name(path.name + ".lock")


@asynccontextmanager
async def _file_lock(path: Path, alone: bool) -> AsyncIterator[None]:
    """A second, empty database: SQLite's locks work on every platform, and the real file may be damaged."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(lock_file(path), timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
            lock.execute("SELECT * FROM sqlite_master").fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname == "SQLITE_BUSY":
                raise OccupiedError(alone) from None
            raise
        yield


@asynccontextmanager
async def _advisory_lock(url: str, alone: bool) -> AsyncIterator[None]:
    holder = await _take(url, alone)

    async def retake_after_server_restarts() -> None:
        nonlocal holder
        while True:
            await asyncio.sleep(RETAKE_SECONDS)
            if holder.is_closed():
                with suppress(StoreUnavailableError):
                    holder = await _take(url, alone)

    retaking = asyncio.create_task(retake_after_server_restarts())
    try:
        yield
    finally:
        retaking.cancel()
        # Closing politely waits until the server has let go of the lock.
        with suppress(Exception):
            await holder.close(timeout=1)


async def _take(url: str, alone: bool) -> "asyncpg.Connection[asyncpg.Record]":
    import asyncpg

    take = "pg_try_advisory_lock" if alone else "pg_try_advisory_lock_shared"
    try:
        connection = await asyncpg.connect(url, timeout=_CONNECT_SECONDS)
        key = "hashtext('railbird'), hashtext(COALESCE(current_schema(), ''))"
        if await connection.fetchval(f"SELECT {take}({key})"):
            return connection
        await connection.close()
    except (OSError, ValueError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        raise StoreUnavailableError(str(error) or type(error).__name__) from error
    raise OccupiedError(alone)
