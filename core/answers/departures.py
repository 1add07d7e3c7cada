"""Finding out who has left a server. There is no member list, so we ask about those whom a board names."""

from collections.abc import Collection
from functools import partial

from core.answers.store import listing
from core.runtime.ports import UndeliverableError
from core.runtime.service import Service
from core.runtime.ticker import Chore

CHECKS_A_CHORE = 20


class Departures(Service):
    async def check_soon(self, guild_id: int, member_ids: Collection[int]) -> None:
        if member_ids:
            await self._db.write(listing.want_checks, guild_id, member_ids)

    async def chores(self) -> list[Chore]:
        due = await self._db.read(listing.guilds_with_checks)
        return [
            Chore(f"departures:{guild}", guild, partial(self._check_wanted, guild), can_wait=True)
            for guild in due
        ]

    async def has_left(self, guild_id: int, member_id: int) -> bool:
        """Asks Discord now, and remembers the answer."""
        try:
            present = await self._poster.is_member(guild_id, member_id)
        except UndeliverableError:
            # A refusal to say is no reason to take anyone off the boards.
            present = True
        await self._db.write(listing.note_check, guild_id, member_id, present, self._clock())
        return not present

    async def _check_wanted(self, guild_id: int) -> None:
        for member_id in await self._db.read(listing.wanted_checks, guild_id, CHECKS_A_CHORE):
            await self.has_left(guild_id, member_id)
