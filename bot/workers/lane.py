"""A bounded queue for some workers. Each job's owner is a member or the bot, and owners take turns."""

import asyncio
from collections import Counter, deque
from collections.abc import Sequence

from bot.workers.process import WorkerProcess
from core.errors import UserError
from core.runtime.ports import BOT_ITSELF


class Lane:
    def __init__(self, workers: Sequence[WorkerProcess], seconds: float, capacity: int, share: int) -> None:
        """At most `capacity` members' jobs may run or wait at once, and at most `share` for one member."""
        self.workers = workers
        self._seconds = seconds
        self._capacity = capacity
        self._share = share
        self._idle = list(workers)
        self._jobs_by_owner: Counter[int] = Counter()
        self._waiting: dict[int, deque[asyncio.Future[WorkerProcess]]] = {}

    @property
    def load(self) -> int:
        return self._jobs_by_owner.total()

    @property
    def has_idle_worker(self) -> bool:
        return bool(self._idle)

    def admit(self, owner: int) -> None:
        """Raises if there is no room. The bot's own jobs are bounded by its chores, and always fit."""
        if owner == BOT_ITSELF:
            return
        if self._jobs_by_owner[owner] >= self._share:
            raise UserError("I'm still working on your last requests. Try again when they have finished.")
        if self.load - self._jobs_by_owner[BOT_ITSELF] >= self._capacity:
            raise UserError("All my calculators are busy just now. Try again in half a minute.")

    async def run(self, owner: int, job: bytes) -> bytes:
        self.admit(owner)
        self._jobs_by_owner[owner] += 1
        try:
            worker = await self._next_free(owner)
            try:
                return await worker.run(job, self._seconds)
            finally:
                self._release(worker, owner)
        finally:
            self._jobs_by_owner -= Counter([owner])

    async def _next_free(self, owner: int) -> WorkerProcess:
        if self._idle:
            return self._idle.pop()
        turn: asyncio.Future[WorkerProcess] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(owner, deque()).append(turn)
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._release(turn.result(), owner)
            raise

    def _release(self, worker: WorkerProcess, last_owner: int) -> None:
        if last_owner in self._waiting:
            self._waiting[last_owner] = self._waiting.pop(last_owner)
        while self._waiting:
            owner = next(iter(self._waiting))
            turns = self._waiting.pop(owner)
            turn = turns.popleft()
            if turns:
                self._waiting[owner] = turns
            if not turn.cancelled():
                turn.set_result(worker)
                return
        self._idle.append(worker)
