"""What is one press behind a question and behind its answer, whichever feature asked it."""

from datetime import datetime

from core.answers import messages
from core.answers.store import postings
from core.db.database import Tx
from core.drills.scenario import Scenario
from core.errors import UserError
from core.messages.message import Message
from core.runtime.actor import Actor
from core.runtime.service import Service


class Explaining(Service):
    async def details(self, actor: Actor, scenario_id: str) -> tuple[Message, ...]:
        scenario = await self._db.read(_shown, actor, scenario_id)
        grids = [await self._spots.picture(stated.figure, actor.id) for stated in scenario.ranges]
        return messages.details_messages(scenario, grids)

    async def working(self, actor: Actor, scenario_id: str) -> Message:
        return messages.working_message(await self._db.read(_unsealed, actor, scenario_id, self._clock()))


async def _shown(tx: Tx, actor: Actor, scenario_id: str) -> Scenario:
    scenario = await postings.scenario_shown_to(tx, scenario_id, actor)
    if scenario is None:
        raise UserError("That spot is no longer here. `/drill` deals you a new one.")
    return scenario


async def _unsealed(tx: Tx, actor: Actor, scenario_id: str, now: datetime) -> Scenario:
    scenario = await _shown(tx, actor, scenario_id)
    if await postings.is_secret_from(tx, scenario_id, actor.id, now):
        raise UserError("That spot is still being played. Its working opens once it has closed.")
    return scenario
