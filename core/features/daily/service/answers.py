"""Recording answers to a daily: the attempts, the streaks and the points, for many members at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from core.answers import service as answers_service
from core.answers.messages import ALREADY_ANSWERED
from core.answers.rules import Attempt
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
    choice: int


@dataclass(frozen=True)
class Outcome:
    daily: Daily
    choice: int
    notes: tuple[str, ...]
    scored: bool
    played: bool = True


async def daily_here(tx: Tx, guild_id: int, posting_id: int) -> Daily:
    daily = await dailies.of_posting(tx, posting_id)
    if daily is None or daily.guild_id != guild_id:
        raise UserError(answers_service.GONE)
    return daily


async def record(
    tx: Tx, events: Events, guild_id: int, posting_id: int, clicks: Sequence[Click], now: datetime
) -> list[Outcome]:
    """An outcome for each click. No two are by one member."""
    await tx.lock(guild_id, shared=True)
    daily = await daily_here(tx, guild_id, posting_id)
    given = {click.actor: Attempt.of(daily.posting, click.actor.id, click.choice, now) for click in clicks}
    if daily.is_open(now):
        return await _play(tx, events, daily, given, now)
    played = await attempts.of_members(tx, posting_id, [actor.id for actor in given])
    return [
        Outcome(daily, click.choice, (_CLOSED,), scored=False, played=click.actor.id in played)
        for click in clicks
    ]


async def _play(
    tx: Tx, events: Events, daily: Daily, given: dict[Actor, Attempt], now: datetime
) -> list[Outcome]:
    insiders = await queued_spots.insiders(tx, daily.posting.scenario.id)
    # An insider's answer is still an attempt, since streaks are rebuilt from those.
    given |= {actor: replace(given[actor], points=0) for actor in given if actor.id in insiders}
    recorded = await answers_service.record_all(tx, events, daily.posting, given)
    streaks_before = await streaks.with_missed_days(tx, daily.guild_id, recorded, now)

    outcomes, new_streaks, to_score = [], {}, {}
    for actor in given:
        first, (before, missed) = recorded[actor.id], streaks_before[actor.id]
        notes = [_INSIDER] if actor.id in insiders else []
        scored = not (actor.id in insiders or daily.voided)
        if first.is_new:
            after = new_streaks[actor.id] = before.after_missing(missed).after_playing(daily.day)
            notes += change_lines(StreakChange(before, missed, after))
            if scored:
                to_score[actor] = first.attempt
        else:
            notes += [ALREADY_ANSWERED, streak_line(before)]
        outcomes.append(Outcome(daily, first.attempt.choice, tuple(notes), scored))
    await streaks.put(tx, daily.guild_id, new_streaks)
    if to_score:
        await events.announce(tx, SCORED, daily, to_score)
    return outcomes
