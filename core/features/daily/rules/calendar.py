"""When a server's daily is due, and the runs of days that points are totalled over."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

DAY = timedelta(days=1)


@dataclass(frozen=True)
class Calendar:
    post_time: time = time(9)
    zone: str = "UTC"

    def local_day(self, now: datetime) -> date:
        return now.astimezone(ZoneInfo(self.zone)).date()

    def due(self, day: date) -> datetime:
        """When the clocks change, a repeated time is due the first time, and a skipped one an hour later."""
        return datetime.combine(day, self.post_time, ZoneInfo(self.zone)).astimezone(UTC)

    def current_day(self, now: datetime) -> date:
        """The last day whose challenge has come due."""
        day = self.local_day(now)
        while self.due(day) > now:
            day -= DAY
        return day


@dataclass(frozen=True)
class Span:
    first: date
    last: date

    @staticmethod
    def week_of(day: date) -> "Span":
        monday = day - timedelta(days=day.weekday())
        return Span(monday, monday + timedelta(days=6))

    @staticmethod
    def month_of(day: date) -> "Span":
        return Span(day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1]))

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def key(self) -> str:
        """What its totals are stored under. A season that is exactly a month shares the month's."""
        return "all" if self == ALL_TIME else f"{self.first}+{self.days}"

    def team_key(self, role_id: int) -> str:
        """The key for what members scored in the span while they played for a team."""
        return f"{self.key}/{role_id}"

    def holds(self, day: date) -> bool:
        return self.first <= day <= self.last

    def overlaps(self, other: "Span") -> bool:
        return self.first <= other.last and other.first <= self.last

    def __str__(self) -> str:
        """2–14 Mar 2026, or 28 Feb – 3 Mar 2026."""
        first, last = self.first, self.last
        end = f"{last.day} {last:%b %Y}"
        if first == last:
            return end
        if first.year != last.year:
            return f"{first.day} {first:%b %Y} – {end}"
        return f"{first.day}–{end}" if first.month == last.month else f"{first.day} {first:%b} – {end}"


ALL_TIME = Span(date.min, date.max)


def calendar_spans(day: date) -> set[Span]:
    """The totals that a day counts towards whatever the season."""
    return {Span.week_of(day), Span.month_of(day), ALL_TIME}
