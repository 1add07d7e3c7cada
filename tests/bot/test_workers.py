"""Jobs are standard-library functions, which a worker can import."""

import asyncio
import os
import signal
import time
from concurrent.futures.process import BrokenProcessPool
from functools import partial

import psutil
import pytest

from bot.workers.pool import BACKLOG, WorkerPool
from core.errors import UserError
from core.parsing.ranges import parse_range
from core.runtime.ports import BOT_ITSELF

ANN, BOB, CY = 1, 2, 3
FOREVER = partial(time.sleep, 600)


@pytest.fixture
async def pool():
    workers = WorkerPool()
    yield workers
    workers.stop()


async def started(*jobs):
    tasks = [asyncio.create_task(job) for job in jobs]
    await asyncio.sleep(0)
    return tasks


async def gone(pid):
    for _ in range(200):
        if not psutil.pid_exists(pid):
            return True
        await asyncio.sleep(0.05)
    return False


async def test_a_cached_job_runs_once_however_many_ask(pool):
    job = partial(os.urandom, 16)
    together = await asyncio.gather(*(pool.quick(member, job, cache=True) for member in range(1, 1001)))
    assert set(together) == {await pool.quick(ANN, job, cache=True)}
    assert await pool.quick(ANN, job) != together[0]


async def test_a_jobs_error_reaches_the_caller_and_spares_the_worker(pool):
    pid = await pool.quick(ANN, os.getpid)
    with pytest.raises(UserError):
        await pool.quick(ANN, partial(parse_range, "no such range"), cache=True)
    assert await pool.quick(ANN, os.getpid) == pid


async def test_a_job_past_its_time_limit_is_stopped_and_the_next_one_runs():
    pool = WorkerPool(heavy_seconds=1)
    try:
        pid = await pool.heavy(ANN, os.getpid)
        with pytest.raises(UserError, match="over 1 second"):
            await pool.heavy(ANN, FOREVER)
        assert await gone(pid)
        assert await pool.heavy(ANN, os.getpid) != pid
    finally:
        pool.stop()


async def test_members_take_turns(pool):
    owners = [ANN] * 4 + [BOB, CY]
    times = await asyncio.gather(*(pool.quick(owner, time.monotonic_ns) for owner in owners))
    assert [owner for _, owner in sorted(zip(times, owners, strict=True))] == [ANN, BOB, CY, ANN, ANN, ANN]


async def test_a_member_past_their_share_and_a_full_pool_are_told_at_once(pool):
    solves = await started(pool.heavy(ANN, FOREVER), pool.heavy(ANN, FOREVER))
    with pytest.raises(UserError, match="your last requests"):
        await pool.heavy(ANN, os.getpid)
    solves += await started(*(pool.heavy(member, FOREVER) for member in range(10, 16)))
    with pytest.raises(UserError, match="busy"):
        await pool.heavy(BOB, os.getpid, cache=True)
    assert not any(solve.done() for solve in solves)

    for solve in solves:
        solve.cancel()
    await asyncio.wait(solves)
    assert await pool.heavy(BOB, os.getpid)


async def test_a_dead_worker_is_replaced(pool):
    pid = await pool.heavy(ANN, os.getpid)
    os.kill(pid, signal.SIGKILL)
    assert await pool.heavy(ANN, os.getpid) != pid
    with pytest.raises(BrokenProcessPool):
        await pool.heavy(ANN, partial(os._exit, 1))
    assert await pool.heavy(ANN, partial(abs, -7)) == 7


async def test_a_quick_job_never_waits_for_a_solve(pool):
    (solve,) = await started(pool.heavy(ANN, FOREVER))
    owners = [ANN, *[BOT_ITSELF] * 2 * BACKLOG]
    assert len(set(await asyncio.gather(*(pool.quick(owner, os.getpid) for owner in owners)))) == 1
    assert not solve.done()
    solve.cancel()


async def test_an_idle_solver_helps_with_the_bots_own_backlog(pool):
    assert (
        len(set(await asyncio.gather(*(pool.quick(BOT_ITSELF, os.getpid) for _ in range(2 * BACKLOG))))) == 2
    )


async def test_warming_up_loads_the_topics_and_the_solver(pool):
    await pool.warm_up()
    modules = partial(eval, "list(__import__('sys').modules)", {})
    assert "core.drills.topics.bubble" in await pool.quick(ANN, modules)
    assert "core.poker.pushfold.solver" in await pool.heavy(ANN, modules)
    assert "numba" not in await pool.quick(ANN, modules)


async def test_a_solves_time_limit_waits_for_the_compiler():
    pool = WorkerPool(heavy_seconds=0.2)
    compiled = pool.heavy_lane.workers[0].clock_starts_after = asyncio.get_running_loop().create_future()
    try:
        assert await pool.heavy(ANN, partial(time.sleep, 0.5)) is None
        (solve,) = await started(pool.heavy(ANN, FOREVER))
        compiled.set_result(None)
        with pytest.raises(UserError, match="took over"):
            await solve
    finally:
        pool.stop()


async def test_stopping_ends_the_workers_and_waiting_jobs_start_no_new_one(pool):
    pid = await pool.heavy(ANN, os.getpid)
    solves = await started(pool.heavy(ANN, FOREVER), pool.heavy(BOB, FOREVER))
    pool.stop()
    _, unfinished = await asyncio.wait(solves, timeout=20)
    assert not unfinished
    assert await gone(pid)


async def test_an_urgent_job_runs_on_a_solver_but_never_waits_behind_a_long_solve(pool):
    assert await pool.urgent(ANN, os.getpid) == await pool.heavy(ANN, os.getpid)
    (long_solve,) = await started(pool.heavy(BOB, FOREVER))
    assert await pool.urgent(ANN, partial(os.getpid)) == await pool.quick(ANN, os.getpid)
    long_solve.cancel()


async def test_a_prepared_job_has_run_by_the_time_it_is_asked_for(pool):
    pool.prepare(ANN, time.time)
    await asyncio.sleep(0)
    after_it = await pool.heavy(BOB, partial(time.time))
    assert await pool.urgent(ANN, time.time) < after_it


async def test_spare_work_gives_way_to_a_members_solve(pool):
    assert await gone(await pool.spare(os.getpid))
    (refill,) = await started(pool.spare(FOREVER))
    (solve,) = await started(pool.heavy(ANN, FOREVER))
    assert await refill is None
    assert await pool.spare(os.getpid) is None
    solve.cancel()
