"""A member's wish to be reminded of a server's daily."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

DEFAULT_HOURS = 3
MAX_HOURS = 23
LEAST_GAP = timedelta(hours=23)
"""Between a member's reminders, from any server. A full day would make each come later than the last."""


class ReminderState(StrEnum):
    ON = "on"
    OFF = "off"
    DMS_CLOSED = "dms-closed"
    LEFT = "left"


@dataclass(frozen=True)
class Reminder:
    hours: int = DEFAULT_HOURS
    """How long before the daily closes."""
    state: ReminderState = ReminderState.OFF


@dataclass(frozen=True)
class Recipient:
    """A member whose reminder of this server's daily is due."""

    guild_id: int
    member_id: int
    dm_channel_id: int | None
    """None until we first write to them."""
