import pytest

from core.errors import UserError
from core.parsing.decoding import MOST_BYTES, decode_text


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_common_encoding_gives_the_same_text(encoding, line_end):
    text = "José,€1500\nZoë,900\n"
    assert decode_text(text.replace("\n", line_end).encode(encoding)) == text


def test_the_cyrillic_code_page_is_told_from_the_western_one():
    assert decode_text("Иван;1500".encode("cp1251")) == "Иван;1500"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n", "picture"),
        (b"%PDF-1.7", "PDF"),
        (b"PK\x03\x04hands.txt", "archive"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "workbook"),
        (bytes(range(256)), "not text"),
        pytest.param(b"1" * (MOST_BYTES + 1), "10 MiB", id="too big"),
    ],
)
def test_what_is_not_text_is_named(content, cause):
    with pytest.raises(UserError, match=cause):
        decode_text(content)
