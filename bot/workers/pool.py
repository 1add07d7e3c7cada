"""The services' `Workers`: one process for quick jobs, the rest for solves, and a cache before both."""

import asyncio
import hashlib
import pickle
from collections.abc import Callable
from functools import partial
from typing import TypeVar, cast

from cachetools import LRUCache

from bot.workers import warm_up
from bot.workers.lane import Lane
from bot.workers.process import WorkerProcess
from core.calculators.registry import CALCULATORS
from core.drills.syllabus import TOPICS
from core.runtime.ports import BOT_ITSELF

T = TypeVar("T")

QUICK_SECONDS = 15
HEAVY_SECONDS = 30
COMPILE_SECONDS = 120
BACKLOG = 8
CACHE_BYTES = 16 * 2**20


class WorkerPool:
    def __init__(self, processes: int = 2, heavy_seconds: float = HEAVY_SECONDS) -> None:
        solvers = [WorkerProcess(niceness=4) for _ in range(processes - 1)]
        self.quick_lane = Lane([WorkerProcess(niceness=1)], QUICK_SECONDS, capacity=200, share=6)
        self.heavy_lane = Lane(solvers, heavy_seconds, capacity=8 * len(solvers), share=2)
        self._compiler = WorkerProcess(niceness=4)
        self._cache: LRUCache[bytes, bytes] = LRUCache(CACHE_BYTES, getsizeof=len)
        self._under_way: dict[bytes, asyncio.Task[bytes]] = {}

    async def quick(self, owner: int, job: Callable[[], T], *, cache: bool = False) -> T:
        return await self._run(self.quick_lane, owner, job, cache)

    async def heavy(self, owner: int, job: Callable[[], T], *, cache: bool = False) -> T:
        return await self._run(self.heavy_lane, owner, job, cache)

    async def warm_up(self) -> None:
        """Until the solver is compiled, a solve may have to compile it too, so its time limit waits."""
        compiled: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        for worker in self.heavy_lane.workers:
            worker.clock_starts_after = compiled
        try:
            await self._load_topics()
            await asyncio.gather(self._compile(compiled), self._load_calculators())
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
        for worker in (*self.quick_lane.workers, *self.heavy_lane.workers, self._compiler):
            worker.close()

    async def _run(self, lane: Lane, owner: int, job: Callable[[], T], cache: bool) -> T:
        pickled = pickle.dumps(job)
        result = await (self._cached if cache else self._compute)(lane, owner, pickled)
        return cast(T, pickle.loads(result))

    async def _compute(self, lane: Lane, owner: int, job: bytes) -> bytes:
        """An idle solver helps with a backlog of dailies, whose dealing and drawing is the slowest part."""
        if owner == BOT_ITSELF and lane.load >= BACKLOG and self.heavy_lane.has_idle_worker:
            lane = self.heavy_lane
        return await lane.run(owner, job)

    async def _cached(self, lane: Lane, owner: int, job: bytes) -> bytes:
        """A thousand members asking for one picture share one job."""
        key = hashlib.sha256(job).digest()
        if key in self._cache:
            return self._cache[key]
        if key not in self._under_way:
            lane.admit(owner)
            self._under_way[key] = asyncio.create_task(self._fill(key, lane, owner, job))
        return await asyncio.shield(self._under_way[key])

    async def _fill(self, key: bytes, lane: Lane, owner: int, job: bytes) -> bytes:
        try:
            result = await self._compute(lane, owner, job)
            if len(result) <= CACHE_BYTES // 8:
                self._cache[key] = result
            return result
        finally:
            del self._under_way[key]
