"""Members flag spots that look wrong, and their server's admins read the flags."""

import logging
from dataclasses import dataclass
from datetime import datetime

from core.answers.store import allowances, members, postings, scenarios
from core.db.database import Tx, moment
from core.errors import UserError
from core.features.flags import messages, store
from core.features.flags.rules import MAX_REASON
from core.messages.message import Message
from core.runtime.actor import Actor
from core.runtime.service import Service
from core.text import count, one_line

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Audience:
    guild_id: int | None
    """Whose admins see the flag. None for the bot's host."""
    personal: bool


class Flags(Service):
    async def destination(self, actor: Actor, scenario_id: str) -> str:
        """Who would see the member's flag. Refuses one that they may not raise."""
        audience = await self._db.read(_audience, actor, scenario_id)
        return messages.destination(audience.guild_id is not None)

    async def flag(self, actor: Actor, scenario_id: str, reason: str) -> Message:
        if len(reason) > MAX_REASON:
            raise UserError(f"A reason has {MAX_REASON} characters at most. Shorten it and flag again.")
        reason, now = one_line(reason, MAX_REASON), self._clock()
        audience = await self._db.write(_flag, actor, scenario_id, reason, self._ports.new_id(), now)
        in_server = audience.guild_id is not None
        if not in_server:
            # The reason stays in the database, where erasing the member reaches it.
            log.warning("Spot %s was flagged as looking wrong; any reason is in the flags table", scenario_id)
        return messages.thanks(scenario_id, in_server=in_server, personal=audience.personal)

    async def overview(self, actor: Actor) -> Message:
        return await self._db.read(_overview, actor.managed_server())

    async def page(self, actor: Actor, scenario_id: str, page: int) -> Message:
        guild_id = actor.managed_server()
        return await self._db.read(_page, guild_id, actor.id, scenario_id, page, self._clock())

    async def dismiss(self, actor: Actor, scenario_id: str, seen_until: int) -> Message:
        guild_id = actor.managed_server()
        dismissed = await self._db.write(store.dismiss, guild_id, scenario_id, moment(seen_until))
        return await self._db.read(_overview, guild_id, f"Dismissed {count(dismissed, 'flag')}.")


async def _audience(tx: Tx, actor: Actor, scenario_id: str) -> _Audience:
    if await scenarios.find(tx, scenario_id, actor) is None:
        raise UserError("That spot is no longer here, or is not one that you can see from here.")
    personal = await store.is_personal(tx, scenario_id)
    audience = _Audience(None if personal else actor.guild_id, personal)
    if await store.exists(tx, scenario_id, actor.id, audience.guild_id):
        raise UserError(messages.ALREADY_FLAGGED)
    return audience


async def _flag(
    tx: Tx, actor: Actor, scenario_id: str, reason: str, flag_id: int, now: datetime
) -> _Audience:
    await members.remember(tx, actor)
    audience = await _audience(tx, actor, scenario_id)
    await allowances.require_room_for_flag(tx, actor.id)
    await store.add(tx, flag_id, scenario_id, actor.id, audience.guild_id, reason, now)
    return audience


async def _overview(tx: Tx, guild_id: int, note: str = "") -> Message:
    spots = await store.open_spots(tx, guild_id, messages.SPOTS_LISTED)
    return messages.overview(spots, await store.count_open_spots(tx, guild_id), note)


async def _page(tx: Tx, guild_id: int, admin_id: int, scenario_id: str, page: int, now: datetime) -> Message:
    spot = await store.open_spot(tx, guild_id, scenario_id)
    raised = await store.on_spot(tx, guild_id, scenario_id)
    if spot is None or not raised:
        return await _overview(tx, guild_id, "That spot has no open flags here.")
    if await postings.is_secret_from(tx, scenario_id, admin_id, now):
        return messages.secret_spot(spot)
    return messages.flagged_spot(spot, raised, page)
