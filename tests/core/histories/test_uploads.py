import io
import random
import tracemalloc
import zipfile

import pytest

from core.errors import UserError
from core.histories import uploads
from core.histories.hand import Hand
from core.histories.reading import read_file
from core.histories.uploads import Upload
from tests.support.histories import (
    PHH,
    POKERNOW,
    SAMPLES,
    STARS_CASH,
    STARS_TOURNAMENT,
    read,
    read_one,
    read_sent,
    read_upload,
    zipped,
)

MIB = 1024 * 1024


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_encodings_and_line_ends_read_alike(name, encoding, newline):
    assert read(SAMPLES[name].replace("\n", newline).encode(encoding)) == read(SAMPLES[name])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_of_many_pieces_loses_nothing_at_the_joins(encoding):
    text = (STARS_TOURNAMENT + STARS_CASH).replace("\n", "\r\n") * 300
    assert read(text.encode(encoding)) == [read_one(STARS_TOURNAMENT), read_one(STARS_CASH)] * 300


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("change", [(" ", "\u00a0"), ("\n", "\x1b[0m\n"), ("\n", "\0\n"), ("\n", "\u200b\n")])
def test_invisible_characters_change_nothing(name, change, request):
    if (name, change) == ("stars-cash", ("\n", "\0\n")):
        request.applymarker(pytest.mark.xfail(reason="chardet takes so many NULs for UTF-16", strict=True))
    assert read(SAMPLES[name].replace(*change)) == read(SAMPLES[name])


def test_streaming_memory_does_not_grow_with_the_file():
    def peak(hands):
        stream = io.BytesIO((STARS_CASH + " " * 9000 + "\n").encode() * hands)
        tracemalloc.start()
        assert sum(isinstance(item, Hand) for item in read_file(stream, "long")) == hands
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(400) < 1.3 * peak(100)


def test_a_zip_is_read_file_by_file_and_its_strays_are_listed():
    files = {
        "a/one.txt": STARS_CASH,
        "log.csv": POKERNOW,
        "x.phh": PHH,
        "notes.txt": "gg",
        "in.zip": zipped({}),
    }
    history = read_upload(zipped(files | {"__MACOSX/._one.txt": "\0"}), "night.zip")
    assert [hand.id for hand in history.hands] == ["9002", "bb22", "aa11", "9005"]
    assert [skip.file for skip in history.skipped] == ["night.zip/notes.txt", "night.zip/in.zip"]


def test_a_folders_name_does_not_make_a_zip_a_workbook():
    assert read(zipped({"axl/today.txt": STARS_CASH})) == read(STARS_CASH)


@pytest.mark.parametrize("first", ["[Content_Types].xml", "_rels/.rels", "xl/styles.xml", "docProps/app.xml"])
def test_a_workbook_is_told_how_to_save(first):
    (skipped,) = read(zipped({first: random.Random(1).randbytes(300), "xl/workbook.xml": ""}))
    assert "Save the sheet as CSV" in skipped.reason


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b" " * (10 * MIB + 1), "limit of 10 MiB"),
        (lambda: zipped({"a.txt": b" " * 25 * MIB, "b.txt": b" " * (25 * MIB + 1)}), "limit of 50 MiB"),
        (lambda: b"Poker Hand #1: \n" * 100_001, "limit of 100,000 hands"),
        (lambda: zipped({"a.txt": STARS_CASH})[:-30], "damaged"),
        (lambda: zipped({"a.txt": STARS_CASH}, zipfile.ZIP_BZIP2), "unusual method"),
        (lambda: b"\x89PNG\r\n", "a picture"),
        (lambda: b"", "empty"),
        (lambda: b"dear diary", "No hand was found"),
        (lambda: STARS_CASH[:400].encode(), "cut off"),
    ],
)
def test_an_upload_is_refused_with_the_cause(content, message):
    with pytest.raises(UserError, match=message):
        read_upload(content(), "upload")


def test_an_unknown_hero_is_told_the_names():
    with pytest.raises(UserError, match="`wren`, `kit`, `moss`"):
        read_upload(PHH.encode(), "x.phh", hero="robin")


@pytest.mark.parametrize(
    "message", [f"Was this a call?\n```{STARS_CASH}```\nThanks", "> " + STARS_CASH.replace("\n", "\n> ")]
)
def test_a_hand_is_found_inside_a_message(message):
    assert read_sent(Upload(text=message)).hands == (read_one(STARS_CASH),)


@pytest.mark.parametrize("name", ["zip", *SAMPLES])
@pytest.mark.slow
def test_damaged_bytes_give_hands_or_clear_errors(name):
    rng = random.Random(name)
    original = SAMPLES[name].encode() if name in SAMPLES else zipped(SAMPLES)
    refused = 0
    for _ in range(300):
        content = bytearray(original)
        for _ in range(rng.randint(1, 4)):
            place = rng.randrange(len(content))
            content[place : place + rng.choice([1, 1, 1, 20])] = rng.randbytes(rng.choice([0, 1, 1]))
        try:
            refused += len(read_upload(bytes(content), name).skipped)
        except UserError as error:
            assert str(error).endswith(".")
            refused += 1
    assert refused > 50


@pytest.mark.parametrize("name", ["stars", "phh", "pokernow"])
def test_cutting_into_pieces_changes_no_hand_and_no_line_number(name, monkeypatch):
    monkeypatch.setattr(uploads, "PIECE", 2000)
    text = {
        "stars": (STARS_TOURNAMENT + "\n" + STARS_CASH[:400] + "\n\n" + STARS_CASH) * 10,
        "phh": "".join(f"[{n}]\n{PHH if n % 3 else PHH[:90]}\n" for n in range(30)),
        "pokernow": POKERNOW,
    }[name]
    pieces = uploads.cut_into_pieces(Upload((("sample", text.encode()),)))
    assert len(pieces) == 1 if name == "pokernow" else len(pieces) > 2
    assert [item for piece in pieces for item in uploads.read_piece(piece, None)] == read(text)


def test_the_limits_cover_all_the_files_of_a_message():
    with pytest.raises(UserError, match="limit of 10 MiB"):
        read_sent(Upload((("a", b" " * 6 * MIB),) * 2))
    with pytest.raises(UserError, match="limit of 50 MiB"):
        read_sent(Upload((("a.zip", zipped({"a": b" " * 26 * MIB})),) * 2))
