"""The Details and Show the working buttons, under every kind of question and answer."""

from discord.ext import commands

from cogs.interactions.reply import Reply
from cogs.interactions.routes import route
from core.answers.explaining import Explaining


class ExplainingCog(commands.Cog):
    def __init__(self, explaining: Explaining) -> None:
        self._explaining = explaining

    @route("details")
    async def details(self, reply: Reply, scenario_id: str) -> None:
        for message in await self._explaining.details(reply.actor, scenario_id):
            await reply.private(message)

    @route("working")
    async def working(self, reply: Reply, scenario_id: str) -> None:
        await reply.private(await self._explaining.working(reply.actor, scenario_id))
