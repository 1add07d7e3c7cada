"""Copying a whole database from one engine to the other, and proving that the copy is true."""

import hashlib
from collections.abc import AsyncIterator

from core.db import catalogue, schema
from core.db.catalogue import TableShape
from core.db.database import Tx, Value, marks
from core.errors import UserError

BATCH_ROWS = 500

_Rows = list[tuple[Value, ...]]


class _Tally:
    """The count of some rows and the sum of their hashes, in whatever order they come."""

    def __init__(self) -> None:
        self.rows = 0
        self.digest = 0

    def add(self, rows: _Rows) -> None:
        self.rows += len(rows)
        for row in rows:
            # SQLite keeps no negative zero.
            text = repr([value + 0.0 if isinstance(value, float) else value for value in row])
            self.digest += int.from_bytes(hashlib.sha256(text.encode()).digest())


async def copy(source: Tx, target: Tx) -> int:
    """Fills an empty target, in the source's format, and reads every row back. Returns how many there are."""
    versions = await schema.applied(source)
    await schema.apply(target, versions)
    total = 0
    for table in catalogue.tables(versions).values():
        sent, found = _Tally(), _Tally()
        insert = f"INSERT INTO {table.name} ({table.column_list}) VALUES ({marks(table.columns)})"
        async for rows in _batches(source, table):
            sent.add(rows)
            await target.run_many(insert, rows)
        async for rows in _batches(target, table):
            found.add(rows)
        if (found.rows, found.digest) != (sent.rows, sent.digest):
            raise UserError(f"The copy of `{table.name}` differs from the original, so it was thrown away.")
        total += sent.rows
    return total


async def drop_tables(tx: Tx) -> None:
    """Ours only: a PostgreSQL schema may hold other programs' too."""
    for name in (*reversed(list(catalogue.tables(await schema.applied(tx)))), "schema_migrations"):
        await tx.run(f"DROP TABLE IF EXISTS {name}")


async def refresh_statistics(tx: Tx) -> None:
    """Until then, PostgreSQL plans its queries as if the tables were empty."""
    for name in catalogue.tables(await schema.applied(tx)):
        await tx.run(f"ANALYZE {name}")


async def count_rows(tx: Tx) -> int:
    names = catalogue.tables(await schema.applied(tx))
    return sum([await tx.value(f"SELECT COUNT(*) FROM {name}") for name in names])


async def _batches(tx: Tx, table: TableShape) -> AsyncIterator[_Rows]:
    places = range(len(table.columns))
    async for rows in tx.pages(BATCH_ROWS, f"SELECT {table.column_list} FROM {table.name}"):
        yield [tuple(row[place] for place in places) for row in rows]
