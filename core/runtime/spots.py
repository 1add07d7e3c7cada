"""Dealing scenarios and drawing their pictures, in the workers."""

import logging
from collections.abc import Callable
from functools import partial

from core.drills.from_seed import deal
from core.drills.scenario import Level, Scenario
from core.drills.supply import PRACTICE, Supply
from core.errors import UserError
from core.figures import Figure
from core.pictures.figures import draw
from core.pictures.picture import Picture
from core.runtime.ports import BOT_ITSELF, Ports, Workers

log = logging.getLogger(__name__)


class Spots:
    def __init__(self, ports: Ports) -> None:
        self._ports = ports

    async def deal(
        self, owner: int, topic: str, level: Level, concept: str | None = None, supply: Supply = PRACTICE
    ) -> Scenario:
        return await self._ports.workers.quick(
            owner, partial(deal, topic, level, self._ports.new_id(), concept, supply=supply)
        )

    async def picture(self, figure: Figure | None, owner: int = BOT_ITSELF) -> Picture | None:
        if figure is None:
            return None
        return await drawn(self._ports.workers, owner, partial(draw, figure), cache=True)


async def drawn(
    workers: Workers, owner: int, job: Callable[[], Picture], *, cache: bool = False
) -> Picture | None:
    """None if the workers cannot draw it now: the text holds every fact, and must not be lost for it."""
    try:
        return await workers.quick(owner, job, cache=cache)
    except UserError as refusal:
        log.warning("Sending a message without its picture: %s", refusal)
    except Exception:
        log.exception("Could not draw a picture; sending the message without it")
    return None
