"""Keeping a restore and a running bot apart. Bots share a database; a restore must have it alone.

Each lock belongs to an open connection, so a killed process leaves none behind.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from core.db.connect import WAIT_SECONDS, file_of
from core.db.postgres_url import read_url
from core.errors import StoreUnavailableError

if TYPE_CHECKING:
    from core.db.postgres import PostgresTx

RETAKE_SECONDS = 5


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
    """Held by an open transaction, which is all that a pooler keeps on one server connection."""
    holder = await _take(url, alone)

    async def keep_or_retake() -> None:
        nonlocal holder
        while True:
            await asyncio.sleep(RETAKE_SECONDS)
            try:
                await holder.run("SELECT 1")
            except Exception:
                holder.cut()
                with suppress(StoreUnavailableError):
                    holder = await _take(url, alone)

    keeping = asyncio.create_task(keep_or_retake())
    try:
        yield
    finally:
        keeping.cancel()
        await asyncio.wait([keeping])
        await _let_go(holder)


async def _take(url: str, alone: bool) -> "PostgresTx":
    import asyncpg

    from core.db.postgres import ANY_FAILURE, PostgresTx, unavailable_on

    take = "pg_try_advisory_xact_lock" if alone else "pg_try_advisory_xact_lock_shared"
    key = "hashtext('railbird'), hashtext(COALESCE(current_schema(), ''))"
    with unavailable_on(*ANY_FAILURE):
        address = read_url(url)
        tx = PostgresTx(await asyncpg.connect(**address.arguments, statement_cache_size=0), WAIT_SECONDS)
        try:
            await tx.begin("READ COMMITTED", address.search_path)
            # With no values this is a simple query, which leaves no snapshot to hold back vacuuming.
            if not await tx.run(f"SELECT 1 WHERE {take}({key})"):
                raise OccupiedError(alone)
        except BaseException:
            await _let_go(tx)
            raise
    return tx


async def _let_go(holder: "PostgresTx") -> None:
    """Rolling back first means that the lock is free by the time that we return."""
    with suppress(TimeoutError):
        await asyncio.wait_for(holder.roll_back(), 1)
    holder.cut()
