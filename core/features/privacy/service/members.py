"""A member's say over their own data."""

import logging
from datetime import datetime
from functools import partial

from core.answers.store import spent_turns
from core.db.database import Tx
from core.errors import UserError
from core.features.daily.store import queued_spots
from core.features.privacy.messages import notices as reports
from core.features.privacy.messages.export import export_files
from core.features.privacy.rules import Records
from core.features.privacy.store import member_data
from core.messages.message import Message, timestamp
from core.runtime.actor import Actor
from core.runtime.service import Service

log = logging.getLogger(__name__)


class Privacy(Service):
    """Export, erasure and hiding. `owner_id` is the member that a button was made for."""

    async def export(self, actor: Actor) -> list[Message]:
        now = self._clock()
        records = await self._db.read(_gather, actor.id, now)
        if not records:
            return [reports.NOTHING_HELD]
        files = await self._ports.workers.heavy(actor.id, partial(export_files, records, now))
        return reports.export_messages(files, sum(map(len, records.values())))

    def ask_to_erase(self, actor: Actor) -> Message:
        return reports.erasure_question(actor.id)

    def keep(self, actor: Actor, owner_id: int) -> Message:
        _check_owner(actor, owner_id)
        return reports.KEPT

    async def erase(self, actor: Actor, owner_id: int) -> Message:
        _check_owner(actor, owner_id)
        salt = self._ports.entropy.randbytes(16).hex()
        message, roles = await self._db.write(_erase, actor.id, salt, self._clock())
        # With no record of them, nothing would ever take these back.
        for guild_id, role_id in roles:
            try:
                await self._poster.set_role(guild_id, actor.id, role_id, held=False)
            except Exception as error:
                log.warning("Could not take role %s from an erased member: %s", role_id, type(error).__name__)
        return message

    async def set_hidden(self, actor: Actor, owner_id: int, hidden: bool) -> Message:
        _check_owner(actor, owner_id)
        await self._db.write(member_data.set_hidden, actor.id, hidden)
        return reports.visibility_message(actor.id, hidden)


def _check_owner(actor: Actor, owner_id: int) -> None:
    if actor.id != owner_id:
        raise UserError("That button is someone else's. `/privacy` has the commands for your own data.")


async def _gather(tx: Tx, member_id: int, now: datetime) -> Records:
    # The result would show in the answer itself, and in every rating and total that it has moved.
    if until := await member_data.sealed_until(tx, member_id, now):
        raise UserError(
            "Your data would give away the result of a quiz or duel question that is still open. "
            f"Ask again when it closes, {timestamp(until)} at the latest."
        )
    return await member_data.gather(tx, member_id)


async def _erase(tx: Tx, member_id: int, salt: str, now: datetime) -> tuple[Message, list[tuple[int, int]]]:
    await member_data.lock_with_servers(tx, member_id)
    live_answers = await spent_turns.mark_live_answers(tx, member_id, salt, now)
    roles = await member_data.granted_roles(tx, member_id)
    await queued_spots.remove_waiting_by(tx, member_id)
    held = await member_data.erase(tx, member_id)
    return reports.erased_message(live_answers) if held else reports.NOTHING_HELD, roles
