"""One worker process, replaced when it dies or overruns. Pebble would wait three seconds to kill it."""

import asyncio
import multiprocessing
import os
import pickle
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Any

from core.errors import UserError


def _start_up(niceness: int) -> None:
    # Ctrl-C and systemd signal the whole process group; the bot decides when its workers stop.
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_pickled(job: bytes) -> bytes:
    return pickle.dumps(pickle.loads(job)())


class WorkerProcess:
    """Runs one pickled job at a time. It starts on first use."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._executor: ProcessPoolExecutor | None = None
        self._closed = False
        self.clock_starts_after: asyncio.Future[None] | None = None
        """While this is pending, a job's time is not counted against its limit."""
        self.pid: int | None = None

    async def run(self, job: bytes, seconds: float) -> bytes:
        try:
            return await self._run_once(job, seconds)
        except BrokenProcessPool:
            # It may have died while idle, through no fault of this job.
            return await self._run_once(job, seconds)

    def close(self) -> None:
        """Stops the worker permanently, so that a job that was waiting cannot start a new process."""
        self._closed = True
        self.stop()

    def stop(self) -> None:
        if self.pid is not None:
            with suppress(OSError):
                os.kill(self.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        if self._executor is not None:
            self._executor.shutdown(wait=False, cancel_futures=True)
        self._executor = self.pid = None

    async def _run_once(self, job: bytes, seconds: float) -> bytes:
        if self._closed:
            raise asyncio.CancelledError
        loop = asyncio.get_running_loop()
        try:
            if self._executor is None:
                context = multiprocessing.get_context("spawn")
                self._executor = ProcessPoolExecutor(1, context, _start_up, (self._niceness,))
                self.pid = await loop.run_in_executor(self._executor, os.getpid)
            return await self._within(seconds, loop.run_in_executor(self._executor, _run_pickled, job))
        except TimeoutError:
            self.stop()
            raise UserError(
                f"That took over {seconds:g} seconds, so I stopped it. "
                "Try fewer players, narrower ranges or a smaller file."
            ) from None
        except BrokenProcessPool:
            # Its pid may already belong to another process.
            self.pid = None
            self.stop()
            raise
        except asyncio.CancelledError:
            self.stop()
            raise

    async def _within(self, seconds: float, result: asyncio.Future[bytes]) -> bytes:
        try:
            if (pending := self.clock_starts_after) and not pending.done():
                either: list[asyncio.Future[Any]] = [result, pending]
                await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            async with asyncio.timeout(seconds):
                return await result
        finally:
            result.cancel()
