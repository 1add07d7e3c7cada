"""Members' requests about one thing, served together when they arrive faster than they can be served."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from core.errors import StoreUnavailableError

LARGEST = 50
"""Small enough that one batch is written while the last one's replies go out."""

Subject = TypeVar("Subject", bound=Hashable)
Request = TypeVar("Request")
Result = TypeVar("Result")


@dataclass(frozen=True)
class _Waiting(Generic[Request, Result]):
    member_id: int
    request: Request
    result: asyncio.Future[Result]


class Batches(Generic[Subject, Request, Result]):
    """Each subject is served one batch at a time, and a batch never has two requests by one member.

    `serve` returns a result for each request. If it raises, it must have had no effect.
    """

    def __init__(self, serve: Callable[[Subject, Sequence[Request]], Awaitable[Sequence[Result]]]) -> None:
        self._serve = serve
        self._queues: dict[Subject, list[_Waiting[Request, Result]]] = {}
        self._draining: dict[Subject, asyncio.Task[None]] = {}

    async def submit(self, subject: Subject, member_id: int, request: Request) -> Result:
        result: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        if subject not in self._queues:
            self._queues[subject] = []
            self._draining[subject] = asyncio.create_task(self._drain(subject))
        self._queues[subject].append(_Waiting(member_id, request, result))
        return await result

    async def _drain(self, subject: Subject) -> None:
        try:
            while self._queues[subject]:
                await self._settle(subject, self._take(subject))
        finally:
            del self._queues[subject], self._draining[subject]

    def _take(self, subject: Subject) -> list[_Waiting[Request, Result]]:
        batch: dict[int, _Waiting[Request, Result]] = {}
        later = []
        for waiting in self._queues[subject]:
            if len(batch) == LARGEST or waiting.member_id in batch:
                later.append(waiting)
            else:
                batch[waiting.member_id] = waiting
        self._queues[subject] = later
        return list(batch.values())

    async def _settle(self, subject: Subject, batch: Sequence[_Waiting[Request, Result]]) -> None:
        try:
            results = await self._serve(subject, [waiting.request for waiting in batch])
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, StoreUnavailableError):
                # The fault may be one member's alone.
                await asyncio.gather(*(self._settle(subject, [waiting]) for waiting in batch))
                return
            for waiting in batch:
                if not waiting.result.cancelled():
                    waiting.result.set_exception(error)
        else:
            for waiting, result in zip(batch, results, strict=True):
                if not waiting.result.cancelled():
                    waiting.result.set_result(result)
