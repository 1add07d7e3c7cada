"""Opt-in reminders by DM.

One chore sends them all, one request at a time, so they hold one of the ticker's slots and a daily never
waits behind more than one. Each is noted before it is sent: a crash may lose one, but never doubles it.
"""

from core.answers.departures import Departures
from core.answers.store import members
from core.db.database import Tx
from core.errors import UserError
from core.features.daily.messages.challenge import NOT_SET_UP
from core.features.daily.store import schedules
from core.features.reminders import messages, store
from core.features.reminders.rules import MAX_HOURS, ReminderState
from core.messages.message import Message
from core.runtime.actor import Actor
from core.runtime.ports import Ports, UndeliverableError
from core.runtime.service import Service
from core.runtime.ticker import Chore

REMINDERS_A_TICK = 200


class Reminders(Service):
    def __init__(self, ports: Ports) -> None:
        super().__init__(ports)
        self._departures = Departures(ports)

    async def switch_on(self, actor: Actor, hours: int | None) -> Message:
        """Without `hours`, the member keeps their setting."""
        if hours is not None and not 1 <= hours <= MAX_HOURS:
            raise UserError(f"`hours` runs from 1 to {MAX_HOURS}, not {hours}. Try `/remind hours:3`.")
        return messages.switched_on(await self._db.write(_switch_on, actor, hours))

    async def switch_off(self, actor: Actor) -> Message:
        await self._db.write(store.switch_off, actor.server(), actor.id, ReminderState.OFF)
        return messages.SWITCHED_OFF

    async def stop_all(self, actor: Actor) -> Message:
        await self._db.write(store.switch_off_everywhere, actor.id, ReminderState.OFF)
        return messages.STOPPED

    async def status_line(self, actor: Actor) -> str:
        return messages.status_line(await self._db.read(store.get, actor.server(), actor.id))

    async def chores(self) -> list[Chore]:
        return [Chore("reminders", None, self._send_due, can_wait=True)]

    async def _send_due(self) -> None:
        due = await self._db.read(store.due, self._clock())
        ours = [(guild_id, member_id) for guild_id, member_id in due if self._poster.serves(guild_id)]
        for guild_id, member_id in ours[:REMINDERS_A_TICK]:
            await self._remind(guild_id, member_id)

    async def _remind(self, guild_id: int, member_id: int) -> None:
        waiting = await self._db.write(store.claim, guild_id, member_id, self._clock())
        if not waiting:
            return
        present = []
        for daily in waiting:
            if self._poster.serves(daily.guild_id) and await self._departures.has_left(
                daily.guild_id, member_id
            ):
                await self._db.write(store.switch_off, daily.guild_id, member_id, ReminderState.LEFT)
            else:
                present.append(daily)
        try:
            if present:
                await self._poster.send_dm(member_id, messages.reminder(present))
        except UndeliverableError:
            await self._db.write(store.switch_off_everywhere, member_id, ReminderState.DMS_CLOSED)


async def _switch_on(tx: Tx, actor: Actor, hours: int | None) -> int:
    guild_id = actor.server()
    if await schedules.get(tx, guild_id) is None:
        raise UserError(NOT_SET_UP)
    await members.remember(tx, actor)
    hours = hours or (await store.get(tx, guild_id, actor.id)).hours
    await store.switch_on(tx, guild_id, actor.id, hours)
    return hours
