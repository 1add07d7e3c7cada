"""Taking a voided daily out of its players' ratings, a few players at a time."""

from functools import partial

from core.db.database import Tx
from core.features.coach.service.coaching import rerate_some
from core.features.daily.rules.challenge import Daily
from core.features.daily.store import void_notices
from core.runtime.service import Service
from core.runtime.ticker import Chore


async def begin(tx: Tx, daily: Daily) -> None:
    """The first step, which is enough for a small server. The chore takes the rest."""
    await rerate_some(tx, daily.posting.id)


class Rerating(Service):
    async def chores(self) -> list[Chore]:
        return [
            Chore(f"rerate:{posting_id}", guild_id, partial(self._finish, posting_id), can_wait=True)
            for guild_id, posting_id in await self._db.read(void_notices.still_rated)
        ]

    async def _finish(self, posting_id: int) -> None:
        """In short transactions, so that other members' clicks are written between them."""
        while await self._db.write(rerate_some, posting_id):
            pass
