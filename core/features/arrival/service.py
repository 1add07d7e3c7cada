"""Saying hello once, and setting the daily up from its button."""

import logging
from functools import partial

from core.answers.store import members
from core.errors import UserError
from core.features.arrival import messages
from core.features.arrival.rules import HELLO_WITHIN, SetupForm
from core.features.daily.service.admin import DailyAdmin, Setup
from core.features.daily.store import schedules
from core.messages.message import Message
from core.runtime import deliveries
from core.runtime.actor import Actor
from core.runtime.ports import Ports, UndeliverableError
from core.runtime.service import Service
from core.runtime.ticker import Chore

log = logging.getLogger(__name__)

_HELLO = "hello"


class Arrival(Service):
    def __init__(self, ports: Ports, admin: DailyAdmin) -> None:
        super().__init__(ports)
        self._admin = admin

    async def chores(self) -> list[Chore]:
        """For a server that added the bot while it was down, or whose hello failed."""
        return [
            Chore(f"hello:{guild_id}", guild_id, partial(self.say_hello, guild_id), can_wait=True)
            for guild_id in self._poster.joined_since(self._clock() - HELLO_WITHIN)
        ]

    async def say_hello(self, guild_id: int) -> None:
        """Unless it has been said, or the server already has its daily."""
        earlier = await self._db.read(deliveries.get, guild_id, _HELLO)
        schedule = await self._db.read(schedules.get, guild_id)
        if schedule or (earlier and earlier.message_id):
            return
        if channel_id := self._poster.channel_for_hello(guild_id):
            await self._db.write(members.remember_guild, guild_id)
            try:
                await self._courier.deliver(guild_id, _HELLO, channel_id, messages.HELLO)
            except UndeliverableError as refusal:
                log.info("Could not say hello: %s", refusal, extra={"server": guild_id})

    async def form(self, actor: Actor) -> SetupForm:
        """The server's settings, so that a second visit to the form changes only what is edited."""
        schedule = await self._db.read(schedules.get, actor.managed_server())
        if schedule is None:
            assert actor.channel_id is not None
            return SetupForm(actor.channel_id, None, "09:00", "")
        calendar = schedule.calendar
        time = f"{calendar.post_time:%H:%M}"
        return SetupForm(schedule.channel_id, schedule.role_id, time, calendar.zone, schedule.track)

    async def set_up(self, actor: Actor, form: SetupForm) -> Message:
        # The @everyone role has its server's id.
        if form.role_id == actor.managed_server():
            raise UserError("I don't ping everyone. Choose a role that members opt in to.")
        setup = Setup(
            form.channel_id,
            form.time,
            form.zone,
            role_id=form.role_id,
            ping=bool(form.role_id),
            track=form.track,
        )
        return messages.set_up(await self._admin.setup(actor, setup))

    async def post_now(self, actor: Actor) -> Message:
        return await self._admin.post_now(actor)
