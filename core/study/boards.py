"""The periods that points are totalled over, and a page of a leaderboard."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

PAGE_SIZE = 10


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL_TIME = "all"

    def key(self, day: date) -> str:
        """The name under which this period's total is kept, for a challenge of that day."""
        if self is Period.WEEK:
            return f"{day:%G-W%V}"
        return f"{day:%Y-%m}" if self is Period.MONTH else "all"


@dataclass(frozen=True)
class Standing:
    rank: int
    """Equal scores share a rank: 1, 2, 2, 4."""
    member_id: int
    name: str
    points: int
    answers: int


@dataclass(frozen=True)
class Board:
    period: Period
    page: int
    size: int
    standings: tuple[Standing, ...]
    own: Standing | None

    @property
    def pages(self) -> int:
        return page_count(self.size)


def page_count(size: int) -> int:
    return max(1, -(-size // PAGE_SIZE))
