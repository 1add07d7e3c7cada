"""Noticing that the bot was away, so that nobody loses a streak to our downtime."""

from datetime import datetime, timedelta

from core.db.database import Tx
from core.features.daily.service import days
from core.features.daily.store import dailies
from core.runtime import process_state
from core.runtime.ports import Ports
from core.runtime.ticker import Chore

OUTAGE = timedelta(minutes=10)


class Uptime:
    def __init__(self, ports: Ports, shards: str) -> None:
        """`shards` names this process's share of the servers: each share has its own heartbeat."""
        self._ports = ports
        self._name = f"heartbeat:{shards}"
        self._missed_a_beat = True

    async def chores(self) -> list[Chore]:
        """Beats at once, so that a day is excused before the tick that closes it.

        Being away includes running without the gateway, or with a database that takes no writes.
        """
        was_away, self._missed_a_beat = self._missed_a_beat, True
        if not self._ports.poster.is_connected():
            return []
        db, now = self._ports.db, self._ports.clock()
        if was_away and (beat := await db.read(process_state.get, self._name)):
            last = datetime.fromisoformat(beat)
            if now - last > OUTAGE:
                waiting = await db.read(dailies.guilds_with_unrevealed)
                await db.write(_excuse, list(filter(self._ports.poster.serves, waiting)), last, now)
        await db.write(process_state.put, self._name, now.isoformat())
        self._missed_a_beat = False
        return []


async def _excuse(tx: Tx, guild_ids: list[int], start: datetime, end: datetime) -> None:
    for guild_id in guild_ids:
        await days.excuse_outage(tx, guild_id, start, end)
