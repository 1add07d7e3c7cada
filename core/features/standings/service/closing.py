"""Closing a season once its last daily has, posting the podium, and handing out reward roles."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from core.answers.departures import Departures
from core.answers.store import listing
from core.db.database import Tx
from core.features.daily.rules.calendar import DAY
from core.features.daily.store import dailies, schedules
from core.features.standings.messages.podium_picture import draw_podium
from core.features.standings.messages.results import Result, podium_message
from core.features.standings.rules.seasons import Reward, Season, SeasonState
from core.features.standings.service.leaderboards import result_of
from core.features.standings.store import placings, rewards, seasons
from core.messages.message import Message
from core.runtime import restores
from core.runtime.courier import Receipt
from core.runtime.ports import BOT_ITSELF, Ports, UndeliverableError
from core.runtime.service import Service
from core.runtime.spots import drawn
from core.runtime.ticker import Chore

PODIUM_PATIENCE = timedelta(days=14)
"""How long after its season a podium waits for a channel that is closed to us."""
MOST_PRESENCE_CHECKS = 30
_PRESENCE_FRESH_FOR = timedelta(hours=1)

CHANGES_A_CHORE = 25
REST = timedelta(minutes=10)
"""How long a role waits once it is up to date, or has been refused."""


class SeasonClosing(Service):
    def __init__(self, ports: Ports) -> None:
        super().__init__(ports)
        self._departures = Departures(ports)

    async def chores(self) -> list[Chore]:
        # No zone is more than a day ahead of UTC.
        due = await self._db.read(seasons.unannounced, self._clock().date() + DAY)
        return [
            Chore(f"{s.guild_id}:{_subject(s)}", s.guild_id, partial(self._advance, s), can_wait=True)
            for s in due
        ]

    async def _advance(self, season: Season) -> None:
        if season.state is SeasonState.OPEN:
            if not await self._db.read(_is_over, season, self._clock()):
                return
            await self._check_leaders(season)
            await self._db.write(_close, season, self._clock())
        if result := await self._db.read(_result_to_post, season):
            await self._announce(result)

    async def _check_leaders(self, season: Season) -> None:
        """Asks Discord whether the leaders are still members: whoever has left takes no podium place."""
        since, allowed = self._clock() - _PRESENCE_FRESH_FOR, MOST_PRESENCE_CHECKS
        while unchecked := (await self._db.read(_unchecked_leaders, season, since))[:allowed]:
            allowed -= len(unchecked)
            for member_id in unchecked:
                await self._departures.has_left(season.guild_id, member_id)

    async def _announce(self, result: Result) -> None:
        season, receipt = result.season, None
        schedule = await self._db.read(schedules.get, season.guild_id)
        if season.channel_id and season.message_id:
            # The hall of fame is right even if the post has been deleted or shut away.
            with suppress(UndeliverableError):
                message = await self._message(result, corrected=True)
                await self._poster.edit(season.channel_id, season.message_id, message)
        elif schedule is not None and season.players:
            try:
                if obstacle := self._poster.obstacle(season.guild_id, schedule.channel_id):
                    raise UndeliverableError(obstacle)
                message = await self._message(result, corrected=False)
                since = schedule.calendar.due(season.span.last)
                await restores.guard(
                    self._db, season.guild_id, _subject(season), schedule.channel_id, message, since
                )
                receipt = await self._courier.deliver(
                    season.guild_id, _subject(season), schedule.channel_id, message
                )
                if receipt is None:
                    return
            except UndeliverableError:
                if self._clock().date() <= season.span.last + PODIUM_PATIENCE:
                    return
        await self._db.write(_mark_announced, season, receipt)

    async def _message(self, result: Result, corrected: bool) -> Message:
        picture = None
        if result.podium:
            job = partial(draw_podium, result.season.title, result.podium)
            picture = await drawn(self._ports.workers, BOT_ITSELF, job)
        return podium_message(result, picture, corrected)


def _subject(season: Season) -> str:
    return f"season:{season.span.first}"


async def _is_over(tx: Tx, season: Season, now: datetime) -> bool:
    """Its last day has been claimed or has passed, and every daily in it has been revealed."""
    last = season.span.last
    schedule = await schedules.get(tx, season.guild_id)
    calendar = await schedules.calendar_of(tx, season.guild_id)
    passed = now >= calendar.due(last + DAY) or (schedule is not None and schedule.next_day > last)
    return passed and all(daily.day > last for daily in await dailies.unfinished(tx, season.guild_id))


async def _unchecked_leaders(tx: Tx, season: Season, since: datetime) -> list[int]:
    leaders = await placings.leaders(tx, season, MOST_PRESENCE_CHECKS)
    return await listing.unchecked_since(tx, season.guild_id, leaders, since)


async def _close(tx: Tx, season: Season, now: datetime) -> None:
    """Does nothing if another process was first, or an admin has just changed the season."""
    await tx.lock(season.guild_id)
    if await seasons.stored_on(tx, season.guild_id, season.span.first) == season and await _is_over(
        tx, season, now
    ):
        await placings.close(tx, season)
        await rewards.wake(tx, season.guild_id)


async def _result_to_post(tx: Tx, season: Season) -> Result | None:
    current = await seasons.stored_on(tx, season.guild_id, season.span.first)
    return await result_of(tx, current) if current and current.state is SeasonState.CLOSED else None


async def _mark_announced(tx: Tx, posted: Season, receipt: Receipt | None) -> None:
    """Notes the podium as posted. If a daily was voided meanwhile, it stays due for a correction."""
    await tx.lock(posted.guild_id)
    season = await seasons.stored_on(tx, posted.guild_id, posted.span.first)
    if season is None:
        return
    if receipt is not None:
        season = replace(season, channel_id=receipt.channel_id, message_id=receipt.message_id)
    if season.voided_days == posted.voided_days:
        season = replace(season, state=SeasonState.ANNOUNCED)
    await seasons.save_progress(tx, season)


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
