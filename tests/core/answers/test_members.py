import asyncio

from core.answers.store import listing, members
from core.db.connect import connected
from core.db.schema import migrate
from core.runtime.actor import Actor


async def test_a_crowd_and_a_board_lock_the_same_members_in_one_order(postgres_url):
    crowd, runs, holding = [Actor(n, "P", 7) for n in (2, 1)], [], asyncio.Event()

    async def show_board(tx):
        """As `want_checks` for both, with the crowd arriving between its two rows."""
        runs.append("board")
        await listing.want_checks(tx, 7, [1])
        holding.set()
        blocked = "SELECT COUNT(*) FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        while runs.count("board") == 1 and not await tx.value(blocked):
            pass
        await listing.want_checks(tx, 7, [2])

    async def answer(tx):
        runs.append("crowd")
        await holding.wait()
        await members.remember(tx, *crowd)

    async with connected(postgres_url) as db:
        await migrate(db)
        await db.write(members.remember, *crowd)
        await asyncio.gather(db.write(show_board), db.write(answer))
    assert sorted(runs) == ["board", "crowd"], "a deadlock made one of them run again"
