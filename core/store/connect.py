"""Opening the database that a setting names."""

import asyncio
from pathlib import Path

from core.errors import UserError
from core.store.database import Database
from core.store.sqlite import SqliteDatabase


def is_postgres(location: str) -> bool:
    return location.startswith(("postgresql://", "postgres://"))


async def connect(location: str) -> Database:
    """`location` is a file path or a `postgresql://` URL. The database is not migrated."""
    if is_postgres(location):
        try:
            from core.store.postgres import PostgresDatabase
        except ModuleNotFoundError:
            raise UserError("PostgreSQL needs the `postgres` extra: install `.[postgres]`.") from None
        return await PostgresDatabase.connect(location)
    if "://" in location:
        raise UserError("The database is a file path, or a URL that starts with `postgresql://`.")
    return SqliteDatabase(await asyncio.to_thread(_prepared, location))


def _prepared(location: str) -> Path:
    path = Path(location).expanduser()
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
