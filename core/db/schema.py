"""Bringing a database to the current format."""

import sqlite3
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from core.db.database import Database, Tx
from core.errors import UserError

_MIGRATION_LOCK = 0
_LAST_POSSIBLE = 9999
_FOREIGN = "This database belongs to another program, not to Railbird. Nothing was changed."


@dataclass(frozen=True)
class Migration:
    version: int
    statements: tuple[str, ...]


@cache
def migrations() -> tuple[Migration, ...]:
    scripts = {file.name: file for file in files("migrations").iterdir() if file.name.endswith(".sql")}
    return tuple(
        Migration(int(name.partition("_")[0]), split_statements(scripts[name].read_text("utf-8")))
        for name in sorted(scripts)
    )


def known_versions() -> frozenset[int]:
    return frozenset(migration.version for migration in migrations())


def split_statements(script: str) -> tuple[str, ...]:
    """Splits at each `;` that ends a statement, and not at one in a string, a comment or a trigger."""
    statements: list[str] = []
    for piece in script.split(";"):
        if statements and not sqlite3.complete_statement(statements[-1] + ";"):
            statements[-1] += ";" + piece
        else:
            statements.append(piece)
    # Only blanks and comments can follow a `;` and leave the text complete.
    return tuple(text.strip() for text in statements if not sqlite3.complete_statement(";" + text))


async def table_names(tx: Tx) -> list[str]:
    if tx.engine == "sqlite":
        sql = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    else:
        sql = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
    return sorted(row[0] for row in await tx.all(sql))


async def applied(tx: Tx) -> frozenset[int]:
    """The migrations that a database has had. One from a newer release, or another program, is refused."""
    tables = await table_names(tx)
    if "schema_migrations" not in tables:
        # A PostgreSQL schema may be shared with other programs. A file is not.
        if tables and tx.engine == "sqlite":
            raise UserError(_FOREIGN)
        return frozenset()
    versions = frozenset(row[0] for row in await tx.all("SELECT * FROM schema_migrations"))
    if not all(isinstance(version, int) and version <= _LAST_POSSIBLE for version in versions):
        raise UserError(_FOREIGN)
    if unknown := versions - known_versions():
        raise UserError(
            f"This database is in format {max(unknown)}, from a newer Railbird; this one reads up to "
            f"{migrations()[-1].version}. Nothing was changed. Upgrade Railbird, or restore an older backup."
        )
    return versions


async def pending(tx: Tx) -> list[Migration]:
    done = await applied(tx)
    return [migration for migration in migrations() if migration.version not in done]


async def migrate(db: Database) -> None:
    """All pending migrations commit together or not at all."""
    if await db.read(pending):
        await db.write(apply, known_versions())


async def apply(tx: Tx, versions: frozenset[int]) -> None:
    """Runs those of these migrations that are still pending."""
    await tx.lock(_MIGRATION_LOCK)
    wanted = [migration for migration in await pending(tx) if migration.version in versions]
    await tx.run("CREATE TABLE IF NOT EXISTS schema_migrations (version INTEGER PRIMARY KEY)")
    for migration in wanted:
        for statement in migration.statements:
            await tx.run(statement)
        await tx.run("INSERT INTO schema_migrations (version) VALUES (?)", migration.version)


async def may_create_tables(tx: Tx) -> bool:
    """For PostgreSQL."""
    return bool(await tx.value("SELECT has_schema_privilege(current_schema(), 'CREATE')"))
