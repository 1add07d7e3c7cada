"""Recording answers to dailies: the attempts, the streaks and the points.

A batch takes the same few statements, however many members and servers are in it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from core.answers import service as answers_service
from core.answers.messages import ALREADY_ANSWERED
from core.answers.rules import Answer, Attempt
from core.answers.store import attempts
from core.db.database import Tx
from core.errors import UserError
from core.features.daily.messages.streaks import change_lines, streak_line
from core.features.daily.rules.challenge import Daily
from core.features.daily.rules.streaks import StreakChange
from core.features.daily.service.events import SCORED
from core.features.daily.store import dailies, queued_spots, streaks
from core.runtime.actor import Actor
from core.runtime.events import Events

_INSIDER = "You knew this answer beforehand, so it scores no points. It still counts for your streak."
_CLOSED = "This challenge has closed, so that was practice: no points and no streak."


@dataclass(frozen=True)
class Click:
    actor: Actor
    guild_id: int
    posting_id: int
    choice: int
    arrived_at: datetime


@dataclass(frozen=True)
class Outcome:
    daily: Daily
    choice: int
    notes: tuple[str, ...]
    scored: bool
    played: bool = True


async def daily_here(tx: Tx, guild_id: int, posting_id: int) -> Daily:
    return _in_server(await dailies.of_posting(tx, posting_id), guild_id)


def _in_server(daily: Daily | None, guild_id: int) -> Daily:
    if daily is None or daily.guild_id != guild_id:
        raise UserError(answers_service.GONE)
    return daily


async def record(tx: Tx, events: Events, clicks: Sequence[Click], now: datetime) -> list[Outcome]:
    """An outcome for each click. No two are by one member."""
    await tx.lock(*{click.guild_id for click in clicks}, shared=True)
    found = await dailies.of_postings(tx, {click.posting_id for click in clicks})
    in_time: list[tuple[Daily, Answer]] = []
    late: list[tuple[Daily, Answer]] = []
    for click in clicks:
        daily = _in_server(found.get(click.posting_id), click.guild_id)
        attempt = Attempt.of(daily.posting, click.actor.id, click.choice, click.arrived_at)
        # A click that waited here across the close counts, even if the reveal got ahead of it.
        counts = daily.is_open(click.arrived_at) or click.arrived_at < daily.closes_at <= now
        (in_time if counts else late).append((daily, Answer(click.actor, daily.posting, attempt)))
    outcomes = await _play(tx, events, in_time) | await _practise(tx, late)
    return [outcomes[click.actor.id] for click in clicks]


async def _practise(tx: Tx, given: Sequence[tuple[Daily, Answer]]) -> dict[int, Outcome]:
    played = await attempts.of_members(tx, {answer.actor.id: answer.posting.id for _, answer in given})
    return {
        answer.actor.id: Outcome(
            daily, answer.attempt.choice, (_CLOSED,), scored=False, played=answer.actor.id in played
        )
        for daily, answer in given
    }


async def _play(tx: Tx, events: Events, given: Sequence[tuple[Daily, Answer]]) -> dict[int, Outcome]:
    insiders = await queued_spots.insiders(tx, {a.actor.id: a.posting.scenario.id for _, a in given})
    # An insider's answer is still an attempt, since streaks are rebuilt from those.
    answers = [
        replace(answer, attempt=replace(answer.attempt, points=0)) if answer.actor.id in insiders else answer
        for _, answer in given
    ]
    recorded = await answers_service.record_all(tx, events, answers)
    streaks_before = await streaks.with_missed_days(
        tx, [(a.actor.id, d.guild_id, a.attempt.answered_at) for d, a in given]
    )

    outcomes, new_streaks, to_score = {}, {}, []
    for daily, answer in given:
        member_id = answer.actor.id
        first, (before, missed) = recorded[member_id], streaks_before[member_id]
        notes = [_INSIDER] if member_id in insiders else []
        scored = not (member_id in insiders or daily.voided)
        if first.is_new:
            after = before.after_missing(missed).after_playing(daily.day)
            new_streaks[daily.guild_id, member_id] = after
            notes += change_lines(StreakChange(before, missed, after))
            if scored:
                to_score.append((daily, answer))
        else:
            notes += [ALREADY_ANSWERED, streak_line(before)]
        outcomes[member_id] = Outcome(daily, first.attempt.choice, tuple(notes), scored)
    await streaks.put(tx, new_streaks)
    if to_score:
        await events.announce(tx, SCORED, to_score)
    return outcomes
