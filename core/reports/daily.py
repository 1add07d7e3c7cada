"""The daily challenge's messages to members."""

from collections.abc import Sequence
from datetime import datetime

from core.pictures.picture import Picture
from core.reports import spots
from core.reports.message import Button, Message, action, message_link
from core.reports.report import Report
from core.study.daily import Daily
from core.text import escape

CLOSED_NOTICE = "This challenge has closed. The buttons still work, as unscored practice."
PRACTISE = Button("Practise", action("deal", "", ""))


def timestamp(moment: datetime, style: str = "R") -> str:
    """Discord shows it in each reader's own zone: R is relative, t a time, f a date and time."""
    return f"<t:{int(moment.timestamp())}:{style}>"


def daily_name(daily: Daily) -> str:
    return f"Daily #{daily.number}"


def daily_link(daily: Daily, words: str) -> str:
    if daily.channel_id is None or daily.message_id is None:
        return words
    return f"[{words}]({message_link(daily.guild_id, daily.channel_id, daily.message_id)})"


def challenge_message(daily: Daily, picture: Picture | None, role_id: int | None = None) -> Message:
    title = f"{daily_name(daily)} · {daily.day:%a} {daily.day.day} {daily.day:%b}"
    note = f"Your first click counts, and only you see the result. Closes {timestamp(daily.closes_at)}."
    report = spots.question_report(daily.posting.scenario, title, picture)
    return Message(report, text=note, rows=(spots.option_buttons(daily.posting),), ping_role=role_id)


def result_message(daily: Daily, choice: int, picture: Picture | None, *notes: str, scored: bool) -> Message:
    return spots.answer_message(
        daily.posting.scenario, choice, picture, *notes, scored=scored, buttons=[PRACTISE]
    )


def thread_name(daily: Daily) -> str:
    return f"{daily_name(daily)}: {spots.topic_title(daily.posting.scenario)}"


def reveal_message(daily: Daily, votes: Sequence[int], picture: Picture | None) -> Message:
    scenario = daily.posting.scenario
    lines = (
        f"The best answer to {daily_link(daily, 'this spot')} was **{escape(scenario.best.label)}**.",
        "",
        *spots.vote_split(scenario, votes),
    )
    report = Report(
        f"{daily_name(daily)}: the answer",
        lines,
        sections=spots.explanation(scenario),
        picture=picture,
        footer=spots.spot_footer(scenario),
    )
    return Message(report)
