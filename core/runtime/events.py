"""How a package tells the features above it that something has happened, without importing them."""

from collections import defaultdict
from typing import Any, Generic, ParamSpec

from core.db.database import Tx, Work

P = ParamSpec("P")


class Event(Generic[P]):
    """Something that can happen. `P` is what its listeners are given, after the transaction."""


class Events:
    """Listeners run in the order they were added, in the announcer's transaction: all commit or none does."""

    def __init__(self) -> None:
        self._listeners: dict[Event[Any], list[Work[..., object]]] = defaultdict(list)

    def listen(self, event: Event[P], listener: Work[P, object]) -> None:
        self._listeners[event].append(listener)

    async def announce(self, tx: Tx, event: Event[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
        for listener in self._listeners[event]:
            await listener(tx, *args, **kwargs)
