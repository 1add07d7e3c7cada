"""Handing out reward roles and taking them back. It is timed work, so no answer waits for it."""

from datetime import timedelta
from functools import partial

from core.answers.departures import Departures
from core.features.standings.rules.rewards import Reward
from core.features.standings.store import rewards
from core.runtime.ports import Ports, UndeliverableError
from core.runtime.service import Service
from core.runtime.ticker import Chore

CHANGES_A_CHORE = 25
REST = timedelta(minutes=10)
"""How long a role waits once it is up to date, or has been refused."""


class RewardRoles(Service):
    def __init__(self, ports: Ports) -> None:
        super().__init__(ports)
        self._departures = Departures(ports)

    async def chores(self) -> list[Chore]:
        return [
            Chore(f"role:{reward.role_id}", guild_id, partial(self._update, guild_id, reward), can_wait=True)
            for guild_id, reward in await self._db.read(rewards.due, self._clock())
        ]

    async def _update(self, guild_id: int, reward: Reward) -> None:
        problem = None
        # `/season-admin status` asks for the obstacle afresh, so it is not stored.
        if self._poster.role_obstacle(guild_id, reward.role_id) is None:
            changes = await self._db.read(rewards.changes, guild_id, reward, CHANGES_A_CHORE)
            try:
                for member_id, held in changes:
                    await self._change(guild_id, reward, member_id, held)
            except UndeliverableError as refusal:
                problem = str(refusal)
            if problem is None and len(changes) == CHANGES_A_CHORE:
                return
        await self._db.write(rewards.rest, guild_id, reward, problem, self._clock() + REST)

    async def _change(self, guild_id: int, reward: Reward, member_id: int, held: bool) -> None:
        try:
            await self._poster.set_role(guild_id, member_id, reward.role_id, held)
        except UndeliverableError:
            if not await self._departures.has_left(guild_id, member_id):
                raise
        else:
            await self._db.write(rewards.note_change, guild_id, reward, member_id, held)
