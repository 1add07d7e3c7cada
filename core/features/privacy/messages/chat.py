"""What `/privacy` says."""

from core.features.privacy.rules import LONGEST_BACKUP_DAYS
from core.messages.message import Button, Message, action
from core.messages.report import Download, Report
from core.text import count

NOTHING_HELD = Message(Report("I hold nothing on you", ("There is nothing to show or to delete.",)))
KEPT = Message(Report("Nothing was deleted", ("Your data is as it was.",)))

_BACKUPS = (
    f"Copies in my automatic backups are gone within {LONGEST_BACKUP_DAYS} days. "
    "Messages already in Discord stay there."
)


def export_message(file: Download, part: int, parts: int, rows: int) -> Message:
    if part > 1:
        return Message(Report(f"Your data, part {part}", download=file))
    lines = [f"This is all that I hold on you, from every server and from DMs: {count(rows, 'record')}."]
    if parts > 1:
        lines.append(f"It is too big for one file, so it comes in {parts} zipped parts.")
    lines.append("It is JSON, which any text editor opens. `/privacy delete` erases it all.")
    return Message(Report("Your data", tuple(lines), download=file))


def erasure_question(member_id: int) -> Message:
    lines = (
        "This erases your answers, streaks, points, ratings, saved hands and notes, in **every server**. "
        "It cannot be undone.",
        "",
        "For a copy first, use `/privacy export`. To leave the boards and keep it all, use `/privacy hide`.",
        "",
        _BACKUPS,
    )
    buttons = (
        Button("Delete everything", action("privacy-delete", member_id), "danger"),
        Button("Keep my data", action("privacy-keep", member_id)),
    )
    return Message(Report("Delete all your data?", lines), rows=(buttons,), tone="warning")


def erased_message(live_answers: int) -> Message:
    lines = ["If you play again, you start afresh, and your name shows on the boards.", "", _BACKUPS]
    if live_answers:
        lines.append("")
        lines.append(
            f"You had answered {count(live_answers, 'question')} still open. So that nobody gets a second "
            "try, a scrambled mark of your id stays with each until it has closed."
        )
    return Message(Report("Your data is deleted", tuple(lines)), tone="good")


def visibility_message(member_id: int, hidden: bool) -> Message:
    lines: tuple[str, ...]
    if hidden:
        title, button = "You are hidden", "Show me again"
        lines = (
            "You are off the boards in every server, and my public messages no longer name you.",
            "",
            "Your streaks, points and ratings go on counting. To come back, use `/privacy show`.",
            "⚠️ If a season closes while you are hidden, you get no place in it, even if you come back later.",
        )
    else:
        title, button = "You are on the boards", "Hide me"
        lines = ("Your name shows with your points again.", "To leave the boards, use `/privacy hide`.")
    rows = ((Button(button, action("privacy-hide", member_id, int(not hidden))),),)
    return Message(Report(title, lines), rows=rows)
