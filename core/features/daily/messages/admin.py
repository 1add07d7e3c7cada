"""What admins are told about their server's daily challenge, and what is said when they void one."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from core.answers.messages import topic_list
from core.features.daily.messages.challenge import daily_link, daily_name
from core.features.daily.rules.challenge import Daily, Schedule
from core.messages.message import Button, Message, action, timestamp
from core.messages.report import Report
from core.text import count, escape


@dataclass(frozen=True)
class Outlook:
    """What will change the coming dailies, besides the server's own settings."""

    season_topics: Sequence[str]
    queued_spots: int
    flagged_spots: int


def status_message(
    title: str,
    schedule: Schedule,
    latest: Daily | None,
    answers: int,
    problems: Sequence[str],
    outlook: Outlook,
    now: datetime,
) -> Message:
    calendar = schedule.calendar
    lines = [f"⚠️ {problem}" for problem in problems]
    if schedule.due_at is None:
        lines.append("**Paused.** No streak breaks meanwhile. `/daily resume` starts it again.")
    elif schedule.due_at <= now:
        lines.append("**Next:** due now, so it appears within a minute. `/daily post` puts it up at once.")
    else:
        lines.append(f"**Next:** {timestamp(schedule.due_at, 'f')}, {timestamp(schedule.due_at)}")
    if latest is not None:
        state = "open" if latest.is_open(now) else "closed"
        lines.append(
            f"**Latest:** {daily_link(latest, daily_name(latest))}, {state}, {count(answers, 'answer')}"
        )
    lines += [
        "",
        f"**Time:** {calendar.post_time:%H:%M} {escape(calendar.zone)}",
        f"**Track:** {schedule.track}",
        f"**Topics:** {topic_list(schedule.topics)}. `/daily setup topic:all` goes back to the track's."
        if schedule.topics
        else "**Topics:** the track's, in rotation",
        f"**Level:** {schedule.level or 'easier early in the week'}",
    ]
    if outlook.season_topics:
        lines.append(f"**The season's topics, used instead:** {topic_list(outlook.season_topics)}")
    if outlook.queued_spots:
        lines.append(f"**Queued:** {count(outlook.queued_spots, 'spot')}, used first. See `/daily queue`.")
    if outlook.flagged_spots:
        lines.append(f"**Flagged:** {count(outlook.flagged_spots, 'spot')}. See `/daily flags`.")
    # Inside a report, a mention can show as a bare id.
    pinged = f"<@&{schedule.role_id}>" if schedule.role_id else "nobody"
    where = f"The challenge goes to <#{schedule.channel_id}>, and pings {pinged}."
    return Message(Report(title, tuple(lines)), where, tone="warning" if problems else "neutral")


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
