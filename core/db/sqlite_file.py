"""A SQLite file on a connection of its own, for checking and copying it whole."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from core.db import catalogue, schema
from core.db.sqlite import SqliteTx, open_connection
from core.errors import UserError


class SqliteFile(SqliteTx):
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


def sidecars(path: Path) -> list[Path]:
    """The files in which SQLite keeps recent writes. Beside another database's file, they would wreck it."""
    return [path.with_name(path.name + ending) for ending in ("-wal", "-shm", "-journal")]


@asynccontextmanager
async def open_file(path: Path) -> AsyncIterator[SqliteFile]:
    """The file must exist. Reading it changes neither it nor its folder."""
    # A read-only connection would leave a new log behind, and a writable one would fold an old log in.
    mode = "ro" if sidecars(path)[0].exists() else "rw"
    uri = f"{path.absolute().as_uri()}?mode={mode}"  # noqa: ASYNC240
    connection = await open_connection(uri, uri=True)
    try:
        yield SqliteFile(connection)
    finally:
        # If we were cancelled, closing would wait for the statement that is still running.
        await connection.interrupt()
        await connection.close()
