"""Reminders of the daily."""

from collections.abc import Sequence

from core.features.daily.messages.challenge import daily_link, daily_name
from core.features.daily.rules.challenge import Daily
from core.features.reminders.rules import Reminder, ReminderState
from core.messages.message import Button, Message, action, timestamp
from core.text import count

_MOST_LISTED = 8
_STOP = ((Button("Stop reminders", action("remind-stop")),),)

STOPPED = Message(text="Reminders are off in every server. `/remind` in a server turns them back on.")
SWITCHED_OFF = Message(text="Reminders are off for this server. `/remind` turns them on.")


def switched_on(hours: int) -> Message:
    return Message(
        text=f"If you have not answered the daily {count(hours, 'hour')} before it closes, I'll DM you, "
        "once a day at most. Allow DMs from this server: if one bounces, I switch reminders off.",
        rows=_STOP,
    )


def reminder(waiting: Sequence[Daily]) -> Message:
    lines = ["⏰ You asked for a reminder. Still unanswered:"]
    for daily in waiting[:_MOST_LISTED]:
        where = f" in <#{daily.channel_id}>" if daily.channel_id else ""
        lines.append(f"{daily_link(daily, daily_name(daily))}{where}, closing {timestamp(daily.closes_at)}")
    if len(waiting) > _MOST_LISTED:
        lines.append(f"And {len(waiting) - _MOST_LISTED} more.")
    return Message(text="\n".join(lines), rows=_STOP)


def status_line(reminder: Reminder) -> str:
    if reminder.state is ReminderState.ON:
        return f"⏰ Reminders are on, {count(reminder.hours, 'hour')} before the daily closes."
    why = {
        ReminderState.DMS_CLOSED: ", because I could not DM you",
        ReminderState.LEFT: ", because you had left the server",
    }
    return f"Reminders are off{why.get(reminder.state, '')}. `/remind` turns them on."
