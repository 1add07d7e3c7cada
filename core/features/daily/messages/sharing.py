"""A member's result on the daily, fit to show the channel."""

from collections.abc import Sequence
from datetime import datetime

from core.answers.messages import GRADE_MARKS, NAME_LENGTH
from core.drills.scenario import Grade
from core.features.daily.messages.challenge import daily_link, daily_name
from core.features.daily.messages.streaks import streak_line
from core.features.daily.rules.challenge import Daily
from core.features.daily.rules.streaks import Streak
from core.messages.message import Message
from core.text import count, escape

DAYS_SHOWN = 7
_NO_GRADE = "⬜"


def shared_result(
    name: str,
    daily: Daily,
    grade: Grade | None,
    earlier: Sequence[Grade | None],
    streak: Streak,
    now: datetime,
) -> Message:
    """While the daily is open, the message is the same whatever was chosen.

    With two options, a grade and a guess at what a friend would do give the answer away.
    """
    marks = [GRADE_MARKS[each] if each else _NO_GRADE for each in earlier]
    played = f"**{escape(name, NAME_LENGTH)}** played {daily_link(daily, daily_name(daily))}"
    if daily.is_open(now):
        played, mark = f"{played}. The result is 🔒 until it closes.", "🔒"
    elif grade is None:
        played, mark = f"{played}, unscored.", _NO_GRADE
    else:
        played, mark = f"{played}: {GRADE_MARKS[grade]} {grade}, {grade.points} points.", GRADE_MARKS[grade]
    history = [f"Last {count(len(marks) + 1, 'daily', 'dailies')}: {''.join(marks)}{mark}"] if marks else []
    return Message(text="\n".join((played, *history, streak_line(streak))))
