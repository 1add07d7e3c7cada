"""A member's data as files that they can read."""

import io
import json
import zipfile
from contextlib import suppress
from datetime import UTC, datetime

from core.features.privacy.rules import SOMEONE_ELSE, HeldRows
from core.messages.report import Download

FILE_BYTES = 10 * 2**20 - 2**16
"""Discord's limit, less room for the rest of the message."""

_ABOUT = (
    "All that Railbird holds on you, one list for each of its tables. Times are in UTC, a flag is 0 or 1, "
    f"and a guild is a Discord server. Where you share a row, '{SOMEONE_ELSE}' stands for their id."
)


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
