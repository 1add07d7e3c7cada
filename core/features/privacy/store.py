"""Finding and erasing all that is held on a member, or on a server that has removed the bot."""

from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from datetime import datetime

from core.answers.store.postings import SEALS_RESULTS
from core.db import catalogue
from core.db.catalogue import ForeignKey, TableShape
from core.db.database import Row, Tx, moment_or_none
from core.features.privacy.rules import SOMEONE_ELSE, HeldRow

PAGE_ROWS = 1000
_LARGE_ROWS = ("calculations", "hand_review_opponents")
_ATTEMPTS_WITH_SPOTS = """SELECT a.*, p.kind, p.guild_id, p.scenario_id, s.topic FROM attempts a
    JOIN postings p ON p.id = a.posting_id JOIN scenarios s ON s.id = p.scenario_id
    WHERE a.member_id = ? ORDER BY a.answered_at, a.posting_id"""
"""A posting's id alone would not tell the member what they had answered."""


def member_columns(table: TableShape) -> list[str]:
    """The columns that hold a member's id, whether they reference `members` or a table that does."""
    if table.name == "members":
        return ["id"]
    tables = catalogue.tables()
    named = {
        column
        for key in table.foreign_keys
        for column, theirs in zip(key.columns, key.parent_columns, strict=True)
        if theirs in member_columns(tables[key.parent])
    }
    return sorted(named)


def conditions() -> dict[str, str]:
    """For each table that can hold them, the SQL that picks out a member's rows. Each `?` is their id.

    A row is theirs if it names them, or if it names nobody and would be erased with a row that is theirs.
    """
    found: dict[str, str] = {}
    erased: dict[str, str] = {}
    for table in catalogue.tables().values():
        columns = member_columns(table)
        outliving = {c for key in table.foreign_keys if not key.cascades for c in key.columns}
        owning = [column for column in columns if column not in outliving]
        inherited = [
            " AND ".join([_child_of(key, erased[key.parent]), *(f"{column} IS NULL" for column in owning)])
            for key in table.foreign_keys
            if key.cascades
            and key.parent in erased
            and table.not_null.isdisjoint(owning)
            and set(key.columns).isdisjoint(columns)
        ]
        for picked, naming in ((found, columns), (erased, owning)):
            if ways := [*(f"{column} = ?" for column in naming), *inherited]:
                picked[table.name] = " OR ".join(f"({way})" for way in ways)
    return found


def _child_of(key: ForeignKey, parent_condition: str) -> str:
    parents = f"SELECT {', '.join(key.parent_columns)} FROM {key.parent} WHERE {parent_condition}"
    return f"({', '.join(key.columns)}) IN ({parents})"


async def gather(tx: Tx, member_id: int) -> AsyncIterator[tuple[str, Iterator[HeldRow]]]:
    """A table's name and a page of their rows. In a row that they share, the other's id is withheld."""
    for name, condition in conditions().items():
        table = catalogue.tables()[name]
        sql = f"SELECT {table.column_list} FROM {name} WHERE {condition} ORDER BY {_order(table)}"
        if name == "attempts":
            sql = _ATTEMPTS_WITH_SPOTS
        pages = _one_by_one(tx, table, condition, member_id) if name in _LARGE_ROWS else None
        async for rows in pages or tx.pages(PAGE_ROWS, sql, *[member_id] * sql.count("?")):
            yield name, _without_others(table, rows, member_id)
            del rows  # Before the next page is read.


async def _one_by_one(
    tx: Tx, table: TableShape, condition: str, member_id: int
) -> AsyncIterator[Sequence[Row]]:
    """Only the keys are sorted: sorting the rows would hold many of them in memory."""
    keys = (
        f"SELECT {', '.join(table.primary_key)} FROM {table.name} WHERE {condition} ORDER BY {_order(table)}"
    )
    by_key = " AND ".join(f"{column} = ?" for column in table.primary_key)
    async for (key,) in tx.pages(1, keys, *[member_id] * keys.count("?")):
        values = (key[column] for column in table.primary_key)
        yield await tx.all(f"SELECT {table.column_list} FROM {table.name} WHERE {by_key}", *values)


def _without_others(table: TableShape, rows: Sequence[Row], member_id: int) -> Iterator[HeldRow]:
    people = member_columns(table)
    for row in rows:
        others = {column: SOMEONE_ELSE for column in people if row[column] not in (None, member_id)}
        yield dict(row) | others


def _order(table: TableShape) -> str:
    """Oldest first where rows have a time, because ids are random."""
    times = [column for column in ("created_at", "answered_at") if column in table.columns]
    return ", ".join((*times, *table.primary_key))


async def sealed_until(tx: Tx, member_id: int, now: datetime) -> datetime | None:
    """When the last result that is being kept from the member comes out. A daily's is shown at once."""
    closes_at = await tx.value(
        f"""SELECT MAX(p.closes_at) FROM attempts a JOIN postings p ON p.id = a.posting_id
           WHERE a.member_id = ? AND p.closes_at > ? AND {SEALS_RESULTS}""",
        member_id,
        now,
    )
    return moment_or_none(closes_at)


async def lock_with_servers(tx: Tx, member_id: int) -> None:
    """Waits for answers and rebuilds that would write about the member, in the order that they lock."""
    for row in await tx.all("SELECT guild_id FROM memberships WHERE member_id = ? ORDER BY 1", member_id):
        await tx.lock(row[0], shared=True)
    await tx.lock(member_id)


async def granted_roles(tx: Tx, member_id: int) -> list[tuple[int, int]]:
    """The server and the role."""
    rows = await tx.all("SELECT guild_id, role_id FROM granted_roles WHERE member_id = ?", member_id)
    return [(row[0], row[1]) for row in rows]


async def erase(tx: Tx, member_id: int) -> bool:
    """False if we held nothing."""
    return await tx.run("DELETE FROM members WHERE id = ?", member_id) > 0


async def set_hidden(tx: Tx, member_id: int, hidden: bool) -> None:
    await tx.lock(member_id)
    if hidden:
        await tx.run("INSERT INTO members (id) VALUES (?) ON CONFLICT DO NOTHING", member_id)
    await tx.run("UPDATE members SET hidden = ? WHERE id = ?", hidden, member_id)


async def removal_times(tx: Tx) -> dict[int, datetime | None]:
    """Every server that we hold data on. None means that we were in it when we last looked."""
    rows = await tx.all("SELECT id, removed_at FROM guilds")
    return {row[0]: moment_or_none(row[1]) for row in rows}


async def mark_removed(tx: Tx, guild_ids: Iterable[int], removed_at: datetime | None) -> None:
    await tx.run_many(
        "UPDATE guilds SET removed_at = ? WHERE id = ?", [(removed_at, guild) for guild in sorted(guild_ids)]
    )


async def erase_if_removed_by(tx: Tx, guild_id: int, cutoff: datetime) -> bool:
    await tx.lock(guild_id)
    return await tx.run("DELETE FROM guilds WHERE id = ? AND removed_at <= ?", guild_id, cutoff) > 0
