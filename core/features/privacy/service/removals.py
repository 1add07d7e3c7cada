"""A server's data goes some time after the bot is removed, unless it is added again first."""

import logging
from collections.abc import Callable

from core.features.privacy.rules import REMOVAL_GRACE
from core.features.privacy.store import removed_servers
from core.runtime.service import Service

log = logging.getLogger(__name__)


class Removals(Service):
    async def note(self, guild_id: int, *, removed: bool) -> None:
        await self._db.write(removed_servers.mark, [guild_id], self._clock() if removed else None)

    async def catch_up(self, is_in: Callable[[int], bool | None]) -> None:
        """Catches up with what happened while we were down, and erases the servers whose time is up.

        `is_in` gives None where this process cannot tell, and then nothing is done.
        """
        now = self._clock()
        times = await self._db.read(removed_servers.removal_times)
        if back := [guild for guild, removed_at in times.items() if removed_at and is_in(guild)]:
            await self._db.write(removed_servers.mark, back, None)
        if gone := [guild for guild, removed_at in times.items() if not removed_at and is_in(guild) is False]:
            await self._db.write(removed_servers.mark, gone, now)
        cutoff = now - REMOVAL_GRACE
        for guild, removed_at in times.items():
            is_due = removed_at is not None and removed_at <= cutoff and is_in(guild) is False
            if is_due and await self._db.write(removed_servers.erase_if_removed_by, guild, cutoff):
                log.info("Erased server %s, which removed the bot on %s", guild, removed_at)
