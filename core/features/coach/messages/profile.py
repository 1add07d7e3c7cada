"""A member's profile, in words."""

from core.drills.syllabus import TOPICS
from core.features.coach.messages.drills import deal_button
from core.features.coach.rules.leaks import LEAST_TIMES, RECENT_ANSWERS, Leak
from core.features.coach.rules.progress import Progress
from core.features.coach.rules.runs import Mode
from core.features.daily.rules.streaks import Streak
from core.messages.message import Button, Message, action
from core.messages.report import Report, Section
from core.pictures.picture import Picture
from core.text import count, number, percent

_TITLE = "Your profile"
_SEALED = "Answers in a quiz or duel that is still open will show here once it closes."


def empty_profile(due: int, has_sealed: bool) -> Message:
    lines = (
        "Nothing here yet, and one spot is all it takes to start.",
        "As you answer drills and daily challenges, this page fills with your rating, how you do in each "
        "topic, the days you played, and any mistakes that keep coming back.",
        *_waiting_lines(due, has_sealed),
    )
    return Message(Report(_TITLE, lines), rows=((deal_button("Deal my first spot", Mode()),),))


def profile_message(
    progress: Progress, picture: Picture | None, daily: Streak, due: int, has_sealed: bool
) -> Message:
    overall = progress.overall
    lines = [
        f"Rating **{number(overall.rating, 0)}** ± {overall.deviation:.0f}. "
        f"{percent(progress.accuracy, 0)} right in {count(progress.answers, 'rated answer')}.",
        f"Played {count(progress.days_in_a_row, 'day')} in a row." if progress.days_in_a_row > 1 else "",
        f"🔥 Daily challenge streak here: {count(daily.length, 'day')}." if daily.length else "",
    ]
    if progress.weakest:
        tally = progress.tallies[progress.weakest]
        lines.append(
            f"Weakest topic: **{TOPICS[progress.weakest].title}**, "
            f"{tally.right:,} of {tally.answers:,} right."
        )
    no_leaks = (
        f"None found yet. I name a mistake once you have made it {LEAST_TIMES} times or more, "
        "and too often for it to be chance.",
    )
    report = Report(
        _TITLE,
        (*filter(None, lines), *_waiting_lines(due, has_sealed)),
        sections=(Section("Top leaks", tuple(map(_leak_line, progress.leaks)) or no_leaks),),
        picture=picture,
        footer="± is how unsure the rating still is. EV lost is what your choices gave up, on average, as a "
        f"share of the pot. Leaks come from your last {RECENT_ANSWERS} answers.",
    )
    buttons = [deal_button("Drill", Mode())]
    if focus := progress.leaks[0].topic if progress.leaks else progress.weakest:
        buttons.append(deal_button(f"Drill: {TOPICS[focus].title}", Mode(focus)))
        buttons.append(Button("Read the lesson", action("learn", focus)))
    return Message(report, rows=(tuple(buttons),))


def _leak_line(leak: Leak) -> str:
    return f"• **{leak.sentence}**: {leak.times} of {leak.misses} misses ({TOPICS[leak.topic].title})."


def _waiting_lines(due: int, has_sealed: bool) -> list[str]:
    lines = [f"{count(due, 'review is', 'reviews are')} due in `/drill`."] if due else []
    return [*lines, _SEALED] if has_sealed else lines
