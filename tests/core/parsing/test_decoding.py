import codecs
import io

import pytest

from core.errors import UserError
from core.histories.reading import read_lines
from core.parsing.decoding import MOST_BYTES, decode_text


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_common_encoding_gives_the_same_text(encoding, line_end):
    text = "José,€1500\nZoë,900\n"
    assert decode_text(text.replace("\n", line_end).encode(encoding)) == text


NAMES = {
    "cp1250": "Łukasz;1500\nMałgorzata;900\nPaweł;700\nWiśniewski;600\nDąbrowski;500\nBożena;400\n",
    "cp1251": "Иван;1500\nОльга;900\nДмитрий;700\n",
    "cp1252": "José;1500\nFrançois;900\nJürgen;700\n",
    "cp1253": "Γιώργος;1500\nΜαρία;900\nΝίκος;700\n",
}


@pytest.mark.parametrize("code_page", NAMES)
@pytest.mark.parametrize("encoding", [None, "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_names_keep_their_letters(code_page, encoding):
    text = "name;chips\n" + NAMES[code_page]
    content = text.encode(encoding or code_page)
    assert decode_text(content) == text
    assert list(read_lines(io.BytesIO(content))) == text.splitlines()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le"])
def test_unicode_names_keep_their_letters_however_late_they_come(encoding):
    text = "ann;1500\n" * 30_000 + "".join(NAMES.values())
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "row", ["bob,€900", "bob,900 €", "bob,£900", "bob,9\u00a0000", "Peña,900", "Zoë,900"]
)
def test_one_western_character_is_not_taken_for_another_alphabet(row):
    text = f"name,chips\nann,1500\n{row}\n"
    assert decode_text(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_file_of_mostly_digits_keeps_its_byte_order(encoding):
    text = "Óscar;53700\nDave;66500\nTom;48799\n"
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("encoding", "before", "after"),
    [
        ("utf-8", b"", b"\x1a"),
        ("cp1252", b"", b"\x1a"),
        ("utf-8", b"", bytes(500)),
        ("cp1252", codecs.BOM_UTF8, b""),
    ],
)
def test_stray_marks_and_padding_are_dropped(encoding, before, after):
    text = "name,chips\nJosé,1500\nann,900\nbob,700\n"
    assert decode_text(before + text.encode(encoding) + after) == text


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
