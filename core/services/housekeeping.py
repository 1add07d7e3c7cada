"""Forgetting what was only needed for a while."""

from datetime import datetime, timedelta

from core.services.ports import Ports
from core.services.ticker import Chore
from core.store import calculations, deliveries
from core.store.database import Tx
from core.store.privacy import spent_turns

KEPT_FOR = timedelta(days=30)


class Housekeeping:
    def __init__(self, ports: Ports) -> None:
        self._ports = ports

    async def chores(self) -> list[Chore]:
        return [Chore("housekeeping", None, lambda: self._ports.db.write(_sweep, self._ports.clock()))]


async def _sweep(tx: Tx, now: datetime) -> None:
    await spent_turns.forget_closed(tx, now)
    cutoff = now - KEPT_FOR
    await calculations.forget_before(tx, cutoff)
    await deliveries.forget_before(tx, cutoff)
