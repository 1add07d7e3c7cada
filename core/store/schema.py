"""Bringing a database to the current format."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from core.errors import UserError
from core.store.database import Database, Tx

_MIGRATION_LOCK = 0


@dataclass(frozen=True)
class Migration:
    version: int
    statements: tuple[str, ...]


@cache
def migrations() -> tuple[Migration, ...]:
    scripts = {file.name: file for file in files("migrations").iterdir() if file.name.endswith(".sql")}
    return tuple(
        Migration(int(name.partition("_")[0]), _statements(scripts[name].read_text("utf-8")))
        for name in sorted(scripts)
    )


def _statements(script: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.sub(r"--.*", "", script).split(";"))))


async def table_names(tx: Tx) -> list[str]:
    if tx.engine == "sqlite":
        sql = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    else:
        sql = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
    return sorted(row[0] for row in await tx.all(sql))


async def pending(tx: Tx) -> list[Migration]:
    """The migrations still to apply. A database from a newer release is refused."""
    applied: set[int] = set()
    if "schema_migrations" in await table_names(tx):
        applied = {row[0] for row in await tx.all("SELECT version FROM schema_migrations")}
    if unknown := applied - {migration.version for migration in migrations()}:
        raise UserError(
            f"This database is in format {max(unknown)}, from a newer Railbird; this one reads up to "
            f"{migrations()[-1].version}. Nothing was changed. Upgrade Railbird, or restore an older backup."
        )
    return [migration for migration in migrations() if migration.version not in applied]


async def migrate(db: Database) -> None:
    """All pending migrations commit together or not at all."""
    if await db.read(pending):
        await db.write(_apply_pending)


async def _apply_pending(tx: Tx) -> None:
    await tx.lock(_MIGRATION_LOCK)
    await tx.run("CREATE TABLE IF NOT EXISTS schema_migrations (version INTEGER PRIMARY KEY)")
    for migration in await pending(tx):
        for statement in migration.statements:
            await tx.run(statement)
        await tx.run("INSERT INTO schema_migrations (version) VALUES (?)", migration.version)
