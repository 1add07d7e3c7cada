"""Walks the schema, so that a new table cannot escape export and erasure."""

import re
from pathlib import Path

import pytest

from core.db import catalogue, schema
from core.db.schema import Migration
from core.features.privacy import store as privacy_store

TABLES = catalogue.tables()
NO_PERSONAL_DATA = {"process_state", "stock"}
IDS_OF_THINGS = {"bet_id", "channel_id", "message_id", "role_id", "thread_id"}
PERSON = re.compile(r"member|user|author|owner|host|challenger|opponent|winner|player_|admin|_by$")


def goes_with(table, root):
    return table == root or any(k.cascades and goes_with(k.parent, root) for k in TABLES[table].foreign_keys)


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_a_table_goes_with_its_member_or_server_or_holds_nothing_personal(table):
    is_tied = goes_with(table.name, "members") or goes_with(table.name, "guilds")
    assert is_tied != (table.name in NO_PERSONAL_DATA)
    assert table.primary_key
    assert all(key.on_delete in ("CASCADE", "SET NULL") for key in table.foreign_keys)

    linked = {column for key in table.foreign_keys for column in key.columns}
    ids = {column for column in table.columns if column.endswith("_id")}
    assert ids - linked <= IDS_OF_THINGS
    assert set(filter(PERSON.search, table.columns)) <= set(privacy_store.member_columns(table))
    assert "guild_id" not in table.columns or goes_with(table.name, "guilds")


def test_the_privacy_page_lists_every_table_that_an_export_can_hold():
    page = (Path(__file__).parents[4] / "docs" / "privacy.md").read_text("utf-8")
    naming = [table.name for table in TABLES.values() if privacy_store.member_columns(table)]
    assert [name for name in naming if f"`{name}`" not in page] == []


async def test_a_new_table_is_exported_without_other_members_rows(db, monkeypatch):
    statements = (
        "CREATE TABLE clubs (id BIGINT PRIMARY KEY, member_id BIGINT REFERENCES members ON DELETE CASCADE)",
        "CREATE TABLE rules (id BIGINT PRIMARY KEY, club BIGINT REFERENCES clubs ON DELETE CASCADE)",
        """CREATE TABLE notes (id BIGINT PRIMARY KEY, club BIGINT REFERENCES clubs ON DELETE CASCADE,
           writer BIGINT REFERENCES members ON DELETE CASCADE)""",
        "INSERT INTO members (id) VALUES (1), (2)",
        "INSERT INTO clubs VALUES (10, 1), (20, 2)",
        "INSERT INTO rules VALUES (11, 10), (21, 20)",
        "INSERT INTO notes VALUES (12, 10, 2), (13, 10, NULL), (22, 20, 1)",
    )
    later = (*schema.migrations(), Migration(9000, statements))
    for module in (schema, catalogue):
        monkeypatch.setattr(module, "migrations", lambda: later)
    monkeypatch.setattr(catalogue, "tables", catalogue.tables.__wrapped__)
    await schema.migrate(db)

    async def ids_held(tx):
        return {table: [row["id"] for row in rows] async for table, rows in privacy_store.gather(tx, 1)}

    assert await db.read(ids_held) == {
        "members": [1],
        "clubs": [10],
        "rules": [11],
        "notes": [13, 22],
    }
