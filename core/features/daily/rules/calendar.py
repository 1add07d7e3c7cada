"""When a server's daily challenge is due."""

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
