"""An uploaded file's bytes as text."""

import codecs
import io
import re
from typing import IO

import chardet

from core.errors import UserError

MOST_BYTES = 10 * 1024 * 1024

_SAMPLE_BYTES = 200_000
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WINDOWS_CODE_PAGES = ("cp1250", "cp1251", "cp1252", "cp1253")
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
    # Files joined end to end keep their byte order marks, and DOS programs end a file with Ctrl-Z.
    content = content.removeprefix(codecs.BOM_UTF8).removesuffix(b"\x1a")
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
    content = stream.read(_SAMPLE_BYTES)
    stream.seek(0)
    for signature, kind in _NOT_TEXT:
        if re.match(signature, content, re.DOTALL):
            raise UserError(f"That file is {kind}.")
    found = chardet.detect(content, include_encodings=_UNICODE + _WINDOWS_CODE_PAGES)
    return found["encoding"] or "utf-8"
