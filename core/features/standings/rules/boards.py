"""The kinds of leaderboard, and a page of one."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from core.features.daily.rules.spans import Span

PAGE_SIZE = 10
ANSWERS_FOR_RATING = 20
SETTLED_DEVIATION = 100
"""A rating is ranked less twice its deviation above this, so from here on more answers alone add nothing."""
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
    """Of the period."""
    least_answers: int
    """For accuracy."""
    now: datetime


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
    """Before the latest daily, on a board that shows movement. None for a newcomer."""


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
    """An old button may ask for a page that is no longer there."""
    return max(0, min(number, page_count(size, page_size) - 1))


def answers_for_accuracy(closed_dailies: int) -> int:
    """Half of the period's closed dailies, within limits, and never more than could have been answered."""
    half = min(_MOST_FOR_ACCURACY, max(_FEWEST_FOR_ACCURACY, -(-closed_dailies // 2)))
    return max(1, min(half, closed_dailies))
