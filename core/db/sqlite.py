"""SQLite in WAL mode, through aiosqlite: one writer that commits in groups, and a few readers."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, Literal

import aiosqlite

from core.db.database import P, Row, T, Tx, Value, Work, stored
from core.errors import StoreUnavailableError

BUSY_SECONDS = 5.0
READERS = 4
LARGEST_GROUP = 50
"""The first transaction of a group waits for the last, so a group must not grow with the queue."""

_UNAVAILABLE = ("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")
_READER_PRAGMAS = "PRAGMA query_only = ON"
_WRITER_PRAGMAS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA cache_size = -8000;
    PRAGMA temp_store = MEMORY; -- Otherwise each savepoint copies its pages to a temporary file.
"""


async def open_connection(file: Path | str, **options: Any) -> aiosqlite.Connection:
    connection = aiosqlite.connect(file, isolation_level=None, **options)
    try:
        return await connection
    except BaseException:
        # aiosqlite stops its thread without waiting for it, which then reports to a loop that may be gone.
        await asyncio.to_thread(connection._thread.join, 1)
        raise


class SqliteTx:
    """Each statement is one trip to the connection's thread and back."""

    engine: Literal["sqlite", "postgres"] = "sqlite"

    def __init__(self, connection: aiosqlite.Connection, on_page: Callable[[], None] = lambda: None) -> None:
        connection.row_factory = sqlite3.Row
        self._connection = connection
        self._on_page = on_page

    async def all(self, sql: str, *values: Value) -> Sequence[Row]:
        return list(await self._connection.execute_fetchall(sql, stored(values)))

    async def one(self, sql: str, *values: Value) -> Row | None:
        return next(iter(await self.all(sql, *values)), None)

    async def value(self, sql: str, *values: Value) -> Any:
        return next((row[0] for row in await self.all(sql, *values)), None)

    async def pages(self, size: int, sql: str, *values: Value) -> AsyncIterator[Sequence[Row]]:
        cursor = await self._connection.execute(sql, stored(values))
        while rows := list(await cursor.fetchmany(size)):
            self._on_page()
            yield rows

    async def run(self, sql: str, *values: Value) -> int:
        return (await self._connection.execute(sql, stored(values))).rowcount

    async def run_many(self, sql: str, rows: Iterable[Sequence[Value]]) -> None:
        """A generator of rows runs in the connection's thread, and so off the event loop."""
        rest = iter(rows)
        if (first := next(rest, None)) is not None:
            await self._connection.executemany(sql, map(stored, chain([first], rest)))

    async def lock(self, *keys: int, shared: bool = False) -> None:
        """The only writer already excludes all others."""


class _LazyConnection:
    """Opened when it is first used, so that only reading a file never changes it."""

    def __init__(self, path: Path, pragmas: str) -> None:
        self._path = path
        self._pragmas = pragmas
        self._connection: aiosqlite.Connection | None = None
        self._closed = False

    @asynccontextmanager
    async def transaction(self, begin: str) -> AsyncIterator[aiosqlite.Connection]:
        """Whatever is not committed inside is rolled back."""
        try:
            connection = self._connection = self._connection or await self._open()
            committed = False
            try:
                await connection.execute(begin)
                yield connection
                committed = not connection.in_transaction
            except asyncio.CancelledError:
                await connection.interrupt()
                raise
            finally:
                # The thread keeps our requests in order, so we need not wait for one that is stuck.
                if not committed:
                    with suppress(TimeoutError):
                        async with asyncio.timeout(1):
                            await connection.rollback()
        except sqlite3.Error as error:
            raise _translated(error) from None

    async def _open(self) -> aiosqlite.Connection:
        if self._closed:
            raise StoreUnavailableError("the database has been closed")
        connection = await open_connection(self._path, timeout=BUSY_SECONDS, cached_statements=512)
        try:
            await connection.executescript(self._pragmas)
        except BaseException:
            await connection.close()
            raise
        return connection

    async def close(self) -> None:
        connection, self._connection, self._closed = self._connection, None, True
        if connection is not None:
            await connection.close()


@dataclass(frozen=True)
class _Write:
    work: Callable[[Tx], Awaitable[Any]]
    outcome: asyncio.Future[Any]

    def fail(self, error: Exception) -> None:
        if not self.outcome.done():
            self.outcome.set_exception(_translated(error))


def _translated(error: Exception) -> Exception:
    if getattr(error, "sqlite_errorname", "").startswith(_UNAVAILABLE):
        return StoreUnavailableError(str(error))
    return error


class SqliteDatabase:
    def __init__(self, path: Path, seconds: float) -> None:
        self.path = path
        self._seconds = seconds
        self._writer = _LazyConnection(path, _WRITER_PRAGMAS)
        self._waiting: deque[_Write] = deque()
        self._writing: asyncio.Task[None] | None = None
        self._idle_readers = [_LazyConnection(path, _READER_PRAGMAS) for _ in range(READERS)]
        self._reading = asyncio.Semaphore(READERS)

    async def read(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        async with self._in_time() as renew, self._reading:
            reader = self._idle_readers.pop()
            try:
                async with reader.transaction("BEGIN") as connection:
                    return await work(SqliteTx(connection, renew), *args, **kwargs)
            finally:
                self._idle_readers.append(reader)

    async def write(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(lambda tx: work(tx, *args, **kwargs), outcome))
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_waiting())
        async with self._in_time():
            return await outcome

    async def close(self) -> None:
        """Waits for the transactions that have been asked for. The writer goes last, to fold the log in."""
        for _ in range(READERS):
            await self._reading.acquire()
        for reader in self._idle_readers:
            await reader.close()
            self._reading.release()
        while self._writing is not None and not self._writing.done():
            await asyncio.wait([self._writing])
        await self._writer.close()

    @asynccontextmanager
    async def _in_time(self) -> AsyncIterator[Callable[[], None]]:
        """A disk can hang. A write that we stop waiting for may still commit.

        A long read starts its time afresh with each page, by calling what this yields.
        """
        try:
            async with asyncio.timeout(self._seconds) as limit:
                yield lambda: limit.reschedule(asyncio.get_running_loop().time() + self._seconds)
        except TimeoutError:
            raise StoreUnavailableError("no answer in time") from None

    async def _write_waiting(self) -> None:
        """Whatever arrives during one commit shares the next, and so its one sync to disk."""
        while self._waiting:
            group = [self._waiting.popleft() for _ in range(min(len(self._waiting), LARGEST_GROUP))]
            try:
                await self._commit(group)
            except Exception as error:
                # Those who did not fit into the group would wait as long again, to hear the same.
                if isinstance(error, StoreUnavailableError) and len(group) == LARGEST_GROUP:
                    group += self._waiting
                    self._waiting.clear()
                for write in group:
                    write.fail(error)

    async def _commit(self, group: Sequence[_Write]) -> None:
        """Nobody hears an outcome before the commit: even a refusal may rest on a neighbour's rows."""
        results: list[tuple[_Write, Any]] = []
        failures: list[tuple[_Write, Exception]] = []
        async with self._writer.transaction("BEGIN IMMEDIATE") as connection:
            tx, is_alone = SqliteTx(connection), len(group) == 1
            for write in group:
                if not is_alone:
                    # The commit releases them all, and ROLLBACK TO finds the newest of the name.
                    await connection.execute("SAVEPOINT work")
                try:
                    results.append((write, await write.work(tx)))
                except Exception as error:
                    # A full disk rolls back the whole group, not only this work.
                    if is_alone or not connection.in_transaction:
                        raise
                    await connection.execute("ROLLBACK TO work")
                    failures.append((write, error))
            await connection.commit()
        for write, result in results:
            if not write.outcome.done():
                write.outcome.set_result(result)
        for write, failure in failures:
            write.fail(failure)
