"""Noticing a clock that leaps, before timed work closes seasons and sweeps away data on its word."""

import logging
import time
from collections.abc import Callable
from datetime import timedelta

from core.runtime.ports import Clock

log = logging.getLogger(__name__)

LEAP = timedelta(days=7)
DOUBT_SECONDS = 900
"""Time enough for a time server to put the clock right."""


class ClockWatch:
    def __init__(self, clock: Clock, stopwatch: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._stopwatch = stopwatch
        self._believed = clock()
        self._doubted_since: float | None = None

    def is_steady(self) -> bool:
        """False after a leap, until the clock comes back or has kept to it for a while. Ask often."""
        now = self._clock()
        if abs(now - self._believed) > LEAP:
            if self._doubted_since is None:
                self._doubted_since = self._stopwatch()
                log.error("The clock leapt from %s to %s. Timed work waits for it", self._believed, now)
            if self._stopwatch() - self._doubted_since < DOUBT_SECONDS:
                return False
        self._believed, self._doubted_since = now, None
        return True
