"""Opt-in reminders by DM.

One chore sends them all, one request at a time, so they hold one of the ticker's slots and a daily never
waits behind more than one. Each is noted before it is sent: a crash may lose one, but never doubles it.
One that has certainly not gone is tried again at the next tick.
"""

import logging

from core.answers.departures import Departures
from core.answers.store import members
from core.db.database import Tx
from core.errors import UserError
from core.features.daily.messages.challenge import NOT_SET_UP
from core.features.daily.store import schedules
from core.features.reminders import messages, store
from core.features.reminders.rules import MAX_HOURS, Recipient, ReminderState
from core.messages.message import Message
from core.runtime.actor import Actor
from core.runtime.courier import nonce_for
from core.runtime.ports import ChannelGoneError, Ports, TooFastError, UndeliverableError, UnreachableError
from core.runtime.service import Service
from core.runtime.ticker import Chore

log = logging.getLogger(__name__)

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
        """Once Discord asks us to slow down, members who have no DM channel yet wait for the next tick."""
        tried, may_open = 0, True
        for recipient in await self._db.read(store.due, self._clock()):
            if tried == REMINDERS_A_TICK:
                return
            if self._poster.serves(recipient.guild_id) and (may_open or recipient.dm_channel_id):
                tried += 1
                try:
                    await self._remind(recipient)
                except TooFastError:
                    if recipient.dm_channel_id:
                        return
                    may_open = False

    async def _remind(self, recipient: Recipient) -> None:
        guild_id, member_id = recipient.guild_id, recipient.member_id
        waiting = await self._db.write(store.claim, guild_id, member_id, self._clock())
        may_have_gone = False
        try:
            if waiting := [daily for daily in waiting if await self._is_still_in(daily.guild_id, member_id)]:
                channel_id = recipient.dm_channel_id or await self._open_dm(member_id)
                nonce = nonce_for(f"reminder:{member_id}:{waiting[0].posting.id}")
                may_have_gone = True
                await self._poster.send(channel_id, messages.reminder(waiting), nonce)
        except UnreachableError:
            await self._db.write(store.switch_off_everywhere, member_id, ReminderState.DMS_CLOSED)
        except UndeliverableError as refusal:
            log.warning("A reminder was refused, and the member's reminders stay on: %s", refusal)
            # A kept channel is no use to a bot that has been given another application's token.
            if isinstance(refusal, ChannelGoneError) and recipient.dm_channel_id:
                await self._db.write(store.forget_dm_channel, member_id)
                await self._db.write(store.release, guild_id, member_id)
        except Exception as failure:
            if isinstance(failure, TooFastError) or not may_have_gone:
                await self._db.write(store.release, guild_id, member_id)
            raise

    async def _is_still_in(self, guild_id: int, member_id: int) -> bool:
        if self._poster.serves(guild_id) and await self._departures.has_left(guild_id, member_id):
            await self._db.write(store.switch_off, guild_id, member_id, ReminderState.LEFT)
            return False
        return True

    async def _open_dm(self, member_id: int) -> int:
        channel_id = await self._poster.open_dm(member_id)
        await self._db.write(store.keep_dm_channel, member_id, channel_id)
        return channel_id


async def _switch_on(tx: Tx, actor: Actor, hours: int | None) -> int:
    guild_id = actor.server()
    if await schedules.get(tx, guild_id) is None:
        raise UserError(NOT_SET_UP)
    await members.remember(tx, actor)
    hours = hours or (await store.get(tx, guild_id, actor.id)).hours
    await store.switch_on(tx, guild_id, actor.id, hours)
    return hours
