"""A running clock that a trial can move, shared between processes through a file."""

import mmap
import struct
from datetime import UTC, datetime, timedelta
from pathlib import Path

_OFFSET = struct.Struct("d")


class TrialClock:
    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.exists():
            path.write_bytes(_OFFSET.pack(0))
        with path.open("r+b") as file:
            self._shared = mmap.mmap(file.fileno(), _OFFSET.size)

    def __call__(self) -> datetime:
        return datetime.now(UTC) + timedelta(seconds=_OFFSET.unpack_from(self._shared)[0])

    def move_to(self, moment: datetime) -> None:
        # Not pack_into, which zeroes the bytes first: a reader could see the real date.
        self._shared[:] = _OFFSET.pack((moment - datetime.now(UTC)).total_seconds())

    def advance(self, duration: timedelta) -> None:
        self.move_to(self() + duration)
