"""What a member asked `/drill` for, and the runs of ten that their drills fall into."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from core.drills.scenario import Level, Scenario
from core.drills.tracks import Track

RUN_LENGTH = 10
LONGEST_PAUSE = timedelta(hours=1)
OWN_HANDS = "own-hands"
"""In place of a topic: the spots saved from the member's hands while any is due, then the coach's choice."""


@dataclass(frozen=True)
class Mode:
    """What the member asked for. The coach picks whichever is None, from the track."""

    topic: str | None = None
    level: Level | None = None
    track: Track = Track.EVERYTHING


@dataclass(frozen=True)
class AnsweredDrill:
    mode: Mode
    is_repeat: bool
    place: int
    """In its run, from 1."""
    scenario: Scenario
    choice: int
    gain: float
    """The change in the overall rating."""
    answered_at: datetime


def next_place(last: AnsweredDrill | None, mode: Mode, now: datetime) -> int:
    """A run ends after ten answers, a change of mode or a long pause."""
    if last is None or last.mode != mode or now - last.answered_at > LONGEST_PAUSE:
        return 1
    return last.place % RUN_LENGTH + 1
