import io
import json
import zipfile
from datetime import UTC, datetime
from random import Random

import pytest

from core.features.privacy.messages.archive import FILE_BYTES, Archive, content_of
from core.messages.report import Download

NOW = datetime(2026, 3, 2, tzinfo=UTC)


def export_files(records, now, limit=FILE_BYTES):
    with Archive() as archive:
        for table, rows in records.items():
            archive.add(table, rows)
        return [Download(name, content_of(file)) for name, file in archive.files(now, limit).items()]


def test_ids_and_times_are_readable_and_text_is_left_alone():
    row = {"id": 2**62 + 1, "made_at": 1500, "due_at": None, "note": "[1] ♠", "body": '{"pot": 3}'}
    (file,) = export_files({"notes": [row]}, NOW)
    assert "♠" in file.content.decode()
    assert json.loads(file.content)["tables"]["notes"] == [
        {
            "id": "4611686018427387905",
            "made_at": "1970-01-01T00:00:01.500+00:00",
            "due_at": None,
            "note": "[1] ♠",
            "body": {"pot": 3},
        }
    ]


@pytest.mark.parametrize(("limit", "parts"), [(2_000_000, 1), (400_000, 4)])
def test_a_big_export_is_zipped_and_split_with_nothing_lost(limit, parts):
    random = Random(1)
    records = {
        table: [{"text": random.randbytes(5000).hex()} for _ in range(n)]
        for table, n in (("a", 150), ("b", 90))
    }
    records["b"] += [{"text": "x" * 100}] * 4
    files = export_files(records, NOW, limit)
    assert len(files) >= parts
    assert (len(files) == 1) == (parts == 1)
    assert all(len(file.content) <= limit for file in files)

    joined, names = {}, set()
    for file in files:
        archive = zipfile.ZipFile(io.BytesIO(file.content))
        names.update(archive.namelist())
        for table, rows in json.loads(archive.read(archive.namelist()[0]))["tables"].items():
            joined.setdefault(table, []).extend(rows)
    assert joined == records
    assert len(names) == len(files)


def test_a_whole_file_that_the_first_release_kept_is_exported_as_it_was():
    options = {"file": {"base64": "QUJD" * 500_000}}
    (file,) = export_files({"calculations": [{"id": 1, "options": json.dumps(options)}, {"id": 2}]}, NOW)
    assert json.loads(file.content)["tables"]["calculations"] == [
        {"id": "1", "options": options},
        {"id": "2"},
    ]
