"""The bot's side of a duel: post the challenge, notice the end, and post the result."""

from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from core.answers.store import listing
from core.db.database import Tx
from core.features.contests.messages import Names
from core.features.duel import messages, store
from core.features.duel.rules import Duel, HeadToHead, Outcome, Scorecard
from core.runtime.ports import UndeliverableError
from core.runtime.service import Service
from core.runtime.ticker import Chore

RETRY_AFTER = timedelta(seconds=30)
RESULT_PATIENCE = timedelta(days=1)
"""How long a result waits for a channel that is closed to us."""


class DuelCycle(Service):
    async def chores(self) -> list[Chore]:
        return self._advancing(await self._db.read(store.due, self._clock()))

    async def chores_after_erasure(self) -> list[Chore]:
        """So that nobody waits two days for a rival who has gone."""
        return self._advancing(await self._db.read(store.short_of_a_player))

    def _advancing(self, found: list[tuple[int, int]]) -> list[Chore]:
        return [Chore(f"duel:{duel_id}", guild, partial(self.advance, duel_id)) for duel_id, guild in found]

    async def advance(self, duel_id: int) -> None:
        card = await self._db.write(settled, duel_id, self._clock())
        if card is None or card.duel.due_at is None:
            return
        try:
            if card.duel.outcome is not None:
                await self._report(card)
            elif card.duel.due_at <= self._clock():
                await self._post_challenge(card.duel)
        except Exception:
            await self._try_later(card.duel)
            raise

    async def _post_challenge(self, duel: Duel) -> None:
        message = messages.challenge_message(duel, *await self._db.read(_rivalry, duel))
        try:
            receipt = await self._courier.deliver(duel.guild_id, f"duel:{duel.id}", duel.channel_id, message)
        except UndeliverableError:
            await self._db.write(_call_off, duel.id, self._clock())
            return
        if receipt is not None:
            await self._db.write(store.mark_posted, duel.id, receipt.message_id)

    async def _report(self, card: Scorecard) -> None:
        duel = card.duel
        assert duel.outcome is not None
        assert duel.closed_at is not None
        if duel.outcome.counts:
            message = messages.result_message(card, *await self._db.read(_rivalry, duel))
            subject = f"duel-result:{duel.id}"
            try:
                if not await self._courier.deliver(duel.guild_id, subject, duel.channel_id, message):
                    return
            except UndeliverableError:
                if self._clock() < duel.closed_at + RESULT_PATIENCE:
                    await self._try_later(duel)
                    return
        if duel.message_id is not None:
            with suppress(UndeliverableError):
                closed = messages.closed_challenge(duel)
                await self._poster.edit(duel.channel_id, duel.message_id, closed)
        await self._db.write(store.set_due, duel.id, None)

    async def _try_later(self, duel: Duel) -> None:
        await self._db.write(store.set_due, duel.id, self._clock() + RETRY_AFTER)


async def settled(tx: Tx, duel_id: int, now: datetime) -> Scorecard | None:
    """The duel, locked, and closed first if both have finished or its time is up."""
    await tx.lock(duel_id)
    card = await store.scorecard(tx, duel_id)
    if card is None or card.duel.outcome is not None or (outcome := card.verdict(now)) is None:
        return card
    await store.close(tx, duel_id, outcome, now)
    return await store.scorecard(tx, duel_id)


async def _call_off(tx: Tx, duel_id: int, now: datetime) -> None:
    await tx.lock(duel_id)
    await store.close(tx, duel_id, Outcome.VOID, now)


async def _rivalry(tx: Tx, duel: Duel) -> tuple[Names, HeadToHead]:
    return await listing.names(tx, duel.guild_id, duel.players), await store.head_to_head(tx, duel)
