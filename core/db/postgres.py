"""PostgreSQL through asyncpg, for several processes on one database.

Nothing that we set outlives a transaction, so a pooler may give each one a different server connection.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import count
from typing import Any, Literal, Self, TypeAlias

import asyncpg

from core.db.database import P, Row, T, Tx, Value, Work, stored
from core.db.postgres_url import Address, read_url
from core.errors import StoreUnavailableError

CONNECTIONS = 10
WAIT_SECONDS = 10.0
"""For a free connection, or a lock."""
DEADLOCK_RETRIES = 3
_UNAVAILABLE = (
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.LockNotAvailableError,
    asyncpg.OperatorInterventionError,
    asyncpg.ReadOnlySQLTransactionError,
    asyncpg.IdleInTransactionSessionTimeoutError,
    # What asyncpg raises when the server says goodbye between two statements.
    asyncpg.InternalClientError,
)
_cursor_numbers = count()

_Connection: TypeAlias = "asyncpg.Connection[Any] | asyncpg.pool.PoolConnectionProxy[Any]"


@lru_cache(maxsize=1024)
def _numbered(sql: str) -> str:
    numbers = count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)


class PostgresTx:
    """Each statement has `seconds` to answer. After that, or a cancellation, the connection is cut."""

    engine: Literal["sqlite", "postgres"] = "postgres"

    def __init__(self, connection: _Connection, seconds: float) -> None:
        self._connection = connection
        self._seconds = seconds

    async def begin(self, mode: str, search_path: str | None) -> None:
        """The server keeps time too: it must free our locks even if it never hears from us again."""
        settings = {
            "lock_timeout": f"{WAIT_SECONDS * 1000:.0f}",
            "statement_timeout": f"{self._seconds * 1000:.0f}",
            "idle_in_transaction_session_timeout": f"{2 * self._seconds * 1000:.0f}",
        }
        if search_path is not None:
            settings["search_path"] = search_path.replace("'", "''")
        calls = ", ".join(f"set_config('{name}', '{value}', true)" for name, value in settings.items())
        await self._send("execute", f"BEGIN ISOLATION LEVEL {mode}; SELECT {calls}")

    async def all(self, sql: str, *values: Value) -> Sequence[Row]:
        rows: Sequence[Row] = await self._send("fetch", _numbered(sql), *stored(values))
        return rows

    async def one(self, sql: str, *values: Value) -> Row | None:
        row: Row | None = await self._send("fetchrow", _numbered(sql), *stored(values))
        return row

    async def value(self, sql: str, *values: Value) -> Any:
        return await self._send("fetchval", _numbered(sql), *stored(values))

    async def pages(self, size: int, sql: str, *values: Value) -> AsyncIterator[Sequence[Row]]:
        # asyncpg remembers a statement's columns by its text, so no two cursors may share a name.
        cursor = f"pages_{next(_cursor_numbers)}"
        await self.run(f"DECLARE {cursor} NO SCROLL CURSOR FOR {sql}", *values)
        while rows := await self.all(f"FETCH {size} FROM {cursor}"):
            yield rows
        await self.run(f"CLOSE {cursor}")

    async def run(self, sql: str, *values: Value) -> int:
        changed = (await self._send("execute", _numbered(sql), *stored(values))).rpartition(" ")[2]
        return int(changed) if changed.isdigit() else 0

    async def run_many(self, sql: str, rows: Iterable[Sequence[Value]]) -> None:
        if values := [stored(row) for row in rows]:
            await self._send("executemany", _numbered(sql), values)

    async def lock(self, *keys: int, shared: bool = False) -> None:
        sql = f"SELECT pg_advisory_xact_lock{'_shared' if shared else ''}(?)"
        await self.run_many(sql, [(key,) for key in sorted(keys)])

    async def roll_back(self) -> None:
        try:
            await self.run("ROLLBACK")
        except Exception:
            self.cut()

    def cut(self) -> None:
        """Ends the connection, and so its transaction, without waiting for the server."""
        with suppress(asyncpg.InterfaceError):
            self._connection.terminate()

    async def _send(self, method: str, *arguments: object) -> Any:
        try:
            async with asyncio.timeout(self._seconds):
                return await getattr(self._connection, method)(*arguments)
        except (TimeoutError, asyncio.CancelledError):
            # asyncpg would ask the server to cancel, and wait for ever for a silent one to agree.
            self.cut()
            raise
        except asyncpg.InterfaceError as error:
            if self._is_lost():
                raise ConnectionResetError("the connection was lost") from error
            raise

    def _is_lost(self) -> bool:
        try:
            return self._connection.is_closed()
        except asyncpg.InterfaceError:
            # The pool takes a closed connection back at once.
            return True


@contextmanager
def unavailable_on(*kinds: type[Exception]) -> Iterator[None]:
    try:
        yield
    except kinds as error:
        raise StoreUnavailableError(str(error) or "no answer in time") from error


ANY_FAILURE = (*_UNAVAILABLE, ValueError, asyncpg.PostgresError, asyncpg.InterfaceError)


async def _is_behind_pooler(address: Address, seconds: float) -> bool:
    """A pooler greets us with a process id of its own making."""
    connection = await asyncpg.connect(**address.arguments, statement_cache_size=0)
    tx = PostgresTx(connection, seconds)
    try:
        await tx.run("BEGIN")
        process_id: int = await tx.value("SELECT pg_backend_pid()")
        await tx.run("ROLLBACK")
        return bool(process_id != connection.get_server_pid())
    finally:
        tx.cut()


class PostgresDatabase:
    def __init__(self, pool: "asyncpg.Pool[Any]", search_path: str | None, seconds: float) -> None:
        self._pool = pool
        self._search_path = search_path
        self._seconds = seconds

    @classmethod
    async def connect(cls, url: str, seconds: float) -> Self:
        with unavailable_on(*ANY_FAILURE):
            address = read_url(url)
            pool = await asyncpg.create_pool(
                **address.arguments,
                min_size=0,
                max_size=CONNECTIONS,
                reset=_keep_session,
                # A prepared statement stays on the server connection that a pooler happened to lend.
                statement_cache_size=0 if await _is_behind_pooler(address, WAIT_SECONDS) else 100,
            )
        return cls(pool, address.search_path, seconds)

    async def read(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._transact(lambda tx: work(tx, *args, **kwargs), "REPEATABLE READ READ ONLY")

    async def write(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        for _ in range(DEADLOCK_RETRIES):
            try:
                return await self._transact(lambda tx: work(tx, *args, **kwargs), "READ COMMITTED")
            except asyncpg.DeadlockDetectedError:
                continue
        raise StoreUnavailableError("deadlock")

    async def close(self) -> None:
        """Waits a moment for running transactions. Cancelled, the pool cuts its connections."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._pool.close(), 1)

    async def _transact(self, work: Callable[[Tx], Awaitable[T]], mode: str) -> T:
        with unavailable_on(*ANY_FAILURE):
            connection = await self._pool.acquire(timeout=WAIT_SECONDS)
        tx = PostgresTx(connection, self._seconds)
        with unavailable_on(*_UNAVAILABLE):
            try:
                await tx.begin(mode, self._search_path)
                result = await work(tx)
                await tx.run("COMMIT")
                return result
            except TimeoutError:
                tx.cut()
                # Whatever silenced this connection has probably silenced the idle ones too.
                await self._pool.expire_connections()
                raise
            except Exception:
                await tx.roll_back()
                raise
            except BaseException:
                tx.cut()
                raise
            finally:
                await self._pool.release(connection)


async def _keep_session(connection: object) -> None:
    """We set nothing that outlives a transaction, so the pool's reset would be a wasted round trip."""
