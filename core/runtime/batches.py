"""Members' requests of one kind, served together when they arrive faster than they can be served."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from core.errors import StoreUnavailableError

LARGEST = 50
"""Small enough that one batch is written while the last one's replies go out."""

Request = TypeVar("Request")
Result = TypeVar("Result")


@dataclass(frozen=True)
class _Waiting(Generic[Request, Result]):
    member_id: int
    request: Request
    result: asyncio.Future[Result]


class Batches(Generic[Request, Result]):
    """One batch is served at a time, and a batch never has two requests by one member.

    `serve` returns a result for each request. If it raises, it must have had no effect.
    """

    def __init__(self, serve: Callable[[Sequence[Request]], Awaitable[Sequence[Result]]]) -> None:
        self._serve = serve
        self._queue: list[_Waiting[Request, Result]] = []
        self._draining: asyncio.Task[None] | None = None

    async def submit(self, member_id: int, request: Request) -> Result:
        result: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._queue.append(_Waiting(member_id, request, result))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await result

    async def _drain(self) -> None:
        while self._queue:
            await self._settle(self._take())

    def _take(self) -> list[_Waiting[Request, Result]]:
        batch: dict[int, _Waiting[Request, Result]] = {}
        later = []
        for waiting in self._queue:
            if len(batch) == LARGEST or waiting.member_id in batch:
                later.append(waiting)
            else:
                batch[waiting.member_id] = waiting
        self._queue = later
        return list(batch.values())

    async def _settle(self, batch: Sequence[_Waiting[Request, Result]]) -> None:
        try:
            results = await self._serve([waiting.request for waiting in batch])
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, StoreUnavailableError):
                # The fault may be one member's alone, so halve the batch until it is.
                half = len(batch) // 2
                await asyncio.gather(self._settle(batch[:half]), self._settle(batch[half:]))
                return
            if isinstance(error, StoreUnavailableError):
                # Each later batch would wait as long again, to hear the same.
                batch, self._queue = [*batch, *self._queue], []
            for waiting in batch:
                if not waiting.result.cancelled():
                    waiting.result.set_exception(error)
        else:
            for waiting, result in zip(batch, results, strict=True):
                if not waiting.result.cancelled():
                    waiting.result.set_result(result)
