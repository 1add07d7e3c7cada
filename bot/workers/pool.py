"""The services' `Workers`: one process for quick jobs, the rest for solves, and a cache before both."""

import asyncio
import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar, cast

from cachetools import LRUCache

from bot.workers import warm_up
from bot.workers.lane import Lane
from bot.workers.process import WorkerProcess
from core.calculators.registry import CALCULATORS
from core.drills.syllabus import TOPICS
from core.errors import UserError
from core.runtime.ports import BOT_ITSELF

T = TypeVar("T")

QUICK_SECONDS = 15
HEAVY_SECONDS = 30
COMPILE_SECONDS = 120
SPARE_SECONDS = 600
BACKLOG = 8
URGENT_BACKLOG = 4
"""For each solver. Past it, urgent jobs go to the quick worker."""
CACHE_BYTES = 16 * 2**20


def _key(job: bytes) -> bytes:
    return hashlib.sha256(job).digest()


class WorkerPool:
    def __init__(self, processes: int = 2, heavy_seconds: float = HEAVY_SECONDS) -> None:
        solvers = [WorkerProcess(niceness=4) for _ in range(processes - 1)]
        self.quick_lane = Lane([WorkerProcess(niceness=1)], QUICK_SECONDS, capacity=200, share=6)
        self.heavy_lane = Lane(solvers, heavy_seconds, capacity=8 * len(solvers), share=2)
        self._compiler = WorkerProcess(niceness=4)
        self._spare = WorkerProcess(niceness=19)
        self._solver_wanted = asyncio.Event()
        self._long_jobs = 0
        self._cache: LRUCache[bytes, bytes] = LRUCache(CACHE_BYTES, getsizeof=len)
        self._under_way: dict[bytes, asyncio.Task[bytes]] = {}

    async def quick(self, owner: int, job: Callable[[], T], *, cache: bool = False) -> T:
        return await self._run(self.quick_lane, owner, job, cache)

    async def heavy(self, owner: int, job: Callable[[], T], *, cache: bool = False) -> T:
        self._long_jobs += 1
        try:
            return await self._run(self.heavy_lane, owner, job, cache)
        finally:
            self._long_jobs -= 1

    async def urgent(self, owner: int, job: Callable[[], T]) -> T:
        """The quick worker is the last resort: it must load the solvers, and drills wait meanwhile."""
        lane = self.heavy_lane if self._has_solver_soon(URGENT_BACKLOG) else self.quick_lane
        return await self._run(lane, owner, job, cache=True)

    def prepare(self, owner: int, job: Callable[[], object]) -> None:
        pickled = pickle.dumps(job)
        if self._has_solver_soon(backlog=2) and _key(pickled) not in self._cache:
            with suppress(UserError):
                task = self._started(self.heavy_lane, owner, pickled)
                # If it fails, whoever asks for the job runs it again and meets the error.
                task.add_done_callback(lambda done: done.cancelled() or done.exception())

    async def spare(self, job: Callable[[], T]) -> T | None:
        """Runs a long job in a process of its own, and gives it up, with None, once a solver has work."""
        if self.heavy_lane.load:
            return None
        self._solver_wanted.clear()
        running = asyncio.create_task(self._spare.run(pickle.dumps(job), SPARE_SECONDS))
        wanted = asyncio.create_task(self._solver_wanted.wait())
        try:
            await asyncio.wait([running, wanted], return_when=asyncio.FIRST_COMPLETED)
            return cast(T, pickle.loads(running.result())) if running.done() else None
        finally:
            running.cancel()
            wanted.cancel()
            self._spare.stop()

    def _has_solver_soon(self, backlog: int) -> bool:
        solvers = len(self.heavy_lane.workers)
        return self._long_jobs < solvers and self.heavy_lane.load < backlog * solvers

    async def warm_up(self) -> None:
        """Until the solver is compiled, a solve may have to compile it too, so its time limit waits."""
        compiled: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        for worker in self.heavy_lane.workers:
            worker.clock_starts_after = compiled
        try:
            await self._load_topics()
            await asyncio.gather(self._compile(compiled), self._load_calculators())
            solvers = self.heavy_lane.workers
            await asyncio.gather(*(self.heavy(BOT_ITSELF, warm_up.load_solvers) for _ in solvers))
        finally:
            compiled.cancel()

    async def _compile(self, compiled: asyncio.Future[None]) -> None:
        """Fills numba's cache on disk from a process of its own, so that no lane waits for it."""
        try:
            await self._compiler.run(pickle.dumps(warm_up.compile_solver), COMPILE_SECONDS)
        finally:
            self._compiler.stop()
            compiled.cancel()

    async def _load_topics(self) -> None:
        """In small jobs, so that a member who comes meanwhile takes the next turn."""
        for topic in TOPICS:
            await self.quick_lane.run(BOT_ITSELF, pickle.dumps(partial(warm_up.deal_and_draw, topic)))

    async def _load_calculators(self) -> None:
        for calculator in (each for each in CALCULATORS.values() if each.heavy):
            job = partial(warm_up.load_calculator, calculator)
            await asyncio.gather(*(self.heavy(BOT_ITSELF, job) for _ in self.heavy_lane.workers))

    def stop(self) -> None:
        for task in self._under_way.values():
            task.cancel()
        for worker in (*self.quick_lane.workers, *self.heavy_lane.workers, self._compiler, self._spare):
            worker.close()

    async def _run(self, lane: Lane, owner: int, job: Callable[[], T], cache: bool) -> T:
        pickled = pickle.dumps(job)
        result = await (self._cached if cache else self._compute)(lane, owner, pickled)
        return cast(T, pickle.loads(result))

    async def _compute(self, lane: Lane, owner: int, job: bytes) -> bytes:
        """An idle solver helps with a backlog of dailies, whose dealing and drawing is the slowest part."""
        if owner == BOT_ITSELF and lane.load >= BACKLOG and self.heavy_lane.has_idle_worker:
            lane = self.heavy_lane
        if lane is self.heavy_lane:
            self._solver_wanted.set()
        return await lane.run(owner, job)

    async def _cached(self, lane: Lane, owner: int, job: bytes) -> bytes:
        """A thousand members asking for one picture share one job."""
        if (key := _key(job)) in self._cache:
            return self._cache[key]
        return await asyncio.shield(self._started(lane, owner, job))

    def _started(self, lane: Lane, owner: int, job: bytes) -> asyncio.Task[bytes]:
        key = _key(job)
        if key not in self._under_way:
            lane.admit(owner)
            self._under_way[key] = asyncio.create_task(self._fill(key, lane, owner, job))
        return self._under_way[key]

    async def _fill(self, key: bytes, lane: Lane, owner: int, job: bytes) -> bytes:
        try:
            result = await self._compute(lane, owner, job)
            if len(result) <= CACHE_BYTES // 8:
                self._cache[key] = result
            return result
        finally:
            del self._under_way[key]
