"""A member's side of the daily challenge: seeing it, answering it, and the streak."""

from collections.abc import Sequence
from datetime import date, datetime

from core.answers.store import attempts, listing
from core.db.database import Tx
from core.errors import UserError
from core.features.daily.messages import challenge as daily_reports
from core.features.daily.messages.streaks import streak_message
from core.features.daily.rules.challenge import Daily
from core.features.daily.service import answers
from core.features.daily.service.answers import Click, Outcome
from core.features.daily.store import dailies, queued_spots, results, schedules, streaks
from core.messages.message import Message, timestamp
from core.runtime.actor import Actor
from core.runtime.batches import Batches
from core.runtime.ports import Ports
from core.runtime.service import Service


class DailyPlay(Service):
    def __init__(self, ports: Ports) -> None:
        super().__init__(ports)
        self._answers = Batches(self._record)

    async def _record(self, clicks: Sequence[Click]) -> list[Outcome]:
        return await self._db.write(answers.record, self._ports.events, clicks, self._clock())

    async def answer(self, actor: Actor, posting_id: int, choice: int) -> Message:
        click = Click(actor, actor.server(), posting_id, choice, self._clock())
        outcome = await self._answers.submit(actor.id, click)
        picture = await self._spots.picture(outcome.daily.posting.scenario.answer_figure, actor.id)
        return daily_reports.result_message(
            outcome.daily,
            outcome.choice,
            picture,
            *outcome.notes,
            scored=outcome.scored,
            played=outcome.played,
        )

    async def today(self, actor: Actor) -> Message:
        daily = await self._db.read(_open_daily, actor.server(), self._clock())
        picture = await self._spots.picture(daily.posting.scenario.figure, actor.id)
        author = await self._db.read(queued_spots.author_of, daily.posting.scenario.id)
        return daily_reports.challenge_message(daily, picture, author=author)

    async def shared(self, actor: Actor, posting_id: int) -> Message:
        return await self._db.read(_shared, actor, posting_id, self._clock())

    async def streak(self, actor: Actor, reminder_line: str) -> Message:
        return await self._db.read(_streak, actor.server(), actor.id, reminder_line, self._clock())


async def _shared(tx: Tx, actor: Actor, posting_id: int, now: datetime) -> Message:
    daily = await answers.daily_here(tx, actor.server(), posting_id)
    attempt = await attempts.get(tx, posting_id, actor.id)
    if attempt is None:
        raise UserError("You have no result for that challenge. `/today` shows the open one.")
    if await listing.is_hidden(tx, actor.id):
        raise UserError(
            "You have hidden yourself, so I don't name you in public. `/privacy show` undoes that."
        )
    insider = actor.id in await queued_spots.insiders(tx, {actor.id: daily.posting.scenario.id})
    return daily_reports.shared_result(
        actor.name,
        daily,
        None if insider or daily.voided else attempt.grade,
        await results.grades_before(tx, daily, actor.id, now, daily_reports.DAYS_SHOWN - 1),
        await streaks.current(tx, daily.guild_id, actor.id, now),
        now,
    )


async def _open_daily(tx: Tx, guild_id: int, now: datetime) -> Daily:
    daily = await dailies.latest(tx, guild_id)
    if daily is not None and daily.is_open(now):
        return daily
    schedule = await schedules.get(tx, guild_id)
    if schedule is None:
        reason = daily_reports.NOT_SET_UP
    elif schedule.due_at is None:
        reason = "The daily challenge is paused here, and your streak is safe."
    elif schedule.problem is not None:
        reason = (
            "I could not post today's challenge; `/daily status` tells an admin why. Your streak is safe."
        )
    elif any(claimed.is_open(now) for claimed in await dailies.unfinished(tx, guild_id)):
        reason = "I am posting today's challenge just now, so ask again in a minute."
    else:
        reason = f"No challenge is open. The next is due {timestamp(schedule.due_at)}."
    raise UserError(f"{reason} Meanwhile, try `/drill`.")


async def _streak(tx: Tx, guild_id: int, member_id: int, reminder_line: str, now: datetime) -> Message:
    daily = await dailies.latest(tx, guild_id)
    waiting = (
        daily is not None
        and daily.is_open(now)
        and await attempts.get(tx, daily.posting.id, member_id) is None
    )
    as_played, missed = (await streaks.with_missed_days(tx, [(member_id, guild_id, now)]))[member_id]
    return streak_message(
        as_played,
        missed,
        await streaks.last_frozen_day(tx, guild_id, member_id, as_played.after_missing(missed), now),
        waiting,
        await results.server_streak(tx, guild_id, date.max, now),
        reminder_line,
    )
