"""A file's lines, decoded a piece at a time so that its size does not matter."""

import codecs
import re
from collections.abc import Iterator
from functools import partial
from typing import IO

from core.parsing.decoding import text_encoding, unix_line_ends

_PIECE = 1 << 18
# What a trip through a web page or a terminal leaves behind. A poker client that crashes leaves NULs.
_ODD_SPACES = re.compile("[\u00a0\u2009\u202f]")
_UNSEEN = re.compile("\x1b\\[[0-9;]{0,20}m|ï»¿|[\0\x1a\u200b\u200e\u200f\ufeff]")


def read_lines(stream: IO[bytes]) -> Iterator[str]:
    """From the start of the stream, without line ends. A line longer than a piece is cut short."""
    unfinished = ""
    for piece in codecs.iterdecode(iter(partial(stream.read, _PIECE), b""), text_encoding(stream), "replace"):
        # The next piece may hold the rest of a line end.
        text = unfinished + piece
        whole = text.rstrip("\r")
        *lines, last = unix_line_ends(_UNSEEN.sub("", _ODD_SPACES.sub(" ", whole))).split("\n")
        yield from lines
        unfinished = last[:_PIECE] + text[len(whole) :][:2]
    if unfinished:
        yield unfinished.rstrip("\r")
