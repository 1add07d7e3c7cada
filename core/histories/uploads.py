"""What a member sends, checked against the limits and cut into pieces that each take a moment to read."""

import io
import pickle
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import IO, Generic, TypeVar, cast

from core.errors import UserError
from core.histories.hand import Skipped
from core.histories.reading import (
    DAMAGED_ZIP,
    FORMATS,
    ZIP_ERRORS,
    Format,
    Item,
    each_text,
    format_of,
    is_zip,
    lines_of,
    read_text,
)
from core.histories.sites import phh, text_file
from core.parsing.decoding import MOST_BYTES

T = TypeVar("T")


@dataclass(frozen=True)
class Packed(Generic[T]):
    """A value passed between workers and never stored, so thousands of hands cost the bot next to nothing."""

    data: bytes

    def unpack(self) -> T:
        return cast(T, pickle.loads(zlib.decompress(self.data)))


def pack(value: T) -> Packed[T]:
    return Packed(zlib.compress(pickle.dumps(value), 1))


MOST_UNPACKED_BYTES = 50 * 1024 * 1024
MOST_HANDS = 100_000
PIECE = 1 << 20
"""In characters."""
ELSEWHERE = "Send part of it, or run `railbird review` on your own computer, which has no limit."

# A PokerNow log is never cut: one hand may need what another says. Nor is JSON or XML.
_STARTS_HAND: dict[Format, Callable[[str], object]] = {
    Format.SITE_TEXT: text_file.starts_hand,
    Format.PHH: phh.starts_hand,
}


@dataclass(frozen=True)
class Upload:
    files: tuple[tuple[str, bytes], ...] = ()
    """Each one's name and content."""
    text: str = ""
    """A paste, or a message. It may hold the hand in a code block, a quotation or a spoiler."""

    @property
    def size(self) -> int:
        return sum(len(content) for _, content in self.files)


@dataclass(frozen=True)
class Excerpt:
    """Whole hands of one file."""

    file: str
    layout: Format
    lines_before: int
    text: str

    def lines(self) -> Iterator[str]:
        return (line[:-1] for line in io.StringIO(self.text, newline="\n"))


Piece = Packed[list[Excerpt | Skipped]]


def check_upload_size(size: int) -> None:
    """An attachment states its size, so it can be refused before it is downloaded."""
    if size > MOST_BYTES:
        raise UserError(f"That file is over the limit of 10 MiB. {ELSEWHERE}")


def cut_into_pieces(upload: Upload) -> list[Piece]:
    check_upload_size(upload.size)
    if sum(_unpacked_size(content) for _, content in upload.files) > MOST_UNPACKED_BYTES:
        raise UserError(f"That zip unpacks to more than the limit of 50 MiB. {ELSEWHERE}")
    pieces: list[Piece] = []
    parts: list[Excerpt | Skipped] = []
    size = 0
    for part in _parts(upload):
        parts.append(part)
        size += len(part.text if isinstance(part, Excerpt) else part.reason)
        if size >= PIECE:
            pieces.append(pack(parts))
            parts, size = [], 0
    return [*pieces, pack(parts)] if parts else pieces


def read_piece(piece: Piece, hero: str | None) -> Iterator[Item]:
    for part in piece.unpack():
        if isinstance(part, Skipped):
            yield part
            continue
        for item in read_text(part.layout, part.lines, part.file, hero):
            yield replace(item, line=item.line + part.lines_before) if isinstance(item, Skipped) else item


def _parts(upload: Upload) -> Iterator[Excerpt | Skipped]:
    bare = re.sub(r"```(?:[a-z]*$)?|^>(?:>>)? |\|\|", "", upload.text, flags=re.MULTILINE)
    try:
        yield from _excerpts(io.BytesIO(bare.encode(errors="replace")), "")
    except UserError:
        # Beside a file, words without a hand are only a caption.
        if not upload.files:
            raise UserError(
                f"I found no hand history there. I read {FORMATS}, but not screenshots."
            ) from None
    for name, content in upload.files:
        yield from each_text(io.BytesIO(content), name, _excerpts)


def _excerpts(stream: IO[bytes], name: str) -> Iterator[Excerpt]:
    layout = format_of(stream)
    starts_hand = _STARTS_HAND.get(layout)
    text, size, lines_before = io.StringIO(), 0, 0
    for index, line in enumerate(lines_of(stream, layout)):
        if size >= PIECE and starts_hand and starts_hand(line):
            yield Excerpt(name, layout, lines_before, text.getvalue())
            text, size, lines_before = io.StringIO(), 0, index
        size += text.write(line + "\n")
        if size > MOST_BYTES + 1:
            raise UserError(f"That file runs on for over 10 MiB with no place to cut it. {ELSEWHERE}")
    yield Excerpt(name, layout, lines_before, text.getvalue())


def _unpacked_size(content: bytes) -> int:
    """As declared: `zipfile` never hands over more than that."""
    stream = io.BytesIO(content)
    if not is_zip(stream):
        return len(content)
    try:
        return sum(info.file_size for info in zipfile.ZipFile(stream).infolist())
    except (*ZIP_ERRORS, ValueError):
        raise UserError(DAMAGED_ZIP) from None
