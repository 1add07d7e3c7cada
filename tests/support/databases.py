"""Databases to start from, and ways to see all that is in one."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.settings import Settings
from core.db.connect import connected
from core.db.schema import table_names

FIRST_FORMAT = Path(__file__).parents[1] / "data" / "first_format.sql"


def run_sql(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)
    return file


def first_format_file(file):
    return run_sql(file, FIRST_FORMAT.read_text("utf-8"))


def settings_for(location, folder, **more):
    return Settings(_env_file=None, database=str(location), backup_dir=folder / "backups", **more)


async def every_row(tx):
    """Each table's rows as dicts, in an order that is the same on both engines, but for a restore's notes."""
    kept = {"process_state": "WHERE name <> 'restored_at' AND name NOT LIKE 'commands:%'"}
    return {
        table: sorted(map(dict, await tx.all(f"SELECT * FROM {table} {kept.get(table, '')}")), key=repr)
        for table in await table_names(tx)
    }


async def contents(location):
    async with connected(str(location)) as db:
        return await db.read(every_row)
