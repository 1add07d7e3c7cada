"""Admins queue their own spots for coming dailies. Claiming a day takes one of them."""

import numpy as np

from core.answers.rules import fingerprint
from core.answers.store import members
from core.db.database import Tx
from core.drills.from_seed import new_id
from core.drills.scenario import Scenario
from core.drills.syllabus import TOPICS
from core.errors import UserError
from core.features.calculations.service import Calculators
from core.features.daily.messages import spot_queue as queue_reports
from core.features.daily.rules.queued_spots import (
    MAX_QUEUED,
    OWN_PREFIX,
    Draft,
    QueuedSpot,
    asks_the_same,
    own_question,
)
from core.features.daily.store import dailies, queued_spots, schedules
from core.messages.message import Message
from core.runtime.actor import Actor
from core.runtime.ports import Ports
from core.runtime.service import Service


class SpotQueue(Service):
    def __init__(self, ports: Ports) -> None:
        super().__init__(ports)
        self._calculators = Calculators(ports)

    async def check_room(self, actor: Actor) -> None:
        """Refuses before the admin has typed, or the engine has solved."""
        await self._db.read(_waiting_with_room, actor.managed_server())

    async def add_calculation(self, actor: Actor, calculation_id: int) -> Message:
        await self.check_room(actor)
        scenario = await self._calculators.question(actor, calculation_id)
        return await self._add(actor, scenario, TOPICS[scenario.topic].prefix)

    async def add_question(self, actor: Actor, draft: Draft) -> Message:
        actor.managed_server()
        return await self._add(actor, own_question(draft, self._generator()), OWN_PREFIX)

    async def overview(self, actor: Actor, note: str = "") -> Message:
        guild_id = actor.managed_server()
        schedule = await self._db.read(schedules.require, guild_id)
        return queue_reports.overview(schedule, await self._db.read(queued_spots.waiting, guild_id), note)

    async def preview(self, actor: Actor, spot_id: int) -> Message:
        guild_id = actor.managed_server()
        place, spot = await self._db.read(_find, guild_id, spot_id)
        return queue_reports.preview(
            await self._db.read(schedules.require, guild_id),
            spot,
            place,
            await self._spots.picture(spot.scenario.figure, actor.id),
            with_answer=await self._db.read(queued_spots.has_seen, spot_id, actor.id),
        )

    async def show_answer(self, actor: Actor, spot_id: int) -> Message:
        await self._db.write(_become_insider, actor, spot_id)
        return await self.preview(actor, spot_id)

    async def remove(self, actor: Actor, spot_id: int) -> Message:
        await self._db.write(_remove, actor.managed_server(), spot_id)
        return await self.overview(actor, "Removed.")

    async def _add(self, actor: Actor, scenario: Scenario, prefix: str) -> Message:
        scenario = scenario.model_copy(update={"id": new_id(prefix, self._generator())})
        spot_id = self._ports.new_id()
        await self._db.write(_add, actor, spot_id, scenario)
        return await self.preview(actor, spot_id)

    def _generator(self) -> np.random.Generator:
        return np.random.default_rng(self._ports.new_id())


async def _waiting_with_room(tx: Tx, guild_id: int) -> list[QueuedSpot]:
    await schedules.require(tx, guild_id)
    waiting = await queued_spots.waiting(tx, guild_id)
    if len(waiting) >= MAX_QUEUED:
        raise UserError(f"The queue is full, at {MAX_QUEUED} spots. Remove one with `/daily queue`.")
    return waiting


async def _add(tx: Tx, actor: Actor, spot_id: int, scenario: Scenario) -> None:
    guild_id = actor.managed_server()
    await tx.lock(guild_id)
    if any(asks_the_same(spot.scenario, scenario) for spot in await _waiting_with_room(tx, guild_id)):
        raise UserError("That spot is already queued. `/daily queue` shows it, and can remove it.")
    # An admin's own words may come again, with other answers or with a voided one put right.
    if scenario.topic in TOPICS and await dailies.has_asked(tx, guild_id, fingerprint(scenario)):
        raise UserError("That spot has already been a daily here. Change a card or an amount.")
    await members.remember(tx, actor)
    await queued_spots.add(tx, spot_id, guild_id, actor.id, scenario)


async def _find(tx: Tx, guild_id: int, spot_id: int) -> tuple[int, QueuedSpot]:
    for place, spot in enumerate(await queued_spots.waiting(tx, guild_id)):
        if spot.id == spot_id:
            return place, spot
    raise UserError("That spot is not in this server's queue: it was used or removed. See `/daily queue`.")


async def _become_insider(tx: Tx, actor: Actor, spot_id: int) -> None:
    guild_id = actor.managed_server()
    await tx.lock(guild_id)
    await _find(tx, guild_id, spot_id)
    await members.remember(tx, actor)
    await queued_spots.add_insider(tx, spot_id, actor.id)


async def _remove(tx: Tx, guild_id: int, spot_id: int) -> None:
    await tx.lock(guild_id)
    await _find(tx, guild_id, spot_id)
    await queued_spots.remove(tx, spot_id)
