"""A member's own progress, across every server and DM."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, tzinfo
from functools import partial
from zoneinfo import ZoneInfo

from core.db.database import Tx
from core.drills.syllabus import TOPICS
from core.features.coach.messages.profile import empty_profile, profile_message
from core.features.coach.messages.profile_picture import draw_profile
from core.features.coach.rules.leaks import RECENT_ANSWERS, find_leaks, weakest_topic
from core.features.coach.rules.progress import SHOWN_LEAKS, Progress, RatingPoint
from core.features.coach.service import coaching
from core.features.coach.store import drills, rated_answers
from core.features.daily.rules.streaks import Streak
from core.features.daily.store import schedules, streaks
from core.messages.message import Message
from core.runtime.actor import Actor
from core.runtime.service import Service
from core.runtime.spots import drawn

_CHART_POINTS = 60


@dataclass(frozen=True)
class _Profile:
    standing: coaching.Standing
    progress: Progress | None
    daily: Streak


class Profiles(Service):
    async def show(self, actor: Actor) -> Message:
        profile = await self._db.read(_profile, actor, self._clock())
        due, has_sealed = len(profile.standing.due), bool(profile.standing.sealed)
        if profile.progress is None:
            return empty_profile(due, has_sealed)
        picture = await drawn(self._ports.workers, actor.id, partial(draw_profile, profile.progress))
        return profile_message(profile.progress, picture, profile.daily, due, has_sealed)


async def _profile(tx: Tx, actor: Actor, now: datetime) -> _Profile:
    zone: tzinfo = UTC
    daily = Streak()
    if actor.guild_id is not None:
        zone = ZoneInfo((await schedules.calendar_of(tx, actor.guild_id)).zone)
        daily = await streaks.current(tx, actor.guild_id, actor.id, now)
    standing = await coaching.standing(tx, actor.id, now)
    return _Profile(standing, await _progress(tx, actor, standing, now, zone), daily)


async def _progress(
    tx: Tx, actor: Actor, standing: coaching.Standing, now: datetime, zone: tzinfo
) -> Progress | None:
    sealed = standing.sealed
    tallies = await rated_answers.tallies(tx, actor.id, sealed)
    tallies = {topic: tallies[topic] for topic in TOPICS if topic in tallies}
    if not tallies:
        return None
    overall = standing.ratings.overall
    present = overall.at(now)
    # The stored ratings after a sealed answer include it, so the chart goes straight from there to now.
    history = await rated_answers.history(tx, actor.id, min(sealed, default=None), _CHART_POINTS)
    history.append(RatingPoint(overall.answers, now, present.rating, present.deviation))
    recent = await rated_answers.latest(tx, actor.id, RECENT_ANSWERS + len(sealed))
    leaks = find_leaks([answer for answer in recent if answer not in sealed.values()])
    weakest = weakest_topic(standing.ratings)
    return Progress(
        name=actor.name,
        overall=present,
        history=tuple(replace(point, at=point.at.astimezone(zone)) for point in history),
        tallies=tallies,
        weakest=weakest if weakest in tallies else None,
        leaks=tuple(leaks[:SHOWN_LEAKS]),
        answers_by_day=await drills.answers_by_day(tx, actor.id, zone),
        today=now.astimezone(zone).date(),
    )
