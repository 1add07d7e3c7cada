import asyncio
from datetime import UTC, datetime

import pytest

from core.answers.store import scenarios
from core.db.database import moment, stored
from core.db.sqlite import SqliteDatabase
from core.drills.from_seed import deal
from core.drills.scenario import Level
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


async def test_a_transaction_may_await_only_the_database(tmp_path):
    async def dawdle(tx):
        await asyncio.sleep(0)

    database = SqliteDatabase(tmp_path / "a.db")
    with pytest.raises(RuntimeError, match="something other than the database"):
        await database.write(dawdle)
    await database.close()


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
