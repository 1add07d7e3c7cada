"""A bot as a child process, and its log."""

import asyncio
import os
import sys
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

ROOT = Path(__file__).parents[2]
# Compiling the source afresh would double the time of every launch.
_NOT_INHERITED = ("RAILBIRD_", "DISCORD_", "PYTHONDONTWRITEBYTECODE")


class BotProcess:
    def __init__(self, child: asyncio.subprocess.Process) -> None:
        self._child = child
        self._lines: deque[str] = deque(maxlen=5000)
        self._reading = asyncio.create_task(self._read_log())

    @classmethod
    async def start(cls, module: str, *arguments: object, folder: Path, settings: dict[str, str]) -> Self:
        """It sees none of the caller's own settings, from the environment or a `.env`."""
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(_NOT_INHERITED)}
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", module, *map(str, arguments)),
            cwd=folder,
            env=inherited
            | {"RAILBIRD_STOCK": "0"}
            | settings
            | {"PYTHONPATH": str(ROOT), "XDG_DATA_HOME": str(folder)},
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            limit=2**20,
        )
        return cls(child)

    @property
    def log(self) -> str:
        return "".join(self._lines)

    @property
    def is_running(self) -> bool:
        return self._child.returncode is None

    @property
    def process(self) -> psutil.Process:
        return psutil.Process(self._child.pid)

    def terminate(self) -> None:
        self._child.terminate()

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self._child.kill()

    async def exit_code(self, seconds: float = 60) -> int:
        """Workers share the log's pipe, so this also waits until the last of them has gone."""
        async with asyncio.timeout(seconds):
            await asyncio.shield(self._reading)
            return await self._child.wait()

    async def _read_log(self) -> None:
        assert self._child.stdout is not None
        async for line in self._child.stdout:
            self._lines.append(line.decode(errors="replace"))
