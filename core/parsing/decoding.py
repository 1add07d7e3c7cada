"""An uploaded file's bytes as text."""

import codecs
import re

from core.errors import UserError

MOST_BYTES = 10 * 1024 * 1024

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WORKBOOK = "an Excel or OpenDocument workbook. Save the sheet as CSV and send that"
_NOT_TEXT = (
    (rb"PK\x03\x04.*?(?:xl/|opendocument\.spreadsheet|\[Content_Types\])", _WORKBOOK),
    (rb"\xd0\xcf\x11\xe0", _WORKBOOK),
    (rb"PK\x03\x04|\x1f\x8b|Rar!\x1a|7z\xbc\xaf", "a compressed archive. Unpack it and send the text or CSV"),
    (rb"%PDF-", "a PDF. Copy its text into a text or CSV file and send that"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP", "a picture. Send a text or CSV file"),
)
_SAMPLE = 65536


def decode_text(content: bytes) -> str:
    """Text with `\\n` line ends, from UTF-8, UTF-16 or UTF-32 (marked or not) or a Windows code page."""
    if len(content) > MOST_BYTES:
        raise UserError("That file is over the limit of 10 MiB. Send a smaller one.")
    for signature, kind in _NOT_TEXT:
        if re.match(signature, content[:_SAMPLE], re.DOTALL):
            raise UserError(f"That file is {kind}.")
    # Files joined end to end keep their marks, and DOS programs end a file with Ctrl-Z.
    text = _decoded(content).replace("\ufeff", "").rstrip("\x00\x1a")
    if "\x00" in text:
        raise UserError("That file is not text. Send a text or CSV file.")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _decoded(content: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), _unmarked_utf16(content))
    if encoding:
        return content.decode(encoding, errors="replace")
    content = content.removeprefix(codecs.BOM_UTF8)
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content.decode(_code_page(content[:_SAMPLE]), errors="replace")


def _unmarked_utf16(content: bytes) -> str | None:
    """Digits and Latin letters leave every second byte of UTF-16 empty."""
    sample = content[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) <= max(len(sample) / 8, 4 * min(even, odd)):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _code_page(sample: bytes) -> str:
    """Cyrillic words are runs of high bytes, where Western words have an accent here and there."""
    letters = len(re.findall(rb"[\xc0-\xff]", sample))
    in_runs = sum(map(len, re.findall(rb"[\xc0-\xff]{3,}", sample)))
    return "cp1251" if 2 * in_runs > letters else "cp1252"
