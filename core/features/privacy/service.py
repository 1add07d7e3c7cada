"""A member's say over their own data, and erasing a server's some time after it removes the bot."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import datetime

from core.answers.store import spent_turns
from core.db.database import Tx
from core.errors import UserError
from core.features.daily.store import queued_spots
from core.features.privacy import store
from core.features.privacy.messages import chat as reports
from core.features.privacy.messages.archive import Archive, content_of
from core.features.privacy.rules import REMOVAL_GRACE
from core.messages.message import Message, timestamp
from core.messages.report import Download
from core.runtime.actor import Actor
from core.runtime.ports import Ports
from core.runtime.service import Service

log = logging.getLogger(__name__)

EXPORTS_AT_ONCE = 2
"""Each holds a database connection, and then a file of up to 10 MiB."""


class Privacy(Service):
    """Export, erasure and hiding. `owner_id` is the member that a button was made for."""

    def __init__(self, ports: Ports) -> None:
        super().__init__(ports)
        self._exporting_for: set[int] = set()
        self._export_turns = asyncio.Semaphore(EXPORTS_AT_ONCE)

    async def export(self, actor: Actor, send: Callable[[Message], Awaitable[None]]) -> None:
        """Sends each file before it loads the next."""
        if actor.id in self._exporting_for:
            raise UserError("I'm still making your last export. It will appear in a moment.")
        self._exporting_for.add(actor.id)
        try:
            async with self._export_turns:
                with Archive() as archive:
                    await self._export(actor.id, archive, send)
        finally:
            self._exporting_for.remove(actor.id)

    async def _export(
        self, member_id: int, archive: Archive, send: Callable[[Message], Awaitable[None]]
    ) -> None:
        now = self._clock()
        await self._db.read(_gather, member_id, archive, now)
        if not archive.rows:
            await send(reports.NOTHING_HELD)
            return
        files = await asyncio.to_thread(archive.files, now)
        for part, (name, file) in enumerate(files.items(), 1):
            download = Download(name, await asyncio.to_thread(content_of, file))
            await send(reports.export_message(download, part, len(files), archive.rows))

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
        await self._db.write(store.set_hidden, actor.id, hidden)
        return reports.visibility_message(actor.id, hidden)


def _check_owner(actor: Actor, owner_id: int) -> None:
    if actor.id != owner_id:
        raise UserError("That button is someone else's. `/privacy` has the commands for your own data.")


async def _gather(tx: Tx, member_id: int, archive: Archive, now: datetime) -> None:
    # The result would show in the answer itself, and in every rating and total that it has moved.
    if until := await store.sealed_until(tx, member_id, now):
        raise UserError(
            "Your data would give away the result of a quiz or duel question that is still open. "
            f"Ask again when it closes, {timestamp(until)} at the latest."
        )
    async for table, rows in store.gather(tx, member_id):
        await asyncio.to_thread(archive.add, table, rows)


async def _erase(tx: Tx, member_id: int, salt: str, now: datetime) -> tuple[Message, list[tuple[int, int]]]:
    await store.lock_with_servers(tx, member_id)
    live_answers = await spent_turns.mark_live_answers(tx, member_id, salt, now)
    roles = await store.granted_roles(tx, member_id)
    await queued_spots.remove_waiting_by(tx, member_id)
    held = await store.erase(tx, member_id)
    return reports.erased_message(live_answers) if held else reports.NOTHING_HELD, roles


class Removals(Service):
    async def note(self, guild_id: int, *, removed: bool) -> None:
        await self._db.write(store.mark_removed, [guild_id], self._clock() if removed else None)

    async def catch_up(self, is_in: Callable[[int], bool | None]) -> None:
        """Catches up with what happened while we were down, and erases the servers whose time is up.

        `is_in` gives None where this process cannot tell, and then nothing is done.
        """
        now = self._clock()
        times = await self._db.read(store.removal_times)
        if back := [guild for guild, removed_at in times.items() if removed_at and is_in(guild)]:
            await self._db.write(store.mark_removed, back, None)
        if gone := [guild for guild, removed_at in times.items() if not removed_at and is_in(guild) is False]:
            await self._db.write(store.mark_removed, gone, now)
        cutoff = now - REMOVAL_GRACE
        for guild, removed_at in times.items():
            is_due = removed_at is not None and removed_at <= cutoff and is_in(guild) is False
            if is_due and await self._db.write(store.erase_if_removed_by, guild, cutoff):
                log.info("Erased server %s, which removed the bot on %s", guild, removed_at)
