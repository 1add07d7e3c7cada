"""Forgetting what was only needed for a while."""

from datetime import datetime, timedelta

from core.services.ports import Ports
from core.services.ticker import Chore
from core.store import calculations, deliveries
from core.store.database import Tx

KEPT_FOR = timedelta(days=30)


class Housekeeping:
    def __init__(self, ports: Ports) -> None:
        self._ports = ports

    async def chores(self) -> list[Chore]:
        return [
            Chore("housekeeping", None, lambda: self._ports.db.write(_sweep, self._ports.clock() - KEPT_FOR))
        ]


async def _sweep(tx: Tx, cutoff: datetime) -> None:
    await calculations.forget_before(tx, cutoff)
    await deliveries.forget_before(tx, cutoff)
