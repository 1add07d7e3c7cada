"""The bot's side of the daily challenge: claim the day, post it, and reveal it when the next is due."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import date, timedelta
from functools import partial

from core.reports import daily as daily_reports
from core.services import daily_days
from core.services.courier import Courier
from core.services.daily_content import DailyContent
from core.services.ports import Ports, UndeliverableError
from core.services.ticker import Chore
from core.store import dailies, schedules
from core.study.daily import Daily, DailyState, Schedule

REVEAL_PATIENCE = timedelta(days=2)
"""How long a reveal waits for a channel that is closed to us."""


class DailyCycle:
    def __init__(self, ports: Ports) -> None:
        self._ports = ports
        self._db = ports.db
        self._content = DailyContent(ports)
        self._courier = Courier(ports)

    async def chores(self) -> list[Chore]:
        due = await self._db.read(dailies.guilds_with_work, self._ports.clock())
        return [Chore(f"daily:{guild_id}", guild_id, partial(self.advance, guild_id)) for guild_id in due]

    async def advance(self, guild_id: int, early_day: date | None = None) -> None:
        """Does whatever is due, and claims `early_day` before its time. One failed step stops no other."""
        schedule = await self._db.read(schedules.get, guild_id)
        if schedule is None:
            return
        failures: list[Exception] = []

        async def attempt(step: Callable[[], Awaitable[None]]) -> None:
            try:
                await step()
            except Exception as error:
                failures.append(error)

        for daily in await self._db.read(dailies.unfinished, guild_id):
            if not daily.is_open(self._ports.clock()):
                await attempt(partial(self._close, schedule, daily))
        await attempt(partial(self._claim, schedule, early_day))
        for daily in await self._db.read(dailies.unfinished, guild_id):
            if daily.state is DailyState.CLAIMED and daily.is_open(self._ports.clock()):
                await attempt(partial(self._post, schedule, daily))
        if failures:
            raise ExceptionGroup(f"the daily of server {guild_id}", failures)

    async def _claim(self, schedule: Schedule, early_day: date | None) -> None:
        day = early_day or schedule.calendar.current_day(self._ports.clock())
        if day < schedule.next_day or (schedule.paused and early_day is None):
            return
        scenario = await self._content.choose_spot(schedule, day)
        await self._db.write(
            daily_days.claim, schedule.guild_id, day, scenario, self._ports.new_id(), self._ports.clock()
        )

    async def _post(self, schedule: Schedule, daily: Daily) -> None:
        message = await self._content.challenge(schedule, daily)
        try:
            receipt = await self._courier.deliver(
                daily.guild_id, _subject(daily), schedule.channel_id, message
            )
        except UndeliverableError as refusal:
            await self._db.write(schedules.set_problem, daily.guild_id, str(refusal))
            return
        if receipt is not None:
            await self._db.write(daily_days.mark_posted, daily, receipt, self._ports.clock())

    async def _close(self, schedule: Schedule, daily: Daily) -> None:
        if daily.state is DailyState.CLAIMED:
            receipt = await self._courier.trace(daily.guild_id, _subject(daily))
            if receipt is None:
                await self._db.write(daily_days.drop_unposted, daily)
                return
            await self._db.write(daily_days.mark_posted, daily, receipt, self._ports.clock())
            daily = await self._db.read(dailies.of_posting, daily.posting.id) or daily
        if not await self._mark_message_closed(daily) and not daily.excused:
            await self._db.write(daily_days.excuse, daily)
        try:
            if not await self._reveal(schedule, daily):
                return
        except UndeliverableError:
            if self._ports.clock() < daily.closes_at + REVEAL_PATIENCE:
                return
        await self._db.write(dailies.mark_revealed, daily)

    async def _mark_message_closed(self, daily: Daily) -> bool:
        """False if the challenge was deleted or its channel shut, so that members may not have seen it."""
        if daily.channel_id is None or daily.message_id is None:
            return True
        if self._ports.poster.obstacle(daily.guild_id, daily.channel_id):
            return False
        with suppress(UndeliverableError):
            await self._ports.poster.annotate(daily.channel_id, daily.message_id, daily_reports.CLOSED_NOTICE)
            return True
        return False

    async def _reveal(self, schedule: Schedule, daily: Daily) -> bool:
        message = await self._content.reveal(daily)
        receipt = await self._courier.deliver(
            daily.guild_id, f"reveal:{daily.day}", schedule.channel_id, message
        )
        if receipt is None:
            return False
        # `/daily status` warns of a missing permission for threads; the reveal stands without one.
        with suppress(UndeliverableError):
            name = daily_reports.thread_name(daily)
            await self._ports.poster.open_thread(receipt.channel_id, receipt.message_id, name)
        return True


def _subject(daily: Daily) -> str:
    return f"daily:{daily.day}"
