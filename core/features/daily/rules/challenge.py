"""A server's daily challenge: its settings, its days, and what each day asks."""

from calendar import MONDAY
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum
from random import Random

from core.answers.rules import Posting
from core.drills.scenario import Level
from core.drills.syllabus import TOPICS
from core.drills.tracks import DECISION_TOPICS, Track
from core.features.daily.rules.calendar import Calendar

FAIR_WINDOW = timedelta(hours=12)
"""A daily that could be answered for less than this breaks no streak."""
MOST_NAMED = 8

_WEEK = (*[Level.BEGINNER] * 2, *[Level.INTERMEDIATE] * 3, *[Level.ADVANCED] * 2)
# Neighbouring days differ in street and in kind. A new server starts at the top.
_DECISIONS_IN_TURN = (
    *("facing-open", "river-call", "bubble", "c-bet", "open", "semi-bluff", "call-shove", "barrel"),
    *("facing-3-bet", "icm", "facing-bet", "bounty", "river-bet", "push-fold", "steal"),
)
_OTHERS_IN_TURN = ("pot-odds", "hand-rankings", "m-ratio", "outs", "side-pots", "tournament-stage")
_ROTATION = [
    name for name in dict.fromkeys((*_DECISIONS_IN_TURN, *_OTHERS_IN_TURN, *TOPICS)) if name in TOPICS
]


@dataclass(frozen=True)
class Schedule:
    guild_id: int
    channel_id: int
    calendar: Calendar
    next_day: date
    """The first day not yet claimed. It moves back only when days from a wrong clock are withdrawn."""
    topics: tuple[str, ...] = ()
    """The server's own list. Empty for the track's."""
    level: Level | None = None
    role_id: int | None = None
    paused: bool = False
    problem: str | None = None
    """Why the last post failed."""
    track: Track = Track.EVERYTHING

    @property
    def due_at(self) -> datetime | None:
        return None if self.paused else self.calendar.due(self.next_day)


class DailyState(StrEnum):
    CLAIMED = "claimed"
    POSTED = "posted"
    REVEALED = "revealed"


@dataclass(frozen=True)
class Daily:
    guild_id: int
    day: date
    number: int
    posting: Posting
    state: DailyState = DailyState.CLAIMED
    channel_id: int | None = None
    message_id: int | None = None
    excused: bool = False
    """Missing it breaks no streak."""
    voided: bool = False
    """An admin took it out of the scores. A voided daily is excused too."""

    @property
    def closes_at(self) -> datetime:
        assert self.posting.closes_at is not None
        return self.posting.closes_at

    def is_open(self, now: datetime) -> bool:
        return self.state is not DailyState.REVEALED and now < self.closes_at


def level_for(day: date) -> Level:
    """Easier early in the week."""
    return _WEEK[day.weekday()]


def topics_for(track: Track, day: date, level: Level, is_first: bool) -> list[str]:
    """A track asks for a decision every day but Monday, and also in an advanced daily or a server's first.

    Foundations is there to teach the rest. It starts with that, and mixes the two below the advanced level.
    """
    decisions = [name for name in track.topics if name in DECISION_TOPICS]
    if level is Level.ADVANCED:
        return decisions
    if track is Track.FOUNDATIONS:
        return [name for name in track.topics if not is_first or name not in decisions]
    if day.weekday() == MONDAY and not is_first:
        return [name for name in track.topics if name not in decisions]
    return decisions


def next_topic(allowed: Sequence[str], recent: Sequence[str]) -> str:
    """The allowed topic that has waited longest. `recent` is the server's last topics, newest first."""
    candidates = [name for name in _ROTATION if name in allowed]
    return max(candidates, key=lambda name: recent.index(name) if name in recent else len(recent))


@dataclass(frozen=True)
class DayResult:
    """How a server did on one daily, leaving out those who knew the answer beforehand."""

    votes: tuple[int, ...]
    top_players: int
    """How many chose a best option."""
    top_names: tuple[str, ...]
    """Those of them who may be named."""
    server_streak: int


def names_to_show(names: Sequence[str], seed: int) -> list[str]:
    """Picks at random when there are too many: speed would favour a time zone, and the alphabet a name."""
    shown = names if len(names) <= MOST_NAMED else Random(seed).sample(sorted(names), MOST_NAMED)
    return sorted(shown, key=str.casefold)
