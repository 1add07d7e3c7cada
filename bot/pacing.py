"""Keeping requests under Discord's global rate limit."""

import asyncio
import time

BURST = 4
"""How many turns a late event loop may make up at once."""


class Pacer:
    """No second holds more than `requests_a_second + BURST` turns, however the loop stalls."""

    def __init__(self, requests_a_second: float) -> None:
        self._interval = 1 / requests_a_second
        self._queue = asyncio.Lock()
        self._next_turn = 0.0

    async def turn(self) -> None:
        async with self._queue:
            if self._interval and (wait := self._next_turn - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            earliest = time.monotonic() - (BURST - 1) * self._interval
            self._next_turn = max(self._next_turn, earliest) + self._interval
