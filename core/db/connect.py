"""Opening the database that a setting names."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

from core.db.database import Database
from core.db.sqlite import SqliteDatabase
from core.errors import UserError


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
    return Path(location).expanduser().resolve()


async def connect(location: str) -> Database:
    """`location` is a file path or a `postgresql://` URL. The database is not migrated."""
    if path := file_of(location):
        await asyncio.to_thread(_create_privately, path)
        return SqliteDatabase(path)
    from core.db.postgres import PostgresDatabase

    return await PostgresDatabase.connect(location)


def _create_privately(path: Path) -> None:
    """SQLite would make the file readable by every user of the machine."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)


@asynccontextmanager
async def connected(location: str) -> AsyncIterator[Database]:
    db = await connect(location)
    try:
        yield db
    finally:
        await db.close()
