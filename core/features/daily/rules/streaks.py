"""Streaks and freezes.

A streak runs over the challenges that a server really had, not over the calendar, so days without one and
changes of time zone break nothing.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date

MAX_FREEZES = 2
DAYS_PER_FREEZE = 7


@dataclass(frozen=True)
class Streak:
    length: int = 0
    best: int = 0
    freezes: int = 0
    played: int = 0
    last_day: date = date.min

    @property
    def days_to_next_freeze(self) -> int:
        return DAYS_PER_FREEZE - self.played % DAYS_PER_FREEZE

    def after_missing(self, days: int) -> "Streak":
        """A freeze covers a day without adding to the streak."""
        if days > self.freezes:
            return replace(self, length=0, freezes=0)
        return replace(self, freezes=self.freezes - days)

    def after_playing(self, day: date) -> "Streak":
        freezes = min(MAX_FREEZES, self.freezes + (self.days_to_next_freeze == 1))
        return Streak(self.length + 1, max(self.best, self.length + 1), freezes, self.played + 1, day)


@dataclass(frozen=True)
class StreakChange:
    before: Streak
    missed: int
    after: Streak


def replay(played: Iterable[date], required: Sequence[date]) -> Streak:
    """The streak as of the last day played. Both lists are in order; `required` leaves out excused days."""
    streak = Streak()
    for day in played:
        missed = bisect_left(required, day) - bisect_right(required, streak.last_day)
        streak = streak.after_missing(missed).after_playing(day)
    return streak
