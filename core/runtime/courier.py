"""Posting a message exactly once, through crashes, failed requests and a second process.

The attempt is recorded before the request. A later attempt first looks in the channel for the message that
the earlier one may have sent. A lease keeps two processes apart, and Discord's nonce covers a request that
is still in flight when the lease ends.
"""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta

from core.db.database import Tx
from core.messages.message import Message
from core.runtime import deliveries
from core.runtime.deliveries import Delivery
from core.runtime.ports import Ports, UndeliverableError

LEASE = timedelta(seconds=45)
CLOCK_SKEW = timedelta(minutes=5)


@dataclass(frozen=True)
class Receipt:
    channel_id: int
    message_id: int


def nonce_for(name: str) -> str:
    """Discord drops a message whose nonce we have used in the last few minutes, in any channel."""
    return hashlib.sha256(name.encode()).hexdigest()[:25]


class Courier:
    def __init__(self, ports: Ports) -> None:
        self._ports = ports

    async def deliver(
        self, guild_id: int, subject: str, channel_id: int, message: Message, lease: timedelta = LEASE
    ) -> Receipt | None:
        """None while another attempt is under way. Raises `UndeliverableError` if the channel refuses.

        `subject` names the message within the server. The report's title must differ from that of any other
        message that we post in the channel within a few minutes of it.
        """
        assert message.report is not None
        db, poster, now = self._ports.db, self._ports.poster, self._ports.clock()
        attempt = Delivery(guild_id, subject, channel_id, message.report.title, now, now + lease)
        leased, earlier = await db.write(_take_lease, attempt)
        if not leased:
            return _receipt(earlier)
        try:
            if earlier is not None and (found := await self._look_before_sending(earlier, channel_id)):
                attempt = replace(earlier, message_id=found.message_id)
                return found
            if obstacle := await poster.checked_obstacle(guild_id, channel_id):
                raise UndeliverableError(obstacle)
            if earlier is not None:
                await db.write(deliveries.put, attempt)
            nonce = nonce_for(f"{guild_id}:{subject}")
            attempt = replace(attempt, message_id=await poster.send(channel_id, message, nonce))
            return _receipt(attempt)
        finally:
            await db.write(_end_lease, attempt)

    async def trace(self, guild_id: int, subject: str) -> Receipt | None:
        """Where the message went, if an attempt got through. Nothing is sent."""
        delivery = await self._ports.db.read(deliveries.get, guild_id, subject)
        if delivery is None or delivery.message_id is not None:
            return _receipt(delivery)
        with suppress(UndeliverableError):
            return await self._look_for(delivery)
        return None

    async def _look_before_sending(self, earlier: Delivery, channel_id: int) -> Receipt | None:
        """We never send blind into the same channel. One that the server has moved on from may stay shut."""
        try:
            return await self._look_for(earlier)
        except UndeliverableError:
            if earlier.channel_id == channel_id:
                raise
            return None

    async def _look_for(self, delivery: Delivery) -> Receipt | None:
        poster, since = self._ports.poster, delivery.first_tried_at - CLOCK_SKEW
        # Without Read Message History, Discord answers with an empty list and no error.
        if obstacle := await poster.checked_obstacle(delivery.guild_id, delivery.channel_id):
            raise UndeliverableError(obstacle)
        message_id = await poster.find(delivery.channel_id, delivery.title, since)
        return _receipt(replace(delivery, message_id=message_id))


def _receipt(delivery: Delivery | None) -> Receipt | None:
    if delivery is None or delivery.message_id is None:
        return None
    return Receipt(delivery.channel_id, delivery.message_id)


async def _take_lease(tx: Tx, attempt: Delivery) -> tuple[bool, Delivery | None]:
    """Whether the lease is ours, and the earlier attempt, whose channel stays on record for now."""
    await tx.lock(attempt.guild_id)
    earlier = await deliveries.get(tx, attempt.guild_id, attempt.subject)
    if earlier is not None and (earlier.message_id or earlier.leased_until > attempt.first_tried_at):
        return False, earlier
    await deliveries.put(tx, replace(earlier or attempt, leased_until=attempt.leased_until))
    return True, earlier


async def _end_lease(tx: Tx, attempt: Delivery) -> None:
    if attempt.message_id is None:
        await deliveries.release(tx, attempt)
    else:
        await deliveries.put(tx, attempt)
