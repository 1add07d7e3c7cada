"""The daily challenge's messages to members."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from core.answers import messages as spot_messages
from core.answers.messages import GRADE_MARKS, NAME_LENGTH
from core.drills.scenario import Grade
from core.drills.syllabus import TOPICS
from core.features.daily.messages.streaks import server_streak_line, streak_line
from core.features.daily.rules.challenge import Daily, DayResult, names_to_show
from core.features.daily.rules.streaks import Streak
from core.messages.message import Button, Message, action, message_link, timestamp
from core.pictures.picture import Picture
from core.text import count, escape

CLOSED_NOTICE = "This has closed: answers are now practice."
VOIDED_NOTICE = "An admin has voided this challenge: it scores no points and breaks no streak."
NOT_SET_UP = "This server has no daily challenge yet. An admin can start one with `/daily setup`."
PRACTISE = Button("Practise", action("deal", "", ""))
DAYS_SHOWN = 7
_NO_GRADE = "⬜"


def daily_name(daily: Daily) -> str:
    return f"Daily #{daily.number}"


def daily_link(daily: Daily, words: str) -> str:
    if daily.channel_id is None or daily.message_id is None:
        return words
    return f"[{words}]({message_link(daily.guild_id, daily.channel_id, daily.message_id)})"


def _credit(daily: Daily, author: str | None) -> tuple[str, ...]:
    if author is None:
        return ()
    if daily.posting.scenario.topic in TOPICS:
        return (f"✍️ Set by {escape(author, NAME_LENGTH)}, and graded by Railbird.",)
    return (f"✍️ Written by {escape(author, NAME_LENGTH)}. The answer is theirs, not computed.",)


def challenge_note(daily: Daily, is_open: bool = True) -> str:
    """The text above the question."""
    rule = f"One try, in private. Closes {timestamp(daily.closes_at)}."
    voided = (VOIDED_NOTICE,) if daily.voided else ()
    return "\n".join((*voided, rule if is_open else CLOSED_NOTICE))


def challenge_message(
    daily: Daily, picture: Picture | None, role_id: int | None = None, author: str | None = None
) -> Message:
    title = f"{daily_name(daily)} · {daily.day:%a} {daily.day.day} {daily.day:%b}"
    message = spot_messages.question_message(daily.posting, title, picture, challenge_note(daily))
    assert message.report is not None
    report = replace(message.report, lines=(*message.report.lines, *_credit(daily, author)))
    return replace(message, report=report, ping_role=role_id)


def result_message(
    daily: Daily, choice: int, picture: Picture | None, *notes: str, scored: bool, played: bool
) -> Message:
    share = [Button("Post without spoilers", action("daily-share", daily.posting.id))] if played else []
    voided = (VOIDED_NOTICE,) if daily.voided else ()
    return spot_messages.answer_message(
        daily.posting.scenario, choice, picture, *voided, *notes, scored=scored, buttons=[PRACTISE, *share]
    )


def thread_name(daily: Daily) -> str:
    return f"{daily_name(daily)}: {spot_messages.topic_title(daily.posting.scenario)}"


def _top_players(daily: Daily, result: DayResult) -> str:
    if not result.top_players:
        return "Nobody found the best answer."
    shown = names_to_show(result.top_names, daily.posting.id)
    names = ", ".join(escape(name, NAME_LENGTH) for name in shown)
    if len(shown) == result.top_players:
        return f"🏅 Top {'player' if len(shown) == 1 else 'players'}: {names}"
    found = f"🏅 {count(result.top_players, 'player')} found it"
    if len(shown) < len(result.top_names):
        return f"{found}. {len(shown)} of them, drawn by lot: {names}"
    return f"{found}, including {names}" if shown else f"{found}."


def reveal_message(daily: Daily, result: DayResult, picture: Picture | None, author: str | None) -> Message:
    scenario = daily.posting.scenario
    spot, best = daily_link(daily, "this spot"), f"**{escape(scenario.best.label)}**"
    lines = [f"The best answer to {spot} was {best}."]
    if daily.voided:
        lines = [VOIDED_NOTICE, f"The answer given for {spot} was {best}, and may be wrong."]
    notes = [*_credit(daily, author), "**Votes**", *spot_messages.vote_split(scenario, result.votes)]
    if any(result.votes) and not daily.voided:
        notes.append(_top_players(daily, result))
    if result.server_streak:
        notes.append(server_streak_line(result.server_streak))
    return Message(
        spot_messages.reveal_report(scenario, f"{daily_name(daily)}: the answer", lines, picture, *notes),
        rows=(spot_messages.about_buttons(scenario),),
        tone="warning" if daily.voided else "neutral",
    )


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
