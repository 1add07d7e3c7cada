"""Timed work. The database says what is due, so a tick that is late, lost or repeated does no harm."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from core.services.ports import Poster

log = logging.getLogger(__name__)

CHORES_AT_ONCE = 64
CHORE_SECONDS = 300


@dataclass(frozen=True)
class Chore:
    """It must be safe to run again, and in two processes at once."""

    name: str
    """No two chores of one name run at once in a process."""
    guild_id: int | None
    run: Callable[[], Awaitable[object]]


ChoreSource = Callable[[], Awaitable[Sequence[Chore]]]


class Ticker:
    """Runs each due chore as its own task, so that a failing or slow server holds up no other."""

    def __init__(self, poster: Poster, sources: Sequence[ChoreSource]) -> None:
        self._poster = poster
        self._sources = sources
        self._slots = asyncio.Semaphore(CHORES_AT_ONCE)
        self._running: dict[str, asyncio.Task[None]] = {}
        self._stopping = False

    async def tick(self) -> None:
        """Starts what is due, without waiting for it."""
        for source in self._sources:
            try:
                chores = await source()
            except Exception:
                log.exception("Could not look for due work")
                continue
            for chore in chores:
                ours = chore.guild_id is None or self._poster.serves(chore.guild_id)
                if ours and chore.name not in self._running and not self._stopping:
                    self._running[chore.name] = asyncio.create_task(self._run(chore), name=chore.name)

    async def finish(self) -> None:
        """Waits for the chores that have been started."""
        if self._running:
            await asyncio.wait(list(self._running.values()))

    def stop(self) -> None:
        """Lets running chores end. Those still waiting for a slot are left for the next process."""
        self._stopping = True

    async def _run(self, chore: Chore) -> None:
        try:
            async with self._slots, asyncio.timeout(CHORE_SECONDS):
                if not self._stopping:
                    await chore.run()
        except Exception:
            log.exception("Chore %s failed; the next tick tries again", chore.name)
        finally:
            del self._running[chore.name]
