"""An admin's side of the daily challenge: setting it up, pausing it and asking how it is."""

from dataclasses import dataclass, replace
from datetime import date, datetime

from core.answers.store import attempts, members
from core.db.database import Tx, Work
from core.drills.scenario import Level
from core.drills.syllabus import parse_topics
from core.drills.tracks import Track
from core.errors import UserError
from core.features.daily.messages.admin import Outlook, status_message
from core.features.daily.messages.challenge import daily_link, daily_name
from core.features.daily.rules.calendar import Calendar
from core.features.daily.rules.challenge import Daily, Schedule
from core.features.daily.service import days
from core.features.daily.service.cycle import DailyCycle
from core.features.daily.service.rewinding import HEADROOM
from core.features.daily.store import dailies, queued_spots, schedules
from core.messages.message import Message
from core.parsing.schedule import parse_time, parse_zone
from core.runtime.actor import Actor
from core.runtime.ports import Ports
from core.runtime.service import Service

BY_WEEKDAY = "weekday"


@dataclass(frozen=True)
class Setup:
    """What the admin typed. An option left out keeps its setting."""

    channel_id: int
    time: str | None = None
    zone: str | None = None
    topics: str | None = None
    level: str | None = None
    role_id: int | None = None
    ping: bool = True
    track: Track | None = None


class DailyAdmin(Service):
    def __init__(self, ports: Ports, cycle: DailyCycle, count_flagged_spots: Work[[int], int]) -> None:
        super().__init__(ports)
        self._cycle = cycle
        self._count_flagged_spots = count_flagged_spots

    async def setup(self, actor: Actor, setup: Setup) -> Message:
        guild_id = actor.managed_server()
        if obstacle := self._poster.obstacle(guild_id, setup.channel_id):
            raise UserError(f"{obstacle} Nothing was changed: run `/daily setup` again afterwards.")
        await self._db.write(_set_up, guild_id, setup, self._clock())
        return await self._status(guild_id, "The daily challenge is set up")

    async def status(self, actor: Actor) -> Message:
        return await self._status(actor.managed_server(), "The daily challenge")

    async def set_paused(self, actor: Actor, paused: bool) -> Message:
        guild_id = actor.managed_server()
        await self._db.write(_set_paused, guild_id, paused, self._clock())
        return await self._status(guild_id, f"The daily challenge is {'paused' if paused else 'running'}")

    async def post_now(self, actor: Actor) -> Message:
        guild_id, now = actor.managed_server(), self._clock()
        schedule = await self._db.read(schedules.require, guild_id)
        today = schedule.calendar.local_day(now)
        latest = await self._db.read(dailies.latest, guild_id)
        if latest is not None and latest.day > today + HEADROOM:
            raise UserError(_dated_ahead(latest, today))
        if latest is not None and latest.day >= today:
            return Message(text=f"Today's challenge is already up: {daily_link(latest, daily_name(latest))}.")
        if obstacle := self._poster.obstacle(guild_id, schedule.channel_id):
            raise UserError(obstacle)

        await self._db.write(days.move_close, guild_id, today, now, now)
        await self._cycle.advance(guild_id, early_day=today)
        latest = await self._db.read(dailies.latest, guild_id)
        if latest is not None and latest.day >= today:
            return Message(text=f"Posted: {daily_link(latest, daily_name(latest))}.")
        if problem := (await self._db.read(schedules.require, guild_id)).problem:
            raise UserError(problem)
        return Message(text="Today's challenge is on its way, and appears within a minute.")

    async def _status(self, guild_id: int, title: str) -> Message:
        schedule = await self._db.read(schedules.require, guild_id)
        latest = await self._db.read(dailies.latest, guild_id)
        answers = sum(await self._db.read(attempts.votes, latest.posting)) if latest else 0
        if obstacle := self._poster.obstacle(guild_id, schedule.channel_id):
            problems = [f"{obstacle} `/daily setup` can move the challenge to another channel."]
        else:
            problems = self._poster.warnings(guild_id, schedule.channel_id, schedule.role_id)
            if schedule.problem:
                problems.insert(0, f"The last post failed, and I will try again: {schedule.problem}")
        if latest and latest.day > (today := schedule.calendar.local_day(self._clock())) + HEADROOM:
            problems.insert(0, _dated_ahead(latest, today))
        outlook = Outlook(
            await self._db.read(self._cycle.season_topics, guild_id, schedule.next_day),
            len(await self._db.read(queued_spots.waiting, guild_id)),
            await self._db.read(self._count_flagged_spots, guild_id),
        )
        return status_message(title, schedule, latest, answers, problems, outlook, self._clock())


def _dated_ahead(daily: Daily, today: date) -> str:
    return (
        f"{daily_name(daily)} is dated {daily.day}, and my clock says that today is {today}. "
        "If that is wrong, tell the bot's host. If it is right, `/daily void` each challenge that is dated "
        f"ahead, starting with `number:{daily.number}`: I then remove them, and carry on from today."
    )


def _resumed(schedule: Schedule, now: datetime) -> Schedule:
    if not schedule.paused:
        return schedule
    return replace(schedule, paused=False, next_day=max(schedule.next_day, schedule.calendar.local_day(now)))


async def _set_up(tx: Tx, guild_id: int, setup: Setup, now: datetime) -> None:
    await tx.lock(guild_id)
    await members.remember_guild(tx, guild_id)
    old = await schedules.get(tx, guild_id)
    kept = old.calendar if old else Calendar()
    calendar = Calendar(
        kept.post_time if setup.time is None else parse_time(setup.time),
        kept.zone if setup.zone is None else parse_zone(setup.zone),
    )
    schedule = old or Schedule(guild_id, setup.channel_id, calendar, calendar.local_day(now))
    schedule = replace(schedule, channel_id=setup.channel_id, calendar=calendar, problem=None)
    schedule = replace(schedule, track=setup.track or schedule.track)
    if setup.topics is not None:
        schedule = replace(schedule, topics=parse_topics(setup.topics))
    if setup.level is not None:
        schedule = replace(schedule, level=None if setup.level == BY_WEEKDAY else Level(setup.level))
    schedule = replace(schedule, role_id=(setup.role_id or schedule.role_id) if setup.ping else None)
    schedule = _resumed(schedule, now)
    await schedules.put(tx, schedule)
    if calendar != kept:
        closes_at = max(now, calendar.due(schedule.next_day))
        await days.move_close(tx, guild_id, schedule.next_day, closes_at, now)


async def _set_paused(tx: Tx, guild_id: int, paused: bool, now: datetime) -> None:
    await tx.lock(guild_id)
    schedule = await schedules.require(tx, guild_id)
    await schedules.put(tx, replace(schedule, paused=True) if paused else _resumed(schedule, now))
