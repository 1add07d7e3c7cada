"""The tables and foreign keys that the migrations make, for whatever has to walk them all.

They are read from a scratch database in memory, so they are the same whichever engine is in use.
"""

import sqlite3
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from itertools import groupby

from core.db.schema import known_versions, migrations


@dataclass(frozen=True)
class ForeignKey:
    columns: tuple[str, ...]
    parent: str
    parent_columns: tuple[str, ...]
    on_delete: str

    @property
    def cascades(self) -> bool:
        return self.on_delete == "CASCADE"


@dataclass(frozen=True)
class TableShape:
    name: str
    columns: tuple[str, ...]
    not_null: frozenset[str]
    primary_key: tuple[str, ...]
    foreign_keys: tuple[ForeignKey, ...]

    @property
    def column_list(self) -> str:
        return ", ".join(f'"{column}"' for column in self.columns)


@cache
def tables(versions: frozenset[int] | None = None) -> Mapping[str, TableShape]:
    """After these migrations, or all of them. Each table comes after those that it references."""
    with closing(sqlite3.connect(":memory:")) as scratch:
        for migration in migrations():
            if migration.version in (known_versions() if versions is None else versions):
                for statement in migration.statements:
                    scratch.execute(statement)
        names = scratch.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")
        shapes = {name: _shape(scratch, name) for (name,) in names.fetchall()}
    parents = {name: [key.parent for key in shape.foreign_keys] for name, shape in shapes.items()}
    return {name: shapes[name] for name in TopologicalSorter(parents).static_order()}


def _shape(scratch: sqlite3.Connection, table: str) -> TableShape:
    columns = dict(
        scratch.execute('SELECT name, "notnull" OR pk FROM pragma_table_info(?) ORDER BY cid', [table])
    )
    links = scratch.execute(
        'SELECT id, "table", on_delete, "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id, seq',
        [table],
    )
    keys = []
    for (_, parent, on_delete), group in groupby(links.fetchall(), lambda link: link[:3]):
        own, theirs = zip(*(link[3:] for link in group), strict=True)
        keys.append(ForeignKey(own, parent, theirs if all(theirs) else _key(scratch, parent), on_delete))
    not_null = frozenset(filter(columns.get, columns))
    return TableShape(table, tuple(columns), not_null, _key(scratch, table), tuple(keys))


def _key(scratch: sqlite3.Connection, table: str) -> tuple[str, ...]:
    sql = "SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk"
    return tuple(name for (name,) in scratch.execute(sql, [table]))
