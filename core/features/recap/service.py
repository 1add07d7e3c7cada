"""The weekly recap, posted once after the week's last reveal."""

from datetime import datetime
from functools import partial

from core.answers.store import listing
from core.db.database import Tx
from core.features.daily.rules.calendar import DAY, Span
from core.features.daily.rules.challenge import Daily
from core.features.daily.store import results, schedules
from core.features.recap import store
from core.features.recap.messages import recap_message
from core.features.recap.rules import TOPIC_WEEKS, WEEK, Recap, most_improved, weakest_topic
from core.runtime import restores
from core.runtime.ports import UndeliverableError
from core.runtime.service import Service
from core.runtime.ticker import Chore

PATIENCE = 3 * DAY
"""After this, the week is old news."""


async def plan_recap(tx: Tx, daily: Daily) -> None:
    week, calendar = Span.week_of(daily.day), await schedules.calendar_of(tx, daily.guild_id)
    await store.plan(tx, daily.guild_id, week, calendar.due(week.last + DAY))


class Recaps(Service):
    async def chores(self) -> list[Chore]:
        return [
            Chore(
                f"recap:{guild_id}:{week.first}",
                guild_id,
                partial(self._settle, guild_id, week),
                can_wait=True,
            )
            for guild_id, week in await self._db.read(store.due, self._clock())
        ]

    async def _settle(self, guild_id: int, week: Span) -> None:
        if await self._post(guild_id, week, self._clock()):
            await self._db.write(store.settle, guild_id, week)

    async def _post(self, guild_id: int, week: Span, now: datetime) -> bool:
        """False while it is worth trying again."""
        schedule = await self._db.read(schedules.get, guild_id)
        if schedule is None or schedule.paused:
            return True
        # The posting time may have moved since the week was planned.
        due_at = schedule.calendar.due(week.last + DAY)
        if now > due_at + PATIENCE:
            return True
        week_may_grow = now < due_at and schedule.next_day <= week.last
        if week_may_grow or self._poster.obstacle(guild_id, schedule.channel_id):
            return False
        recap = await self._db.read(_recap, guild_id, week, now)
        if not recap.spots:
            return True
        try:
            subject, message = f"recap:{week.first}", recap_message(recap)
            await restores.guard(self._db, guild_id, subject, schedule.channel_id, message, due_at - DAY)
            return await self._courier.deliver(guild_id, subject, schedule.channel_id, message) is not None
        except UndeliverableError:
            return False


async def _recap(tx: Tx, guild_id: int, week: Span, now: datetime) -> Recap:
    history = await store.by_spot(tx, guild_id, Span(week.first - (TOPIC_WEEKS - 1) * WEEK, week.last))
    before = await store.by_member(tx, guild_id, Span.week_of(week.first - WEEK))
    after = await store.by_member(tx, guild_id, week)
    return Recap(
        week=week,
        spots=[spot for spot in history if week.holds(spot.day)],
        players=len(after),
        improved=most_improved(before, after, await listing.all_names(tx, guild_id)),
        weakest=weakest_topic(history),
        server_streak=await results.server_streak(tx, guild_id, week.last, now),
    )
