"""What `/privacy` says, and a member's data as files that they can read."""

import io
import json
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

from core.features.privacy.rules import LONGEST_BACKUP_DAYS, SOMEONE_ELSE, HeldRows
from core.messages.message import Button, Message, action
from core.messages.report import Download, Report
from core.text import count

NOTHING_HELD = Message(Report("I hold nothing on you", ("There is nothing to show or to delete.",)))
KEPT = Message(Report("Nothing was deleted", ("Your data is as it was.",)))

_BACKUPS = (
    f"Copies in my automatic backups are gone within {LONGEST_BACKUP_DAYS} days. "
    "Messages already in Discord stay there."
)

FILE_BYTES = 10 * 2**20 - 2**16
"""Discord's limit, less room for the rest of the message."""

_ABOUT = (
    "All that Railbird holds on you, one list for each of its tables. Times are in UTC, a flag is 0 or 1, "
    f"and a guild is a Discord server. Where you share a row, '{SOMEONE_ELSE}' stands for their id."
)


def export_messages(files: Sequence[Download], rows: int) -> list[Message]:
    lines = [f"This is all that I hold on you, from every server and from DMs: {count(rows, 'record')}."]
    if len(files) > 1:
        lines.append(f"It is too big for one file, so it comes in {len(files)} zipped parts.")
    lines.append("It is JSON, which any text editor opens. `/privacy delete` erases it all.")
    return [
        Message(Report("Your data", tuple(lines), download=files[0])),
        *(Message(Report(f"Your data, part {n}", download=file)) for n, file in enumerate(files[1:], 2)),
    ]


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


def export_files(records: HeldRows, now: datetime, limit: int = FILE_BYTES) -> list[Download]:
    """One JSON file. If that is too big it is zipped, in as many parts as it takes, each whole in itself."""
    whole = _document(records, now)
    if len(whole) <= limit:
        return [Download("railbird-data.json", whole)]
    parts = _zipped_parts(records, now, limit, "")
    if len(parts) == 1:
        return [Download("railbird-data.zip", parts[0])]
    return [Download(f"railbird-data-{n}-of-{len(parts)}.zip", part) for n, part in enumerate(parts, 1)]


def _zipped_parts(records: HeldRows, now: datetime, limit: int, suffix: str) -> list[bytes]:
    """`suffix` keeps the parts from overwriting each other when unzipped into one folder."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        entry = zipfile.ZipInfo(f"railbird-data{suffix}.json", now.timetuple()[:6])
        archive.writestr(entry, _document(records, now), zipfile.ZIP_DEFLATED)
    rows = [(table, row) for table, held in records.items() for row in held]
    if packed.tell() <= limit or len(rows) == 1:
        return [packed.getvalue()]
    halves: tuple[HeldRows, HeldRows] = ({}, {})
    for place, (table, row) in enumerate(rows):
        halves[place >= len(rows) // 2].setdefault(table, []).append(row)
    return [
        part for n, half in enumerate(halves, 1) for part in _zipped_parts(half, now, limit, f"{suffix}-{n}")
    ]


def _document(records: HeldRows, now: datetime) -> bytes:
    tables = {
        table: [{column: _readable(column, value) for column, value in row.items()} for row in rows]
        for table, rows in records.items()
    }
    document = {"about": _ABOUT, "exported_at": now.isoformat(timespec="seconds"), "tables": tables}
    return json.dumps(document, indent=2, ensure_ascii=False).encode(errors="backslashreplace")


def _readable(column: str, value: object) -> object:
    if isinstance(value, int) and column.endswith("_at"):
        return datetime.fromtimestamp(value / 1000, UTC).isoformat(timespec="milliseconds") if value else None
    if isinstance(value, int) and (column == "id" or column.endswith("_id") or value > 2**53):
        # Most JSON readers would round an id.
        return str(value)
    if isinstance(value, str) and column in ("body", "options"):
        with suppress(ValueError):
            return json.loads(value)
    return value
