"""A member's side of the daily challenge: seeing it, answering it, and the streak."""

from dataclasses import dataclass, replace
from datetime import date, datetime

from core.errors import UserError
from core.reports import daily as daily_reports
from core.reports.message import Message
from core.reports.ritual.sharing import DAYS_SHOWN, shared_result
from core.reports.spots import ALREADY_ANSWERED
from core.reports.streaks import change_lines, streak_line, streak_message
from core.services import answers
from core.services.ports import Ports
from core.services.spots import Spots
from core.store import attempts, dailies, members, schedules, scores, streaks
from core.store.database import Tx
from core.store.ritual import queued_spots, reminders, results
from core.store.standings import listing
from core.study.actor import Actor
from core.study.daily import Daily
from core.study.postings import Attempt, Posting
from core.study.streaks import StreakChange

_INSIDER = "You knew this answer beforehand, so it scores no points. It still counts for your streak."


@dataclass(frozen=True)
class _Outcome:
    daily: Daily
    choice: int
    notes: tuple[str, ...]
    scored: bool
    played: bool = True


class DailyPlay:
    def __init__(self, ports: Ports) -> None:
        self._ports = ports
        self._spots = Spots(ports)

    async def answer(self, actor: Actor, posting_id: int, choice: int) -> Message:
        outcome = await self._ports.db.write(_answer, actor, posting_id, choice, self._ports.clock())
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
        daily = await self._ports.db.read(_open_daily, actor.server(), self._ports.clock())
        picture = await self._spots.picture(daily.posting.scenario.figure, actor.id)
        author = await self._ports.db.read(queued_spots.author_of, daily.posting.scenario.id)
        return daily_reports.challenge_message(daily, picture, author=author)

    async def shared(self, actor: Actor, posting_id: int) -> Message:
        return await self._ports.db.read(_shared, actor, posting_id, self._ports.clock())

    async def streak(self, actor: Actor) -> Message:
        return await self._ports.db.read(_streak, actor.server(), actor.id, self._ports.clock())


async def _daily_here(tx: Tx, guild_id: int, posting_id: int) -> Daily:
    daily = await dailies.of_posting(tx, posting_id)
    if daily is None or daily.guild_id != guild_id:
        raise UserError(answers.GONE)
    return daily


async def _answer(tx: Tx, actor: Actor, posting_id: int, choice: int, now: datetime) -> _Outcome:
    guild_id = actor.server()
    await tx.lock(guild_id, shared=True)
    daily = await _daily_here(tx, guild_id, posting_id)
    if not daily.is_open(now):
        practice = Attempt.of(daily.posting, actor.id, choice, now)
        note = "This challenge has closed, so that was practice: no points and no streak."
        played = await attempts.get(tx, posting_id, actor.id) is not None
        return _Outcome(daily, practice.choice, (note,), scored=False, played=played)

    insider = await queued_spots.knew_answer(tx, daily.posting.scenario.id, actor.id)
    recorded = await (_record_unscored if insider else answers.record)(tx, actor, daily.posting, choice, now)
    why, scored = (_INSIDER,) if insider else (), not (insider or daily.voided)
    before, missed = await streaks.with_missed_days(tx, guild_id, actor.id, now)
    if not recorded.is_new:
        notes = (ALREADY_ANSWERED, streak_line(before))
        return _Outcome(daily, recorded.attempt.choice, (*why, *notes), scored)

    after = before.after_missing(missed).after_playing(daily.day)
    await streaks.put(tx, guild_id, actor.id, after)
    if scored:
        await scores.add(tx, actor, daily.day, recorded.attempt)
    return _Outcome(daily, choice, (*why, *change_lines(StreakChange(before, missed, after))), scored)


async def _record_unscored(
    tx: Tx, actor: Actor, posting: Posting, choice: int, now: datetime
) -> answers.Recorded:
    """It is an attempt, since streaks are rebuilt from those, but has no points and is not rated."""
    await members.remember(tx, actor)
    attempt = replace(Attempt.of(posting, actor.id, choice, now), points=0)
    is_new = await attempts.add(tx, attempt)
    return answers.Recorded(await attempts.get(tx, posting.id, actor.id) or attempt, is_new)


async def _shared(tx: Tx, actor: Actor, posting_id: int, now: datetime) -> Message:
    daily = await _daily_here(tx, actor.server(), posting_id)
    attempt = await attempts.get(tx, posting_id, actor.id)
    if attempt is None:
        raise UserError("You have no result for that challenge. `/today` shows the open one.")
    if await listing.is_hidden(tx, actor.id):
        raise UserError(
            "You have hidden yourself, so I don't name you in public. `/privacy show` undoes that."
        )
    insider = await queued_spots.knew_answer(tx, daily.posting.scenario.id, actor.id)
    return shared_result(
        actor.name,
        daily,
        None if insider or daily.voided else attempt.grade,
        await results.grades_before(tx, daily, actor.id, now, DAYS_SHOWN - 1),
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
    else:
        reason = f"No challenge is open. The next is due {daily_reports.timestamp(schedule.due_at)}."
    raise UserError(f"{reason} Meanwhile, try `/drill`.")


async def _streak(tx: Tx, guild_id: int, member_id: int, now: datetime) -> Message:
    daily = await dailies.latest(tx, guild_id)
    waiting = (
        daily is not None
        and daily.is_open(now)
        and await attempts.get(tx, daily.posting.id, member_id) is None
    )
    return streak_message(
        await streaks.current(tx, guild_id, member_id, now),
        waiting,
        await results.server_streak(tx, guild_id, date.max, now),
        await reminders.get(tx, guild_id, member_id),
    )
