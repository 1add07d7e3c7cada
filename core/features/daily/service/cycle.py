"""The bot's side of the daily challenge: claim the day, post it, and reveal it when the next is due."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import partial

from cachetools import LRUCache

from core.answers.rules import fingerprint
from core.answers.store import scenarios
from core.db.database import Tx, Work
from core.drills.scenario import Level, Scenario
from core.drills.supply import Supply
from core.drills.syllabus import TOPICS
from core.drills.tracks import DECISION_TOPICS
from core.features.daily.messages import challenge as daily_reports
from core.features.daily.rules.calendar import DAY
from core.features.daily.rules.challenge import Daily, DailyState, Schedule, level_for, next_topic, topics_for
from core.features.daily.service import days
from core.features.daily.service.events import CLOSED
from core.features.daily.store import dailies, mending, queued_spots, results, schedules
from core.messages.message import Message
from core.runtime import restores
from core.runtime.courier import Receipt
from core.runtime.ports import BOT_ITSELF, Ports, UndeliverableError
from core.runtime.service import Service
from core.runtime.ticker import Chore

DEALS_FOR_A_NEW_SPOT = 50
DAYS_REMEMBERED = 4 * len(TOPICS)
"""Over one round of the topics that come only on Mondays."""

REVEAL_PATIENCE = timedelta(days=2)
"""How long a reveal waits for a channel that is closed to us."""
MOST_LOST_DAYS = 30
"""How many dailies a restore may have lost, when we look for today's by its number."""
RUSH = 100
"""With more servers than this due at once, all the challenges go out before any reveal."""
SERVERS_A_DEAL = 4
"""In a rush, this many servers whose dailies close together get the same spot, dealt and drawn once."""

SeasonTopics = Work[[int, date], tuple[str, ...]]
"""The topics that a server's season sets for a day. Empty if it leaves them to the daily's settings."""
_Step = Callable[[Schedule], Awaitable[None]]


class DailyContent(Service):
    def __init__(self, ports: Ports) -> None:
        super().__init__(ports)
        self._to_share: LRUCache[object, list[asyncio.Task[Scenario]]] = LRUCache(256)

    async def choose_spot(
        self, schedule: Schedule, day: date, topics: Sequence[str], *, in_rush: bool = False
    ) -> Scenario:
        """Deals a spot new to the server, but stores nothing: the claim may go to a queued spot instead."""
        recent = await self._db.read(dailies.recent_topics, schedule.guild_id, DAYS_REMEMBERED)
        level = schedule.level or level_for(day)
        topic = next_topic(topics or topics_for(schedule.track, day, level, is_first=not recent), recent)
        supply = Supply(schedule.track.format_for(topic), for_daily=True)
        for tries in range(DEALS_FOR_A_NEW_SPOT):
            if in_rush and not tries:
                scenario = await self._shared_deal(topic, level, supply, schedule.calendar.due(day + DAY))
            else:
                scenario = await self._spots.deal(BOT_ITSELF, topic, level, supply=supply)
            if not topics and topic in DECISION_TOPICS and not scenario.is_priced:
                continue
            if not await self._db.read(dailies.has_asked, schedule.guild_id, fingerprint(scenario)):
                break
        return scenario

    async def _shared_deal(self, topic: str, level: Level, supply: Supply, closes_at: datetime) -> Scenario:
        left = self._to_share.setdefault((topic, level, supply, closes_at), [])
        if not left:
            dealing = asyncio.create_task(self._spots.deal(BOT_ITSELF, topic, level, supply=supply))
            left += [dealing] * SERVERS_A_DEAL
        return await asyncio.shield(left.pop())

    async def challenge(self, schedule: Schedule, daily: Daily) -> Message:
        picture = await self._spots.picture(daily.posting.scenario.figure)
        author = await self._db.read(queued_spots.author_of, daily.posting.scenario.id)
        return daily_reports.challenge_message(daily, picture, schedule.role_id, author)

    async def reveal(self, daily: Daily) -> Message:
        await self._db.write(self._ports.events.announce, CLOSED, daily)
        scenario = daily.posting.scenario
        result = await self._db.read(results.of_day, daily, self._clock())
        author = await self._db.read(queued_spots.author_of, scenario.id)
        picture = await self._spots.picture(scenario.answer_figure or scenario.figure)
        return daily_reports.reveal_message(daily, result, picture, author)


async def use_spot(tx: Tx, guild_id: int, scenario: Scenario) -> Scenario:
    """Part of the transaction that claims a day. Stores the first queued spot, or else this one."""
    if waiting := await queued_spots.waiting(tx, guild_id):
        return await queued_spots.take(tx, guild_id, waiting[0])
    return await scenarios.add(tx, scenario)


class DailyCycle(Service):
    def __init__(self, ports: Ports, season_topics: SeasonTopics) -> None:
        super().__init__(ports)
        self.season_topics = season_topics
        self._content = DailyContent(ports)

    async def chores(self) -> list[Chore]:
        to_claim, to_post, to_close = await self._db.read(_guilds_with_work, self._clock())
        to_open = dict.fromkeys((*to_claim, *to_post))
        if sum(map(self._poster.serves, to_claim)) > RUSH:
            opening = partial(
                self._take_steps, steps=(partial(self._claim, early_day=None, in_rush=True), self._post_all)
            )
        else:
            opening, to_close = partial(self.advance), [g for g in to_close if g not in to_open]
        closing = partial(self._take_steps, steps=(self._close_all,))
        return [
            *(Chore(f"daily:{g}", g, partial(opening, g)) for g in to_open),
            *(Chore(f"daily-close:{g}", g, partial(closing, g), can_wait=True) for g in to_close),
        ]

    async def advance(self, guild_id: int, early_day: date | None = None) -> None:
        """Does whatever is due, and claims `early_day` before its time."""
        claim = partial(self._claim, early_day=early_day)
        await self._take_steps(guild_id, (self._close_all, claim, self._post_all))

    async def _take_steps(self, guild_id: int, steps: Sequence[_Step]) -> None:
        if schedule := await self._db.read(schedules.get, guild_id):
            await _try_each(partial(step, schedule) for step in steps)

    async def _close_all(self, schedule: Schedule) -> None:
        unfinished, now = await self._db.read(dailies.unfinished, schedule.guild_id), self._clock()
        await _try_each(
            partial(self._close, schedule, daily) for daily in unfinished if not daily.is_open(now)
        )

    async def _post_all(self, schedule: Schedule) -> None:
        for daily in await self._db.read(dailies.unfinished, schedule.guild_id):
            if daily.state is DailyState.CLAIMED and daily.is_open(self._clock()):
                await self._post(schedule, daily)

    async def _claim(self, schedule: Schedule, early_day: date | None, in_rush: bool = False) -> None:
        day = early_day or schedule.calendar.current_day(self._clock())
        if day < schedule.next_day or (schedule.paused and early_day is None):
            return
        topics = await self._db.read(self.season_topics, schedule.guild_id, day) or schedule.topics
        scenario = await self._content.choose_spot(schedule, day, topics, in_rush=in_rush)
        await self._db.write(
            days.claim, schedule.guild_id, day, scenario, self._ports.new_id(), self._clock()
        )

    async def _post(self, schedule: Schedule, daily: Daily) -> None:
        try:
            if await self._take_over_lost_post(schedule, daily):
                return
            receipt = await self._deliver(
                schedule, _subject(daily), partial(self._content.challenge, schedule, daily)
            )
        except UndeliverableError as refusal:
            await self._db.write(schedules.set_problem, daily.guild_id, str(refusal))
            return
        if receipt is not None:
            await self._db.write(days.mark_posted, daily, receipt, self._clock())

    async def _take_over_lost_post(self, schedule: Schedule, daily: Daily) -> bool:
        """After a restore, the day's challenge may be up already, with buttons that lead nowhere."""
        # `/daily post` can be up to a day early.
        since, channel_id = schedule.calendar.due(daily.day) - DAY, schedule.channel_id
        if not await self._db.read(restores.happened_since, since):
            return False
        if obstacle := self._poster.obstacle(daily.guild_id, channel_id):
            raise UndeliverableError(obstacle)
        previous = await self._db.read(mending.last_daily_by, daily.guild_id, daily.day - DAY)
        lost_days = min((daily.day - previous.day).days - 1, MOST_LOST_DAYS) if previous else 0
        for number in range(daily.number + lost_days, daily.number - 1, -1):
            lost = replace(daily, number=number)
            report = daily_reports.challenge_message(lost, None).report
            assert report is not None
            if message_id := await self._poster.find(channel_id, report.title, since):
                await self._poster.edit(channel_id, message_id, await self._content.challenge(schedule, lost))
                await self._db.write(_took_over, lost, Receipt(channel_id, message_id), self._clock())
                return True
        return False

    async def _close(self, schedule: Schedule, daily: Daily) -> None:
        if daily.state is DailyState.CLAIMED:
            receipt = await self._courier.trace(daily.guild_id, _subject(daily))
            if receipt is None:
                await self._db.write(days.drop_unposted, daily)
                return
            await self._db.write(days.mark_posted, daily, receipt, self._clock())
            posted = await self._db.read(dailies.of_posting, daily.posting.id)
            daily = posted or daily
        was_seen = await self._mark_message_closed(daily)
        lost_answers = await self._db.read(restores.happened_since, daily.posting.created_at)
        if (lost_answers or not was_seen) and not daily.excused:
            await self._db.write(days.excuse, daily)
        try:
            if not await self._reveal(schedule, daily):
                return
        except UndeliverableError:
            if self._clock() < daily.closes_at + REVEAL_PATIENCE:
                return
        await self._db.write(dailies.mark_revealed, daily)

    async def _mark_message_closed(self, daily: Daily) -> bool:
        """False if the challenge was deleted or its channel shut, so that members may not have seen it."""
        if daily.channel_id is None or daily.message_id is None:
            return True
        if self._poster.obstacle(daily.guild_id, daily.channel_id):
            return False
        with suppress(UndeliverableError):
            await self._poster.annotate(daily.channel_id, daily.message_id, daily_reports.CLOSED_NOTICE)
            return True
        return False

    async def _reveal(self, schedule: Schedule, daily: Daily) -> bool:
        receipt = await self._deliver(
            schedule, f"reveal:{daily.day}", partial(self._content.reveal, daily), daily.posting.created_at
        )
        if receipt is None:
            return False
        # `/daily status` warns of a missing permission for threads; the reveal stands without one.
        with suppress(UndeliverableError):
            name = daily_reports.thread_name(daily)
            await self._poster.open_thread(receipt.channel_id, receipt.message_id, name)
        return True

    async def _deliver(
        self,
        schedule: Schedule,
        subject: str,
        compose: Callable[[], Awaitable[Message]],
        since: datetime | None = None,
    ) -> Receipt | None:
        """Asks first whether we can post, so that a blocked channel does not cost a picture a minute."""
        guild_id, channel_id = schedule.guild_id, schedule.channel_id
        if obstacle := self._poster.obstacle(guild_id, channel_id):
            if receipt := await self._courier.trace(guild_id, subject):
                return receipt
            raise UndeliverableError(obstacle)
        message = await compose()
        if since is not None:
            await restores.guard(self._db, guild_id, subject, channel_id, message, since)
        return await self._courier.deliver(guild_id, subject, channel_id, message)


async def _took_over(tx: Tx, daily: Daily, receipt: Receipt, now: datetime) -> None:
    """Those who answered the lost one will not come back to it, so the day is excused."""
    await days.mark_posted(tx, daily, receipt, now)
    await mending.renumber(tx, daily)
    await days.excuse(tx, daily)


async def _try_each(steps: Iterable[Callable[[], Awaitable[None]]]) -> None:
    """Runs every step even if some fail, and then raises what went wrong."""
    failures = []
    for step in steps:
        try:
            await step()
        except Exception as error:
            failures.append(error)
    if failures:
        raise failures[0] if len(failures) == 1 else ExceptionGroup("steps of the daily", failures)


async def _guilds_with_work(tx: Tx, now: datetime) -> tuple[list[int], list[int], list[int]]:
    to_claim, to_post = await dailies.guilds_to_claim(tx, now), await dailies.guilds_to_post(tx)
    return to_claim, to_post, await dailies.guilds_to_close(tx, now)


def _subject(daily: Daily) -> str:
    return f"daily:{daily.day}"
