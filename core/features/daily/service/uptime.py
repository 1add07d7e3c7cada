"""Noticing that the bot was away, so that nobody loses a streak to our downtime."""

from datetime import datetime, timedelta

from core.db.database import Tx
from core.features.daily.service import days
from core.features.daily.store import dailies
from core.runtime import process_state
from core.runtime.ports import Ports
from core.runtime.service import Service
from core.runtime.ticker import Chore

OUTAGE = timedelta(minutes=10)


class Uptime(Service):
    def __init__(self, ports: Ports, shards: str) -> None:
        """`shards` names the servers that this process serves. Each such set has its own heartbeat."""
        super().__init__(ports)
        self._name = f"heartbeat:{shards}"
        self._missed_a_beat = True

    async def chores(self) -> list[Chore]:
        """Beats at once, so that a day is excused before the tick that closes it.

        Being away includes running without the gateway, or with a database that takes no writes.
        """
        was_away, self._missed_a_beat = self._missed_a_beat, True
        if not self._poster.is_connected():
            return []
        now = self._clock()
        if was_away and (beat := await self._db.read(process_state.get, self._name)):
            last = datetime.fromisoformat(beat)
            if now - last > OUTAGE:
                waiting = await self._db.read(dailies.guilds_with_unrevealed)
                await self._db.write(_excuse, list(filter(self._poster.serves, waiting)), last, now)
        await self._db.write(process_state.put, self._name, now.isoformat())
        self._missed_a_beat = False
        return []


async def _excuse(tx: Tx, guild_ids: list[int], start: datetime, end: datetime) -> None:
    for guild_id in sorted(guild_ids):  # The order in which servers are locked.
        await days.excuse_outage(tx, guild_id, start, end)
