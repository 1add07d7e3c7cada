"""A member's streak, in words."""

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


def streak_message(streak: Streak, unanswered_today: bool, server_streak: int, reminder_line: str) -> Message:
    lines = [streak_line(streak)]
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
