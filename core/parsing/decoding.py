"""An uploaded file's bytes as text."""

import codecs
import io
import re
from functools import partial
from itertools import filterfalse, islice
from typing import IO

import chardet

from core.errors import UserError

MOST_BYTES = 10 * 1024 * 1024

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A few names are little to go on. Unweighted, `£500` is often read as `Ł500` and `Peña` as `Peńa`.
_CODE_PAGE_WEIGHTS = {"cp1252": 1.5, "cp1251": 1.5, "cp1250": 1, "cp1253": 1}
# Digits make chardet swap the byte order of unmarked UTF-16. Ctrl-Z, colour codes and the padding that a
# crash leaves make it call a text file binary.
_MISLEADING = re.compile(rb"[\d\x1a\x1b]|(?<=[\n-\xff]{4})\0+")
_WORKBOOK = "an Excel or OpenDocument workbook. Save the sheet as CSV and send that"
_NOT_TEXT = (
    (rb"PK\x03\x04.*?(?:xl/|opendocument\.spreadsheet|\[Content_Types\])", _WORKBOOK),
    (rb"\xd0\xcf\x11\xe0", _WORKBOOK),
    (rb"PK\x03\x04|\x1f\x8b|Rar!\x1a|7z\xbc\xaf", "a compressed archive. Unpack it and send the text or CSV"),
    (rb"%PDF-", "a PDF. Copy its text into a text or CSV file and send that"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP", "a picture. Send a text or CSV file"),
)


def decode_text(content: bytes) -> str:
    """The text of a whole file, with `\\n` line ends."""
    if len(content) > MOST_BYTES:
        raise UserError("That file is over the limit of 10 MiB. Send a smaller one.")
    content = content.removeprefix(codecs.BOM_UTF8)
    # Files joined end to end keep their byte order marks, and DOS programs end a file with Ctrl-Z.
    text = content.decode(text_encoding(io.BytesIO(content)), errors="replace")
    text = text.replace("\ufeff", "").rstrip("\x00\x1a")
    if "\x00" in text:
        raise UserError("That file is not text. Send a text or CSV file.")
    return unix_line_ends(text)


def unix_line_ends(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def text_encoding(stream: IO[bytes]) -> str:
    """The encoding of the stream, which is left at its start. A picture, archive or the like is refused."""
    stream.seek(0)
    start = stream.read(65536)
    for signature, kind in _NOT_TEXT:
        if re.match(signature, start, re.DOTALL):
            raise UserError(f"That file is {kind}.")
    guesses = chardet.detect_all(
        _sample(stream),
        ignore_threshold=True,
        compat_names=False,
        include_encodings=(*_UNICODE, *_CODE_PAGE_WEIGHTS),
    )
    stream.seek(0)
    best = max(
        guesses, key=lambda each: each["confidence"] * _CODE_PAGE_WEIGHTS.get(each["encoding"] or "", 1)
    )
    return best["encoding"] or "utf-8"


def _sample(stream: IO[bytes]) -> bytes:
    """The start and the parts that are not ASCII: chardet scores only 16 KiB, and an accent may come late."""
    stream.seek(0)
    start = stream.read(48)
    pieces = filterfalse(bytes.isascii, iter(partial(stream.read, 4096), b""))
    blocks = (piece[at : at + 16] for piece in pieces for at in range(0, len(piece), 16))
    sample = start + b"".join(islice((block for block in blocks if not block.isascii()), 960))
    return _MISLEADING.sub(lambda found: b" " * len(found[0]), sample)
