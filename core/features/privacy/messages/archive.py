"""A member's data as files that they can read. It goes through unnamed temporary files, not memory."""

import json
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from tempfile import TemporaryFile
from typing import IO

from core.features.privacy.rules import SOMEONE_ELSE, HeldRow

FILE_BYTES = 10 * 2**20 - 2**16
"""Discord's limit, less room for the rest of the message."""
_HELD_BACK_BYTES = 2**17
"""More than the compressor keeps to itself, with the zip's closing records."""
_ABOUT = (
    "All that Railbird holds on you, one list for each of its tables. Times are in UTC, a flag is 0 or 1, "
    f"and a guild is a Discord server. Where you share a row, '{SOMEONE_ELSE}' stands for their id."
)

_PIECE_BYTES = 2**16
_LARGE = 2**20

_Record = tuple[bytes, int, Iterator[bytes]]
"""A table's name, and the size and the pieces of one of its rows as JSON. They are read from disk."""


class Archive(ExitStack):
    """`add` and `files` block, so they belong in a thread. Leaving it deletes the files."""

    def __init__(self) -> None:
        super().__init__()
        self.rows = 0
        self._spool = self._new_file()

    def add(self, table: str, rows: Iterable[HeldRow]) -> None:
        for row in rows:
            # The first release kept a whole file in a calculation. Parsing that would copy it many times.
            options = row.get("options")
            large = options if isinstance(options, str) and len(options) > _LARGE else ""
            readable = {c: _readable(c, value) for c, value in row.items() if not (large and c == "options")}
            line = json.dumps(readable, ensure_ascii=False).encode(errors="backslashreplace")
            self._spool.write(b"%s %d\n" % (table.encode(), len(line) + len(large)))
            if large:
                self._spool.write(line[:-1] + b', "options": ')
                pieces = (large[at : at + _PIECE_BYTES].encode() for at in range(0, len(large), _PIECE_BYTES))
                self._spool.writelines(pieces)
                line = b"}"
            self._spool.write(line + b"\n")
            self.rows += 1

    def files(self, now: datetime, limit: int = FILE_BYTES) -> dict[str, IO[bytes]]:
        """One JSON file. If too big, it is zipped in as many parts as it takes, each whole in itself."""
        if self._spool.tell() <= limit:
            plain = self._new_file()
            plain.writelines(_document(self._records(), now))
            if plain.tell() <= limit:
                return {"railbird-data.json": plain}
        parts = self._zipped_parts(now, limit)
        if len(parts) == 1:
            return {"railbird-data.zip": parts[0]}
        return {f"railbird-data-{n}-of-{len(parts)}.zip": part for n, part in enumerate(parts, 1)}

    def _zipped_parts(self, now: datetime, limit: int) -> list[IO[bytes]]:
        records, parts = self._records(), list[IO[bytes]]()
        waiting = next(records, None)

        def while_they_fit(part: IO[bytes]) -> Iterator[_Record]:
            nonlocal waiting
            while waiting is not None:
                yield waiting
                waiting = next(records, None)
                if waiting and part.tell() + waiting[1] + _HELD_BACK_BYTES > limit:
                    return

        while waiting is not None:
            parts.append(part := self._new_file())
            # Numbered, so that the parts can be unzipped into one folder.
            name = f"railbird-data-{len(parts)}.json" if len(parts) > 1 else "railbird-data.json"
            entry = zipfile.ZipInfo(name, now.timetuple()[:6])
            entry.compress_type = zipfile.ZIP_DEFLATED
            with zipfile.ZipFile(part, "w") as packed, packed.open(entry, "w") as document:
                document.writelines(_document(while_they_fit(part), now))
        return parts

    def _records(self) -> Iterator[_Record]:
        self._spool.seek(0)
        while heading := self._spool.readline():
            table, size = heading.split()
            yield table, int(size), self._rest_of_line()

    def _rest_of_line(self) -> Iterator[bytes]:
        while piece := self._spool.readline(_PIECE_BYTES):
            yield piece.removesuffix(b"\n")
            if piece.endswith(b"\n"):
                return

    def _new_file(self) -> IO[bytes]:
        return self.enter_context(TemporaryFile())


def content_of(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read()


def _document(records: Iterable[_Record], now: datetime) -> Iterator[bytes]:
    """A line for each record."""
    exported_at = now.isoformat(timespec="seconds")
    yield f'{{\n"about": {json.dumps(_ABOUT)},\n"exported_at": "{exported_at}",\n"tables": {{'.encode()
    current = b""
    for table, _, row in records:
        if table == current:
            yield b",\n    "
        else:
            yield (b"\n  ]," if current else b"") + b'\n  "%s": [\n    ' % table
            current = table
        yield from row
    yield b"\n  ]\n}\n}\n"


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
