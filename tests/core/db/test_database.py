import asyncio
import sqlite3
import threading
import time
from contextlib import closing
from datetime import UTC, datetime

import pytest

from core.answers.store import scenarios
from core.db.connect import connected
from core.db.database import moment, stored
from core.db.schema import migrate, split_statements
from core.db.sqlite import LARGEST_GROUP, READERS, open_connection
from core.drills.from_seed import deal
from core.drills.scenario import Level
from core.errors import StoreUnavailableError
from core.runtime import process_state
from core.runtime.actor import Actor


async def put_then_fail(tx, name):
    await process_state.put(tx, name, "lost")
    raise KeyError(name)


async def test_a_failed_transaction_is_undone_and_its_neighbours_are_not(db):
    outcomes = await asyncio.gather(
        db.write(process_state.put, "before", "kept"),
        db.write(put_then_fail, "failed"),
        db.write(process_state.put, "after", "kept"),
        return_exceptions=True,
    )
    assert isinstance(outcomes[1], KeyError)
    assert [await db.read(process_state.get, n) for n in ("before", "failed", "after")] == [
        "kept",
        None,
        "kept",
    ]


async def test_writers_that_hold_a_lock_lose_no_update(db):
    async def increment(tx):
        await tx.lock(7)
        await process_state.put(tx, "n", str(int(await process_state.get(tx, "n") or 0) + 1))

    await asyncio.gather(*(db.write(increment) for _ in range(100)))
    assert await db.read(process_state.get, "n") == "100"


async def test_a_cancelled_caller_leaves_the_database_usable(db):
    cancelled = asyncio.create_task(db.write(process_state.put, "a", "1"))
    await asyncio.sleep(0)
    cancelled.cancel()
    await db.write(process_state.put, "b", "2")
    assert await db.read(process_state.get, "b") == "2"


async def test_a_read_cannot_write(db):
    with pytest.raises(Exception, match=r"read-?only"):
        await db.read(process_state.put, "a", "1")


async def test_text_stays_text(db):
    text = "'); DROP TABLE members; -- ? $1 🂡"
    await db.write(process_state.put, text, text)
    assert await db.read(process_state.get, text) == text


async def test_a_read_that_is_cancelled_at_any_step_gives_its_connection_back(db):
    for steps in range(4 * READERS):
        reading = asyncio.create_task(db.read(process_state.get, "a"))
        for _ in range(steps):
            await asyncio.sleep(0)
        reading.cancel()
        await asyncio.wait([reading])
        await db.write(process_state.put, "a", str(steps))
        assert await db.read(process_state.get, "a") == str(steps)


async def test_writes_that_wait_together_are_committed_together(tmp_path):
    async def put_and_count_committed(tx, name):
        await process_state.put(tx, name, "x")
        with closing(sqlite3.connect(file)) as outsider:
            return outsider.execute("SELECT COUNT(*) FROM process_state").fetchone()[0]

    file = tmp_path / "a.db"
    async with connected(str(file)) as db:
        await migrate(db)
        seen = await asyncio.gather(*(db.write(put_and_count_committed, n) for n in range(LARGEST_GROUP + 2)))
        assert await db.write(lambda tx: tx.value("PRAGMA synchronous")) == 2
    assert seen == [0] * LARGEST_GROUP + [LARGEST_GROUP] * 2


async def test_a_full_disk_fails_the_whole_group_and_the_next_one_commits(tmp_path):
    async with connected(str(tmp_path / "a.db")) as db:
        await migrate(db)
        await db.write(lambda tx: tx.value("PRAGMA max_page_count = 1"))
        outcomes = await asyncio.gather(
            db.write(process_state.put, "small", "x"),
            db.write(process_state.put, "large", "x" * 10**6),
            return_exceptions=True,
        )
        assert [type(outcome) for outcome in outcomes] == [StoreUnavailableError] * 2
        await db.write(process_state.put, "next", "x")
        assert [await db.read(process_state.get, name) for name in ("small", "next")] == [None, "x"]


async def test_closing_finishes_what_was_asked_for_and_refuses_more(tmp_path):
    async with connected(str(tmp_path / "a.db")) as db:
        await migrate(db)
        asked = asyncio.gather(db.write(process_state.put, "a", "1"), db.read(process_state.get, "b"))
        await asyncio.sleep(0)
    assert await asked == [None, None]
    assert [file.name for file in tmp_path.iterdir()] == ["a.db"]
    with pytest.raises(StoreUnavailableError, match="closed"):
        await db.read(process_state.get, "a")


@pytest.mark.parametrize("ending", ["", ";", ";\n", ";;\n-- That's all; really", " -- no semicolon"])
async def test_a_migration_is_split_only_where_a_statement_ends(db, ending):
    script = f"""-- Don't split; this is a comment.
        CREATE TABLE "odd;name" (note TEXT DEFAULT 'a;b'); /* nor; here */
        INSERT INTO "odd;name" VALUES ('x -- y'), ('it''s; fine');
        INSERT INTO "odd;name" DEFAULT VALUES{ending}"""
    statements = split_statements(script)
    assert len(statements) == 3
    for statement in statements:
        await db.write(lambda tx, sql: tx.run(sql), statement)
    rows = await db.read(lambda tx: tx.all('SELECT note FROM "odd;name"'))
    assert {row[0] for row in rows} == {"x -- y", "it's; fine", "a;b"}


def test_a_time_survives_to_the_millisecond():
    when = datetime(2031, 10, 26, 1, 30, 0, 123000, tzinfo=UTC)
    assert moment(*stored([when])) == when


async def test_a_scenario_whose_id_is_taken_gets_another_and_both_open_whole(db):
    first = deal("m-ratio", Level.BEGINNER, 1)
    clash = deal("m-ratio", Level.BEGINNER, 2).model_copy(update={"id": first.id})
    await db.write(scenarios.add, first)
    renamed = await db.write(scenarios.add, clash)

    assert renamed.id != first.id
    assert renamed.question == clash.question
    assert [await db.read(scenarios.find, s.id, Actor(1, "Ann")) for s in (first, renamed)] == [
        first,
        renamed,
    ]


async def test_a_stuck_sqlite_thread_holds_nobody_past_the_limit(tmp_path):
    disk = threading.Event()

    async def hang(tx):
        await tx._connection.create_function("hang", 0, disk.wait)
        await tx.value("SELECT hang()")

    async with connected(str(tmp_path / "a.db")) as db:
        await migrate(db)
    async with connected(str(tmp_path / "a.db"), seconds=0.25) as db:
        waiting = db.read(hang), db.write(hang), db.write(process_state.put, "a", "1")
        outcomes = await asyncio.gather(*waiting, return_exceptions=True)
        disk.set()
        assert [type(outcome) for outcome in outcomes] == [StoreUnavailableError] * 3
        await db.write(process_state.put, "b", "2")
        assert await db.read(process_state.get, "b") == "2"


@pytest.mark.parametrize("cancelled", [False, True])
async def test_an_open_that_fails_or_is_cancelled_leaves_no_thread_behind(tmp_path, cancelled):
    def slow_to_open(*arguments, **options):
        time.sleep(0.05)
        return sqlite3.Connection(*arguments, **options)

    before = set(threading.enumerate())
    opening = asyncio.create_task(open_connection(tmp_path / "gone" / "a.db", factory=slow_to_open))
    await asyncio.sleep(0)
    if cancelled:
        opening.cancel()
    with pytest.raises(asyncio.CancelledError if cancelled else sqlite3.OperationalError):
        await opening
    assert not [thread for thread in set(threading.enumerate()) - before if "worker_thread" in thread.name]


async def test_a_long_read_has_its_time_afresh_for_each_page(location):
    async def slowly(tx):
        seen = []
        async for page in tx.pages(1, "SELECT 1 UNION ALL SELECT 2 UNION ALL SELECT 3"):
            seen.append(page[0][0])
            await asyncio.sleep(0.4)
        return seen

    async with connected(location, seconds=0.5) as db:
        assert await db.read(slowly) == [1, 2, 3]
