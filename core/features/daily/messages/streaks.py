"""A member's streak, in words."""

from datetime import date

from core.features.daily.rules.calendar import Span
from core.features.daily.rules.streaks import DAYS_PER_FREEZE, MAX_FREEZES, Streak, StreakChange
from core.messages.message import Message
from core.messages.report import Report
from core.text import count


def streak_line(streak: Streak) -> str:
    freezes = f" · 🧊 {count(streak.freezes, 'freeze')}" if streak.freezes else ""
    return f"🔥 Streak: **{count(streak.length, 'day')}**{freezes}"


def server_streak_line(days: int) -> str:
    return f"🏠 Server streak: **{count(days, 'day')}**"


def change_lines(change: StreakChange) -> tuple[str, ...]:
    kept = change.before.after_missing(change.missed)
    lines = [streak_line(change.after)]
    if change.missed and kept.length:
        lines.append(f"Your freezes covered {count(change.missed, 'missed day')}.")
    elif change.missed and change.before.length > 1:
        lines.append(
            f"Your last streak ended at {count(change.before.length, 'day')}. This starts a new one."
        )
    if change.after.freezes > kept.freezes:
        lines.append("You earned a freeze: it will cover a day that you miss.")
    return tuple(lines)


def streak_message(
    as_played: Streak,
    missed: int,
    frozen_day: date | None,
    unanswered_today: bool,
    server_streak: int,
    reminder_line: str,
) -> Message:
    """`missed` counts the days since the last one played. `frozen_day` is the last that a freeze covered."""
    streak = as_played.after_missing(missed)
    lines = [streak_line(streak)]
    if frozen_day:
        earlier = ", and another on the daily before" if missed > 1 else ""
        lines.append(f"You spent a freeze on {Span(frozen_day, frozen_day)}{earlier}.")
    elif missed and as_played.length > 1:
        lines.append(f"Your last streak ended at {count(as_played.length, 'day')}.")
    if unanswered_today:
        lines.append("Today's challenge is waiting for you: `/today`.")
    lines += ["", f"Best: {count(streak.best, 'day')}. Played: {count(streak.played, 'day')}."]
    if streak.freezes < MAX_FREEZES:
        lines.append(f"Next freeze in {count(streak.days_to_next_freeze, 'more day')} played.")
    lines += ["", server_streak_line(server_streak), reminder_line]
    footer = (
        f"Any answer keeps a streak going, and anyone's keeps the server's. "
        f"Every {DAYS_PER_FREEZE} days played earn a freeze, "
        f"{MAX_FREEZES} at most, and each covers one missed day."
    )
    return Message(Report("Your streak", tuple(lines), footer=footer))
