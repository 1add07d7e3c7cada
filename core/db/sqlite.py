"""SQLite in WAL mode: one writer thread that commits in groups, and a few reader threads."""

import asyncio
import sqlite3
import threading
from collections.abc import Awaitable, Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Literal, cast

from core.db.database import P, Row, T, Tx, Value, Work, stored
from core.errors import StoreUnavailableError

BUSY_SECONDS = 5.0
READERS = 2
_UNAVAILABLE = ("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")
_WRITER_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
    "cache_size = -8000",
    # Otherwise each savepoint copies its pages to a temporary file, a fifth of an answer's cost.
    "temp_store = MEMORY",
)

_BoundWork = Callable[[Tx], Awaitable[Any]]


class _SqliteTx:
    """Its methods never suspend: the thread that owns the connection runs them."""

    engine: Literal["sqlite", "postgres"] = "sqlite"

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    async def all(self, sql: str, *values: Value) -> Sequence[Row]:
        return self._connection.execute(sql, stored(values)).fetchall()

    async def one(self, sql: str, *values: Value) -> Row | None:
        rows = await self.all(sql, *values)
        return rows[0] if rows else None

    async def value(self, sql: str, *values: Value) -> Any:
        row = await self.one(sql, *values)
        return None if row is None else row[0]

    async def run(self, sql: str, *values: Value) -> int:
        return self._connection.execute(sql, stored(values)).rowcount

    async def run_many(self, sql: str, rows: Iterable[Sequence[Value]]) -> None:
        self._connection.executemany(sql, map(stored, rows))

    async def lock(self, *keys: int, shared: bool = False) -> None:
        """The only writer already excludes all others."""


def _run_to_end(work: _BoundWork, connection: sqlite3.Connection) -> Any:
    steps = work(_SqliteTx(connection)).__await__()
    try:
        next(steps)
    except StopIteration as finished:
        return finished.value
    steps.close()
    raise RuntimeError("a transaction awaited something other than the database")


def _translated(error: Exception) -> Exception:
    if getattr(error, "sqlite_errorname", "").startswith(_UNAVAILABLE):
        return StoreUnavailableError(str(error))
    return error


class SqliteDatabase:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer = ThreadPoolExecutor(1, "sqlite-writer")
        self._readers = ThreadPoolExecutor(READERS, "sqlite-reader")
        self._local = threading.local()
        self._connections: list[sqlite3.Connection] = []
        self._waiting: list[tuple[_BoundWork, asyncio.Future[Any]]] = []
        self._flushing: asyncio.Task[None] | None = None

    async def read(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        loop = asyncio.get_running_loop()
        return cast(
            T, await loop.run_in_executor(self._readers, self._read, lambda tx: work(tx, *args, **kwargs))
        )

    async def write(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((lambda tx: work(tx, *args, **kwargs), future))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        return await future

    async def close(self) -> None:
        if self._flushing is not None:
            await asyncio.wait([self._flushing])
        await asyncio.to_thread(self._close)

    def _close(self) -> None:
        self._readers.shutdown()
        self._writer.shutdown()
        while self._connections:
            self._connections.pop().close()

    def _connection(self, *pragmas: str) -> sqlite3.Connection:
        if not hasattr(self._local, "connection"):
            connection = sqlite3.connect(
                self.path, BUSY_SECONDS, isolation_level=None, check_same_thread=False, cached_statements=512
            )
            try:
                for pragma in pragmas:
                    connection.execute(f"PRAGMA {pragma}")
            except sqlite3.Error:
                connection.close()
                raise
            connection.row_factory = sqlite3.Row
            self._connections.append(connection)
            self._local.connection = connection
        return cast(sqlite3.Connection, self._local.connection)

    def _read(self, work: _BoundWork) -> Any:
        try:
            connection = self._connection("query_only = ON")
            connection.execute("BEGIN")
            try:
                return _run_to_end(work, connection)
            finally:
                connection.rollback()
        except sqlite3.Error as error:
            raise _translated(error) from None

    async def _flush(self) -> None:
        """Whatever arrives during one commit shares the next, and so its one sync to disk."""
        loop = asyncio.get_running_loop()
        while self._waiting:
            group, self._waiting = self._waiting, []
            try:
                outcomes = await loop.run_in_executor(self._writer, self._commit, [work for work, _ in group])
            except Exception as error:
                outcomes = [(None, error)] * len(group)
            for (_, future), (result, failure) in zip(group, outcomes, strict=True):
                if future.cancelled():
                    continue
                if failure is None:
                    future.set_result(result)
                else:
                    future.set_exception(_translated(failure))

    def _commit(self, group: Sequence[_BoundWork]) -> list[tuple[Any, Exception | None]]:
        connection = self._connection(*_WRITER_PRAGMAS)
        outcomes: list[tuple[Any, Exception | None]] = []
        connection.execute("BEGIN IMMEDIATE")
        try:
            for work in group:
                connection.execute("SAVEPOINT work")
                try:
                    outcomes.append((_run_to_end(work, connection), None))
                except Exception as error:
                    # A full disk rolls back the whole group, not only this work.
                    if not connection.in_transaction:
                        raise
                    connection.execute("ROLLBACK TO work")
                    outcomes.append((None, error))
                connection.execute("RELEASE work")
            connection.execute("COMMIT")
        finally:
            connection.rollback()
        return outcomes
