"""The kinds of leaderboard, and a page of one."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from core.features.daily.rules.calendar import Span
from core.features.daily.rules.challenge import Daily

PAGE_SIZE = 10
ANSWERS_FOR_RATING = 20
SETTLED_DEVIATION = 100
"""A board takes two points off a rating for each point of deviation above this, and none below it."""
_FEWEST_FOR_ACCURACY = 3
_MOST_FOR_ACCURACY = 20


class Period(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    SEASON = "season"
    ALL_TIME = "all"


class Measure(StrEnum):
    POINTS = "points"
    ACCURACY = "accuracy"
    STREAK = "streak"
    RATING = "rating"


@dataclass(frozen=True)
class Board:
    guild_id: int
    period: Period
    measure: Measure
    span: Span
    title: str
    """The period's name."""
    least_answers: int
    """How many answers it takes to be listed by accuracy."""
    now: datetime
    open_dailies: tuple[Daily, ...] = ()
    """The server's, oldest first. Their results are private until they close, so no board counts them."""

    @property
    def withheld(self) -> list[Daily]:
        """The open dailies that are in the period's running totals."""
        return [daily for daily in self.open_dailies if self.span.holds(daily.day)]


@dataclass(frozen=True)
class Turnout:
    """Who has played the open daily: all that a board tells of it, but for the viewer's own points."""

    daily: Daily
    players: int
    names: dict[int, str]
    """A few of them, by id."""
    own_points: int | None


@dataclass(frozen=True)
class Standing:
    place: int
    """Equal scores share a place: 1, 2, 2, 4."""
    member_id: int
    name: str
    score: int
    """Points, tenths of a per cent, days or rating points."""
    answers: int
    """The dailies answered in the period."""
    earlier_place: int | None = None
    """Before the last closed daily, on a board that shows movement. None for a newcomer."""


@dataclass(frozen=True)
class ExportRow:
    """A member's line in an export."""

    standing: Standing
    points: int
    right_answers: int


@dataclass(frozen=True)
class Page:
    number: int
    """From 0."""
    size: int
    """How many are on the whole board."""
    standings: tuple[Standing, ...]
    own: Standing | None
    shows_movement: bool = False


def page_count(size: int, page_size: int = PAGE_SIZE) -> int:
    return max(1, -(-size // page_size))


def nearest_page(number: int, size: int, page_size: int = PAGE_SIZE) -> int:
    """The page asked for, or the nearest that exists: an old button may name one that has gone."""
    return max(0, min(number, page_count(size, page_size) - 1))


def answers_for_accuracy(closed_dailies: int) -> int:
    """Half of the period's closed dailies, within limits, and never more than could have been answered."""
    half = min(_MOST_FOR_ACCURACY, max(_FEWEST_FOR_ACCURACY, -(-closed_dailies // 2)))
    return max(1, min(half, closed_dailies))
