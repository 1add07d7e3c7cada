"""What a profile shows."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime

from core.features.coach.rules.glicko import Glicko
from core.features.coach.rules.leaks import Leak
from core.features.daily.rules.calendar import DAY

SHOWN_LEAKS = 3


@dataclass(frozen=True)
class Tally:
    answers: int
    right: int
    mean_loss: float | None
    """As a share of the pot, over the spots that have a price."""

    @property
    def accuracy(self) -> float:
        return self.right / self.answers


@dataclass(frozen=True)
class RatingPoint:
    answers: int
    at: datetime
    rating: float
    deviation: float


@dataclass(frozen=True)
class Progress:
    """What a profile shows, for a member with at least one rated answer."""

    name: str
    overall: Glicko
    history: tuple[RatingPoint, ...]
    """Oldest first and in local time, ending with the present."""
    tallies: Mapping[str, Tally]
    """By topic, in the syllabus's order."""
    weakest: str | None
    leaks: tuple[Leak, ...]
    answers_by_day: Mapping[date, int]
    today: date

    @property
    def answers(self) -> int:
        return sum(tally.answers for tally in self.tallies.values())

    @property
    def accuracy(self) -> float:
        return sum(tally.right for tally in self.tallies.values()) / self.answers

    @property
    def days_in_a_row(self) -> int:
        """Consecutive days with an answer. Today does not break the run until it is over."""
        day = last = self.today if self.today in self.answers_by_day else self.today - DAY
        while day in self.answers_by_day:
            day -= DAY
        return (last - day).days
