"""What repositories and services need of a database, whichever engine it is.

A transaction is a function: `await db.write(work, *args)` calls `await work(tx, *args)` and commits. The
function may be run again after a deadlock, so it must have no other effect. Other writers wait for it, so it
never awaits Discord, a worker or another transaction. It runs on the event loop: a computation that grows
with the data goes through `asyncio.to_thread`.

SQL is written once for both engines, with `?` for each value. A `datetime` is stored as milliseconds since
the epoch, a `date` as ISO text and a `bool` as 0 or 1.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable, Sequence, Sized
from datetime import UTC, date, datetime, timedelta
from typing import Any, Concatenate, Literal, ParamSpec, Protocol, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

Value = int | float | str | datetime | date | None

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
_STORED_AS_IS = frozenset({int, float, type(None)})


class Row(Protocol):
    def __getitem__(self, column: Any, /) -> Any: ...

    def keys(self) -> Iterable[str]: ...


class Tx(Protocol):
    engine: Literal["sqlite", "postgres"]

    async def all(self, sql: str, *values: Value) -> Sequence[Row]: ...

    async def one(self, sql: str, *values: Value) -> Row | None: ...

    async def value(self, sql: str, *values: Value) -> Any:
        """The first column of the first row, or None."""

    def pages(self, size: int, sql: str, *values: Value) -> AsyncIterator[Sequence[Row]]:
        """The rows, `size` at a time, for a result that may not fit in memory."""

    async def run(self, sql: str, *values: Value) -> int:
        """Returns the number of rows changed."""

    async def run_many(self, sql: str, rows: Iterable[Sequence[Value]]) -> None: ...

    async def lock(self, *keys: int, shared: bool = False) -> None:
        """Wait for other writers that hold the keys, lowest first, and hold them until the commit.

        SQLite has one writer at a time; on PostgreSQL, a read followed by a write needs this.
        """


Work = Callable[Concatenate[Tx, P], Awaitable[T]]


class Database(Protocol):
    async def read(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T: ...

    async def write(self, work: Work[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Returns only once the commit is on disk."""

    async def close(self) -> None: ...


def stored(values: Iterable[Value]) -> list[int | float | str | None]:
    return [value if type(value) in _STORED_AS_IS else _stored(value) for value in values]  # type: ignore[misc]


def _stored(value: Value) -> int | float | str | None:
    if isinstance(value, datetime):
        return (value - _EPOCH) // _MILLISECOND
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, str):
        # PostgreSQL refuses NUL in text.
        return value.replace("\0", "")
    return int(value) if isinstance(value, bool) else value


def moment(milliseconds: int) -> datetime:
    return _EPOCH + milliseconds * _MILLISECOND


def moment_or_none(milliseconds: int | None) -> datetime | None:
    return None if milliseconds is None else moment(milliseconds)


def marks(values: Sized) -> str:
    """`?, ?, ?` for an IN list."""
    return ", ".join("?" * len(values))


async def all_for(
    tx: Tx, columns: str, keys: Collection[Sequence[int | str | date]], sql: str, *values: Value
) -> Sequence[Row]:
    """Looks up many keys in one statement. `sql` finds them in a table `wanted`, which has these columns.

    Write `FROM wanted w CROSS JOIN ...`: SQLite then starts from the keys, and never scans the other table.
    """
    if not keys:
        return []
    first = next(iter(keys))
    # PostgreSQL takes the columns' types from the first row.
    typed = ", ".join(
        f"CAST(? AS {'BIGINT' if isinstance(part, int | datetime) else 'TEXT'})" for part in first
    )
    rows = f"({typed})" + f", ({marks(first)})" * (len(keys) - 1)
    parts = (part for key in keys for part in key)
    return await tx.all(f"WITH wanted ({columns}) AS (VALUES {rows}) {sql}", *parts, *values)
