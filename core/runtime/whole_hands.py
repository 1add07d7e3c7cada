"""Dealing whole hands from the stock and playing them on, in the workers."""

from collections.abc import Callable
from functools import partial

from core.drills.stocked import WHOLE_HAND
from core.drills.supply import PRACTICE, Format, Supply
from core.drills.whole_hand import jobs
from core.drills.whole_hand.hand import WholeHand
from core.drills.whole_hand.jobs import PackedStep, QuizHand
from core.runtime.ports import BOT_ITSELF, Ports
from core.runtime.stock import Stock


class WholeHands:
    def __init__(self, ports: Ports) -> None:
        self._ports = ports
        self._stock = Stock(ports)

    async def deal(self, owner: int, format: Format | None) -> PackedStep:
        supply = Supply(format)
        sample = await self._stock.sample(WHOLE_HAND, supply)
        job = partial(jobs.first_step, self._ports.new_id(), supply, sample)
        return await self._ports.workers.urgent(owner, job)

    async def next_step(self, hand: WholeHand, streets: bytes | None) -> Callable[[], PackedStep]:
        """The job, for `Workers.prepare` or `Workers.urgent`."""
        flop = await self._stock.body_of(hand.flop_id)
        return partial(jobs.next_step, hand.model_dump_json(), flop, streets)

    async def for_quiz(self) -> QuizHand:
        sample = await self._stock.sample(WHOLE_HAND, PRACTICE)
        job = partial(jobs.hand_for_quiz, self._ports.new_id(), PRACTICE, sample)
        return await self._ports.workers.heavy(BOT_ITSELF, job)
