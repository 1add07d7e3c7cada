"""Forgetting what was only needed for a while."""

from datetime import datetime, timedelta

from core.answers.store import spent_turns
from core.db.database import Tx
from core.features.calculations import store as calculations_store
from core.runtime import deliveries
from core.runtime.ports import Ports
from core.runtime.ticker import Chore

KEPT_FOR = timedelta(days=30)


class Housekeeping:
    def __init__(self, ports: Ports) -> None:
        self._ports = ports

    async def chores(self) -> list[Chore]:
        return [Chore("housekeeping", None, lambda: self._ports.db.write(_sweep, self._ports.clock()))]


async def _sweep(tx: Tx, now: datetime) -> None:
    await spent_turns.forget_closed(tx, now)
    cutoff = now - KEPT_FOR
    await calculations_store.forget_before(tx, cutoff)
    await deliveries.forget_before(tx, cutoff)
