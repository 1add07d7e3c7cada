"""What every feature's service starts from."""

from core.runtime.courier import Courier
from core.runtime.ports import Ports
from core.runtime.spots import Spots


class Service:
    """A feature's use cases. Whatever must outlive a restart is in the database, not in here."""

    def __init__(self, ports: Ports) -> None:
        self._ports = ports
        self._db = ports.db
        self._clock = ports.clock
        self._poster = ports.poster
        self._spots = Spots(ports)
        self._courier = Courier(ports)
