"""Timed work. The database says what is due, so a tick that is late, lost or repeated does no harm."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from core.db.database import Work
from core.errors import StoreUnavailableError
from core.runtime.ports import Ports, Poster

log = logging.getLogger(__name__)

SLOTS = 32
SLOT_SECONDS = 5
"""A chore that takes longer carries on without its slot, so that hanging servers cannot fill them all."""
CHORES_AT_ONCE = 256
CHORE_SECONDS = 300
SOURCE_SECONDS = 60


@dataclass(frozen=True)
class Chore:
    """One piece of timed work. It must be safe to run again, and in two processes at once."""

    name: str
    """No two chores of one name run at once in a process."""
    guild_id: int | None
    run: Callable[[], Awaitable[object]]
    can_wait: bool = False
    """If true, it starts only when no urgent chore is waiting."""


ChoreSource = Callable[[], Awaitable[Sequence[Chore]]]


def sweeping(ports: Ports, *sweeps: Work[[datetime], None]) -> ChoreSource:
    """A chore for each store's function that is given the time and deletes its own expired rows."""

    async def chores() -> list[Chore]:
        now = ports.clock()
        return [Chore(f"sweep:{s.__module__}", None, partial(ports.db.write, s, now)) for s in sweeps]

    return chores


class Ticker:
    """Runs each due chore as its own task, so that a failing or slow server holds up no other."""

    def __init__(self, poster: Poster, sources: Sequence[ChoreSource]) -> None:
        self._poster = poster
        self._sources = sources
        self._waiting: deque[Chore] = deque()
        self._waiting_behind: deque[Chore] = deque()
        self._unfinished: set[str] = set()
        self._in_slots: set[str] = set()
        self._running: dict[str, asyncio.Task[None]] = {}
        self._stopping = False
        self._last_whole_tick = time.monotonic()

    @property
    def seconds_since_whole_tick(self) -> float:
        """Since every source last said what is due."""
        return time.monotonic() - self._last_whole_tick

    async def tick(self) -> None:
        """Starts what is due, without waiting for it."""
        is_whole = True
        for source in self._sources:
            try:
                async with asyncio.timeout(SOURCE_SECONDS):
                    chores = await source()
            except StoreUnavailableError as error:
                # Each later source would wait as long again, to hear the same.
                log.error("Could not look for due work: the database is unavailable (%s)", error)
                return
            except Exception:
                log.exception("Could not look for due work")
                is_whole = False
                continue
            for chore in chores:
                if self._is_ours(chore) and chore.name not in self._unfinished:
                    self._unfinished.add(chore.name)
                    (self._waiting_behind if chore.can_wait else self._waiting).append(chore)
            self._fill_slots()
        if is_whole:
            self._last_whole_tick = time.monotonic()

    async def finish(self) -> None:
        """Waits for the chores that ticks have found."""
        while self._running:
            await asyncio.wait(list(self._running.values()))

    def stop(self) -> None:
        """Lets running chores end. Those still waiting for a slot are left for the next process."""
        self._stopping = True

    def abandon(self) -> None:
        for task in self._running.values():
            task.cancel()

    def _is_ours(self, chore: Chore) -> bool:
        return chore.guild_id is None or self._poster.serves(chore.guild_id)

    def _fill_slots(self) -> None:
        while len(self._in_slots) < SLOTS and len(self._running) < CHORES_AT_ONCE and not self._stopping:
            queue = self._waiting or self._waiting_behind
            if not queue:
                return
            chore = queue.popleft()
            self._in_slots.add(chore.name)
            self._running[chore.name] = asyncio.create_task(self._run(chore), name=chore.name)

    def _leave_slot(self, chore: Chore) -> None:
        self._in_slots.discard(chore.name)
        self._fill_slots()

    async def _run(self, chore: Chore) -> None:
        overstay = asyncio.get_running_loop().call_later(SLOT_SECONDS, self._leave_slot, chore)
        try:
            async with asyncio.timeout(CHORE_SECONDS):
                await chore.run()
        except Exception:
            log.exception("Chore %s failed; the next tick tries again", chore.name)
        finally:
            overstay.cancel()
            del self._running[chore.name]
            self._unfinished.remove(chore.name)
            self._leave_slot(chore)
