"""Dealing scenarios and drawing their pictures, in the workers."""

import logging
from collections.abc import Callable
from functools import partial

from core.drills.scenario import Level, Scenario
from core.drills.stocked import Sample, deal_with_stock
from core.drills.supply import PRACTICE, Supply
from core.drills.syllabus import TOPICS
from core.errors import UserError
from core.figures import Figure
from core.pictures.figures import draw
from core.pictures.picture import Picture
from core.runtime.ports import BOT_ITSELF, Ports, Workers
from core.runtime.stock import Stock

log = logging.getLogger(__name__)


class Spots:
    def __init__(self, ports: Ports) -> None:
        self._ports = ports

    async def deal(
        self, owner: int, topic: str, level: Level, concept: str | None = None, supply: Supply = PRACTICE
    ) -> Scenario:
        is_stocked = TOPICS[topic].solver == "postflop"
        sample = await Stock(self._ports).sample(topic, supply) if is_stocked else Sample()
        job = partial(deal_with_stock, topic, level, self._ports.new_id(), concept, supply, sample)
        return await self._ports.workers.quick(owner, job)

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
