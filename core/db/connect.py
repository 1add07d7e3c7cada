"""Opening the database that a setting names."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

from core.db.database import Database
from core.db.sqlite import SqliteDatabase
from core.errors import UserError

WAIT_SECONDS = 15.0
"""For a PostgreSQL statement. A SQLite transaction, with its wait for a turn, has twice that."""
PATIENT_SECONDS = 3600.0
"""The same, for work on the whole database: migrating, backing up and restoring."""
OLDEST_SQLITE = (3, 35)
"""For `RETURNING` and `MATERIALIZED`."""


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise UserError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Railbird needs 3.35 or later. "
            "Use a newer Python: `uv tool install --managed-python .` fetches one."
        )


def is_postgres(location: str) -> bool:
    return location.startswith(("postgresql://", "postgres://"))


def file_of(location: str) -> Path | None:
    """The SQLite file, or None for PostgreSQL. A location that we could not open is refused."""
    if is_postgres(location):
        if find_spec("asyncpg") is None:
            raise UserError("PostgreSQL needs the `postgres` extra: install `.[postgres]`.")
        return None
    if "://" in location:
        raise UserError("The database is a file path, or a URL that starts with `postgresql://`.")
    return expanded(Path(location)).resolve()


def expanded(path: Path) -> Path:
    try:
        return path.expanduser()
    except RuntimeError:
        raise UserError(
            f"There is no home folder for `{path.parts[0]}`. Start with `~/`, or give the full path."
        ) from None


async def connect(location: str, seconds: float = WAIT_SECONDS) -> Database:
    """`location` is a file path or a `postgresql://` URL. The database is not migrated."""
    if path := file_of(location):
        check_sqlite()
        await asyncio.to_thread(_create_privately, path)
        return SqliteDatabase(path, 2 * seconds)
    from core.db.postgres import PostgresDatabase

    return await PostgresDatabase.connect(location, seconds)


def _create_privately(path: Path) -> None:
    """SQLite would make the file readable by every user of the machine."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)


@asynccontextmanager
async def connected(location: str, seconds: float = WAIT_SECONDS) -> AsyncIterator[Database]:
    db = await connect(location, seconds)
    try:
        yield db
    finally:
        await db.close()
