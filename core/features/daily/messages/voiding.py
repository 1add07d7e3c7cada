"""Voiding a daily, as its admin and its channel are told."""

from core.features.daily.messages.challenge import daily_link, daily_name
from core.features.daily.rules.challenge import Daily
from core.messages.message import Button, Message, action
from core.messages.report import Report
from core.text import count


def confirmation(daily: Daily, answers: int, *, is_open: bool, season_closed: bool) -> Message:
    when = daily_link(daily, f"{daily.day:%a} {daily.day.day} {daily.day:%b %Y}")
    lines = [
        f"{when}, {'still open' if is_open else 'closed'}, with {count(answers, 'answer')}.",
        "",
        "• Its points come off every board, and it leaves ratings.",
        "• No streak is lost, whether or not a member answered.",
    ]
    if season_closed:
        lines.append("• Its season has ended. The final places are recounted, and the champion may change.")
    lines.append("• The channel is told. **This cannot be undone.**")
    buttons = (
        Button(f"Void {daily_name(daily)}", action("void-confirm", daily.number), "danger"),
        Button("Keep it", action("void-cancel")),
    )
    return Message(Report(f"Void {daily_name(daily)}?", tuple(lines)), rows=(buttons,), tone="warning")


def voided(daily: Daily, obstacle: str | None) -> Message:
    told = (
        f"⚠️ The channel cannot be told yet. {obstacle}" if obstacle else "I tell the channel within a minute."
    )
    return Message(text=f"{daily_name(daily)} is voided, and the scores are rebuilt. {told}")


def announcement(daily: Daily) -> Message:
    lines = (
        f"An admin has voided {daily_link(daily, 'this challenge')}. It scores no points, and the boards "
        "have been recounted without it.",
        "Nobody loses a streak: an answer still counts as a day played, and missing it breaks nothing.",
    )
    return Message(Report(f"{daily_name(daily)} is voided", lines), tone="warning")
