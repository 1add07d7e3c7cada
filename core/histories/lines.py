"""A file's lines, decoded a piece at a time so that its size does not matter."""

import codecs
import re
from collections.abc import Iterator
from typing import IO

from core.parsing.decoding import decode_text

_PIECE = 1 << 18
_WIDE_MARKS = (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# What a trip through a web page or a terminal leaves behind.
_ODD_SPACES = re.compile("[\u00a0\u2009\u202f]")
_UNSEEN = re.compile("\x1b\\[[0-9;]{0,20}m|[\u200b\u200e\u200f]")


def read_lines(stream: IO[bytes]) -> Iterator[str]:
    """From the start of the stream, without line ends. A line longer than a piece is cut short."""
    unfinished = ""
    for piece in _pieces(stream):
        text = _UNSEEN.sub("", _ODD_SPACES.sub(" ", decode_text(piece)))
        *lines, unfinished = (unfinished[:_PIECE] + text).split("\n")
        yield from lines
    if unfinished:
        yield unfinished


def _pieces(stream: IO[bytes]) -> Iterator[bytes]:
    """Each ends on a line where it can, and starts with the file's byte order mark, so it decodes alone."""
    stream.seek(0)
    data = stream.read(_PIECE)
    mark = next((mark for mark in _WIDE_MARKS if data.startswith(mark)), b"")
    width = len(mark) or (2 if data[:100].count(0) > 10 else 1)
    data = data.removeprefix(mark)
    # A poker client that crashes can leave empty bytes in the middle of its file.
    padding = b"\0" if width == 1 else b""
    while more := stream.read(_PIECE):
        end = max(data.rfind(b"\n"), 0) or data.rfind(b"\r")
        cut = end + width - end % width if end > 0 else len(data)
        yield mark + data[:cut].translate(None, padding)
        data = data[cut:] + more
    yield mark + data.translate(None, padding)
