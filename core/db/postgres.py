"""PostgreSQL through asyncpg, for several processes on one database."""

import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import lru_cache
from itertools import count
from typing import Any, Literal, Self

import asyncpg

from core.db.database import P, Row, T, Tx, Value, Work, stored
from core.errors import StoreUnavailableError

CONNECTIONS = 10
WAIT_SECONDS = 10.0
DEADLOCK_RETRIES = 3
_UNAVAILABLE = (
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.LockNotAvailableError,
    asyncpg.OperatorInterventionError,
    asyncpg.ReadOnlySQLTransactionError,
)


@lru_cache(maxsize=1024)
def _numbered(sql: str) -> str:
    numbers = count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)


class _PostgresTx:
    engine: Literal["sqlite", "postgres"] = "postgres"

    def __init__(self, connection: "asyncpg.pool.PoolConnectionProxy[asyncpg.Record]") -> None:
        self._connection = connection

    async def all(self, sql: str, *values: Value) -> Sequence[Row]:
        return await self._connection.fetch(_numbered(sql), *stored(values))

    async def one(self, sql: str, *values: Value) -> Row | None:
        return await self._connection.fetchrow(_numbered(sql), *stored(values))

    async def value(self, sql: str, *values: Value) -> Any:
        return await self._connection.fetchval(_numbered(sql), *stored(values))

    async def run(self, sql: str, *values: Value) -> int:
        changed = (await self._connection.execute(_numbered(sql), *stored(values))).rpartition(" ")[2]
        return int(changed) if changed.isdigit() else 0

    async def run_many(self, sql: str, rows: Iterable[Sequence[Value]]) -> None:
        if values := [stored(row) for row in rows]:
            await self._connection.executemany(_numbered(sql), values)

    async def lock(self, *keys: int, shared: bool = False) -> None:
        sql = f"SELECT pg_advisory_xact_lock{'_shared' if shared else ''}(?)"
        await self.run_many(sql, [(key,) for key in sorted(keys)])


class PostgresDatabase:
    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self._pool = pool

    @classmethod
    async def connect(cls, url: str) -> Self:
        try:
            pool = await asyncpg.create_pool(
                url,
                min_size=1,
                max_size=CONNECTIONS,
                timeout=WAIT_SECONDS,
                reset=_keep_session,
                server_settings={"lock_timeout": f"{WAIT_SECONDS:.0f}s"},
            )
        except (OSError, ValueError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
            raise StoreUnavailableError(str(error) or type(error).__name__) from None
        return cls(pool)

    async def read(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._transact(lambda tx: work(tx, *args, **kwargs), readonly=True)

    async def write(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        for _ in range(DEADLOCK_RETRIES):
            try:
                return await self._transact(lambda tx: work(tx, *args, **kwargs), readonly=False)
            except asyncpg.DeadlockDetectedError:
                continue
        raise StoreUnavailableError("deadlock")

    async def close(self) -> None:
        await self._pool.close()

    async def _transact(self, work: Callable[[Tx], Awaitable[T]], *, readonly: bool) -> T:
        try:
            async with (
                self._pool.acquire(timeout=WAIT_SECONDS) as connection,
                connection.transaction(
                    isolation="repeatable_read" if readonly else "read_committed", readonly=readonly
                ),
            ):
                return await work(_PostgresTx(connection))
        except _UNAVAILABLE as error:
            raise StoreUnavailableError(str(error) or type(error).__name__) from error


async def _keep_session(connection: object) -> None:
    """We set nothing that outlives a transaction, so the pool's reset would be a wasted round trip."""
