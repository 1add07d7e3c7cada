"""Withdrawing the dailies that a clock which ran ahead has posted, once it is right again.

A clock that runs behind also makes dailies look early, and those are real. So one that has answers is
withdrawn only if it plainly follows a leap, or an admin has voided it.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from functools import partial

from core.answers.store import attempts, postings
from core.db.database import Tx
from core.features.daily.rules.calendar import DAY
from core.features.daily.rules.challenge import Daily
from core.features.daily.service import days
from core.features.daily.service.events import REWOUND, VOIDED
from core.features.daily.store import dailies, mending, schedules, void_notices
from core.runtime.clock_watch import LEAP
from core.runtime.events import Events
from core.runtime.ports import UndeliverableError
from core.runtime.service import Service
from core.runtime.ticker import Chore

HEADROOM = 2 * DAY
"""A change of time zone can leave a real daily this far ahead of the server's day."""
WITHDRAWN = "This challenge is withdrawn: my clock was wrong when I posted it. It counts for nothing."


class Rewinding(Service):
    async def chores(self) -> list[Chore]:
        ahead = await self._db.read(mending.guilds_ahead, self._clock().date() + HEADROOM)
        return [Chore(f"rewind:{g}", g, partial(self._rewind, g)) for g in ahead]

    async def _rewind(self, guild_id: int) -> None:
        for daily in await self._db.write(_rewind, self._ports.events, guild_id, self._clock()):
            if daily.channel_id is not None and daily.message_id is not None:
                with suppress(UndeliverableError):
                    await self._poster.annotate(daily.channel_id, daily.message_id, WITHDRAWN)


async def _rewind(tx: Tx, events: Events, guild_id: int, now: datetime) -> list[Daily]:
    """Returns the dailies that it has removed."""
    await tx.lock(guild_id)
    schedule = await schedules.require(tx, guild_id)
    today = schedule.calendar.local_day(now)
    if schedule.next_day <= today + HEADROOM + DAY:
        return []
    ahead = await mending.dailies_after(tx, guild_id, today + HEADROOM)
    last_real = await mending.last_daily_by(tx, guild_id, today + HEADROOM)
    if not await _may_withdraw(tx, ahead, last_real, today):
        return []
    if not await _take_out_of_totals(tx, events, ahead, now):
        return []
    for daily in ahead:
        await postings.remove(tx, daily.posting.id)
    if last_real is not None:
        # The leap closed it early.
        await days.excuse(tx, last_real)
    await mending.replay_streaks(tx, guild_id, today + HEADROOM)
    await mending.forget_deliveries(tx, guild_id, now + HEADROOM)
    await schedules.put(tx, replace(schedule, next_day=last_real.day + DAY if last_real else today))
    await events.announce(tx, REWOUND, (guild_id, today))
    return ahead


async def _may_withdraw(tx: Tx, ahead: list[Daily], last_real: Daily | None, today: date) -> bool:
    if ahead and last_real is not None and ahead[0].day - today > LEAP and today - last_real.day <= LEAP:
        return True
    for daily in ahead:
        if not daily.voided and any(await attempts.votes(tx, daily.posting)):
            return False
    return True


async def _take_out_of_totals(tx: Tx, events: Events, ahead: list[Daily], now: datetime) -> bool:
    """False while a big server's ratings are still being worked out again, which later ticks finish."""
    for daily in ahead:
        if not daily.voided:
            await dailies.mark_voided(tx, daily)
            await events.announce(tx, VOIDED, replace(daily, voided=True))
            await void_notices.add(tx, daily.posting.id, now)
            await void_notices.mark_told(tx, daily.posting.id)
    still_rated = {posting_id for _, posting_id in await void_notices.still_rated(tx)}
    return still_rated.isdisjoint(daily.posting.id for daily in ahead)
