"""A SQLite file on a connection of its own, for checking and copying it whole.

Unlike the bot's transactions, this one may be awaited beside another database's, and can be cancelled.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Literal

from core.db import catalogue, schema
from core.db.database import Row, T, Value, stored
from core.errors import UserError


class SqliteFile:
    engine: Literal["sqlite", "postgres"] = "sqlite"

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    async def all(self, sql: str, *values: Value) -> Sequence[Row]:
        return await self._in_thread(lambda: self._connection.execute(sql, stored(values)).fetchall())

    async def one(self, sql: str, *values: Value) -> Row | None:
        return next(iter(await self.all(sql, *values)), None)

    async def value(self, sql: str, *values: Value) -> Any:
        return next((row[0] for row in await self.all(sql, *values)), None)

    async def run(self, sql: str, *values: Value) -> int:
        return await self._in_thread(lambda: self._connection.execute(sql, stored(values)).rowcount)

    async def run_many(self, sql: str, rows: Iterable[Sequence[Value]]) -> None:
        await self._in_thread(lambda: self._connection.executemany(sql, map(stored, rows)))

    async def lock(self, *keys: int, shared: bool = False) -> None:
        """Only new files are written this way, and nobody else knows of them."""

    async def snapshot_into(self, empty_file: Path) -> None:
        """One moment's rows, whatever is being written meanwhile, and none of the free pages."""
        await self.run("VACUUM INTO ?", str(empty_file))

    async def check(self) -> frozenset[int]:
        """Refuses a file that is damaged, foreign or newer. Returns the migrations that it has had."""
        versions = await schema.applied(self)
        if (verdict := await self.value("PRAGMA integrity_check(1)")) != "ok":
            raise UserError(f"This database is damaged: {verdict.splitlines()[-1]}.")
        for table in catalogue.tables(versions).values():
            found = await self.all("SELECT name FROM pragma_table_info(?) ORDER BY cid", table.name)
            if tuple(row[0] for row in found) != table.columns:
                raise UserError(f"This database is damaged: its table `{table.name}` is missing or altered.")
        if orphan := await self.one("PRAGMA foreign_key_check"):
            raise UserError(f"This database is damaged: `{orphan[0]}` refers to a row that is gone.")
        return versions

    async def _in_thread(self, call: Callable[[], T]) -> T:
        running = asyncio.ensure_future(asyncio.to_thread(call))
        try:
            return await asyncio.shield(running)
        except asyncio.CancelledError:
            self._connection.interrupt()
            await asyncio.gather(running, return_exceptions=True)
            raise


def sidecars(path: Path) -> list[Path]:
    """The files in which SQLite keeps recent writes. Beside another database's file, they would wreck it."""
    return [path.with_name(path.name + ending) for ending in ("-wal", "-shm", "-journal")]


@asynccontextmanager
async def open_file(path: Path) -> AsyncIterator[SqliteFile]:
    """The file must exist. Reading it changes neither it nor its folder."""
    # A read-only connection would leave a new log behind, and a writable one would fold an old log in.
    mode = "ro" if sidecars(path)[0].exists() else "rw"
    connection = sqlite3.connect(
        f"{path.absolute().as_uri()}?mode={mode}",  # noqa: ASYNC240
        uri=True,
        isolation_level=None,
        check_same_thread=False,
    )
    connection.row_factory = sqlite3.Row
    try:
        yield SqliteFile(connection)
    finally:
        connection.close()
