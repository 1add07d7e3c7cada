"""A question and its answers as a member reads them, under the longest headings and notes that are usual."""

import re
from datetime import UTC, date, datetime
from types import SimpleNamespace

from core.answers.rules import Posting
from core.features.coach.messages import drills
from core.features.coach.rules.picking import Reason
from core.features.daily.messages import challenge
from core.features.daily.messages.streaks import change_lines
from core.features.daily.rules.streaks import Streak, StreakChange
from core.features.quiz import messages as quiz_messages
from core.messages.layout import terminal_text
from core.pictures.picture import Picture
from core.text import plain

QUESTION_BUDGET, ANSWER_BUDGET = 300, 500
NOW = datetime(2026, 3, 2, tzinfo=UTC)
PICTURE = Picture(b"", "")
LONGEST_REASON = max(
    (
        drills.reason_line(SimpleNamespace(reason=each), None, None)
        for each in Reason
        if each is not Reason.ASKED
    ),
    key=len,
)
EARNS_A_FREEZE = change_lines(StreakChange(Streak(length=104, freezes=1), 0, Streak(length=105, freezes=2)))


def seen(message):
    """Every character above the buttons: the note, the title, the text and the footer."""
    text = "\n".join((plain(message.text), terminal_text(message.report)))
    return re.sub(r"\n+", "\n", re.sub(r"<t:\d+:R>", "in 30 seconds", text)).strip()


def check_budgets(scenario):
    posting = Posting(1, "drill", scenario, NOW)
    daily = SimpleNamespace(number=365, day=date(2026, 3, 25), posting=posting, closes_at=NOW, voided=False)
    quiz, turn = SimpleNamespace(number=12, length=10, seconds=120), SimpleNamespace(turn=10, posting=posting)
    for question in (
        challenge.challenge_message(daily, PICTURE),
        drills.question_message(posting, PICTURE, LONGEST_REASON, place=10),
        quiz_messages.question_message(quiz, turn, PICTURE),
    ):
        assert len(seen(question)) <= QUESTION_BUDGET, seen(question)
    for choice in range(len(scenario.options)):
        answer = challenge.result_message(daily, choice, PICTURE, *EARNS_A_FREEZE, scored=True, played=True)
        assert len(seen(answer)) <= ANSWER_BUDGET, seen(answer)
