"""The buttons and menu under a calculator's reply."""

from cogs.calculations.base import CalculatorCog
from cogs.interactions.reply import Reply
from cogs.interactions.routes import route


class CalculatorControlsCog(CalculatorCog):
    @route("calc")
    async def follow_up(self, reply: Reply, calculation_id: int, index: int) -> None:
        await reply.defer(thinking=False)
        await reply.update(await self._calculators.follow_up(reply.actor, calculation_id, index))

    @route("calc-share")
    async def share(self, reply: Reply, calculation_id: int) -> None:
        reply.require_right_to_post()
        await reply.public(await self._calculators.shared(reply.actor, calculation_id))
