"""Transactions that change one of a server's days, under its lock, and noticing days lost to downtime."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from core.answers.rules import Posting
from core.answers.store import attempts, postings
from core.db.database import Tx
from core.drills.scenario import Scenario
from core.features.daily.rules.calendar import DAY
from core.features.daily.rules.challenge import FAIR_WINDOW, Daily, DailyState
from core.features.daily.service.cycle import use_spot
from core.features.daily.store import dailies, schedules, streaks
from core.runtime import process_state
from core.runtime.courier import Receipt
from core.runtime.ports import Ports
from core.runtime.service import Service
from core.runtime.ticker import Chore

OUTAGE = timedelta(minutes=10)


async def claim(tx: Tx, guild_id: int, day: date, scenario: Scenario, posting_id: int, now: datetime) -> None:
    """Gives the day its daily. It does nothing if another process was first."""
    await tx.lock(guild_id)
    schedule = await schedules.get(tx, guild_id)
    if schedule is None or schedule.next_day > day:
        return
    scenario = await use_spot(tx, guild_id, scenario)
    posting = Posting(
        posting_id, "daily", scenario, now, guild_id, closes_at=schedule.calendar.due(day + DAY)
    )
    await dailies.add(tx, Daily(guild_id, day, await dailies.next_number(tx, guild_id), posting))
    await schedules.put(tx, replace(schedule, next_day=day + DAY))


async def mark_posted(tx: Tx, daily: Daily, receipt: Receipt, now: datetime) -> None:
    await tx.lock(daily.guild_id)
    await dailies.mark_posted(tx, daily, receipt.channel_id, receipt.message_id)
    await schedules.set_problem(tx, daily.guild_id, None)
    if daily.closes_at - now < FAIR_WINDOW:
        await excuse(tx, daily)


async def drop_unposted(tx: Tx, daily: Daily) -> None:
    """Removes a daily that was never posted, so that the day counts as one without a challenge."""
    await tx.lock(daily.guild_id)
    stored = await dailies.of_posting(tx, daily.posting.id)
    if stored is None or stored.state is not DailyState.CLAIMED:
        return
    if any(await attempts.votes(tx, daily.posting)):
        # It was up and answered, but was deleted before we had noted it.
        await dailies.mark_posted(tx, daily, None, None)
        await excuse(tx, daily)
    else:
        await postings.remove(tx, daily.posting.id)


async def excuse(tx: Tx, daily: Daily) -> None:
    """Marks the day as one that breaks no streak, and mends the streaks that it has already broken."""
    await tx.lock(daily.guild_id)
    await dailies.mark_excused(tx, daily)
    await streaks.forgive(tx, daily)


async def move_close(tx: Tx, guild_id: int, before: date, closes_at: datetime, now: datetime) -> None:
    """Changes when the open daily closes. Members planned for the old time, so the day is excused."""
    await tx.lock(guild_id)
    for daily in await dailies.unfinished(tx, guild_id):
        if daily.is_open(now) and daily.day < before:
            await postings.set_close(tx, daily.posting.id, closes_at)
            await excuse(tx, daily)


async def excuse_outage(tx: Tx, guild_id: int, start: datetime, end: datetime) -> None:
    """Excuses each daily that was open for less than `FAIR_WINDOW` once the downtime is taken off."""
    for daily in await dailies.unfinished(tx, guild_id):
        opened = daily.posting.created_at
        lost = min(end, daily.closes_at) - max(start, opened)
        if daily.closes_at - opened - lost < FAIR_WINDOW:
            await excuse(tx, daily)


class Uptime(Service):
    def __init__(self, ports: Ports, shards: str) -> None:
        """`shards` names the servers that this process serves. Each such set has its own heartbeat."""
        super().__init__(ports)
        self._name = f"heartbeat:{shards}"
        self._missed_a_beat = True

    async def chores(self) -> list[Chore]:
        """Beats at once, so that a day is excused before the tick that closes it.

        Being away includes running without the gateway, or with a database that takes no writes.
        """
        was_away, self._missed_a_beat = self._missed_a_beat, True
        if not self._poster.is_connected():
            return []
        now = self._clock()
        if was_away and (beat := await self._db.read(process_state.get, self._name)):
            last = datetime.fromisoformat(beat)
            if now - last > OUTAGE:
                waiting = await self._db.read(dailies.guilds_with_unrevealed)
                await self._db.write(_excuse, list(filter(self._poster.serves, waiting)), last, now)
        await self._db.write(process_state.put, self._name, now.isoformat())
        self._missed_a_beat = False
        return []


async def _excuse(tx: Tx, guild_ids: list[int], start: datetime, end: datetime) -> None:
    for guild_id in sorted(guild_ids):  # The order in which servers are locked.
        await excuse_outage(tx, guild_id, start, end)
