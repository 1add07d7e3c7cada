import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import UserError
from core.parsing.spreadsheet import Row, find_header, read_rows, write_csv


@pytest.mark.parametrize(
    "text",
    [
        'name,size\nann,"1,5"\nbob,"2,5"',
        "name;size\nann;1,5\nbob;2,5",
        "name\tsize\nann\t1,5\nbob\t2,5",
        "name|size\nann|1,5\nbob|2,5",
        "sep=:\nname:size\nann:1,5\nbob:2,5",
        ' name , size\n\n,\nann, "1,5"\n  \nbob, "2,5"\n',
        'name;size\n="ann";1,5\nbob;2,5',
    ],
)
def test_any_delimiter_gives_the_same_cells(text):
    cells = [row.cells for row in read_rows(text.encode())]
    assert cells == [("name", "size"), ("ann", "1,5"), ("bob", "2,5")]


def test_rows_keep_their_line_in_the_file():
    assert read_rows(b'sep=,\na,"b\nc"\n\nd,e') == [Row(2, ("a", "b\nc")), Row(5, ("d", "e"))]


def test_commas_in_titles_do_not_outvote_semicolons():
    rows = read_rows(b"Friday, week 2\nLeeds, UK\nBet_ID ;size\na;1,5\nb;2,5")
    assert find_header(rows, lambda keys: "bet id" in keys) == 2
    assert rows[-1].cells == ("b", "2,5")


def test_an_open_quotation_mark_cannot_swallow_rows():
    with pytest.raises(UserError, match=r"Line 2 .* quotation mark"):
        read_rows(b'1,ann\n2,"bob\n3,cy\n')


@pytest.mark.parametrize(
    "content",
    [b"a\n" * 100_001, b"1," * 5000, b"1,2,3,4\n" * 70_000, b'"a\n",' * 300_000],
    ids=["rows", "columns", "cells", "columns over many lines"],
)
def test_a_sheet_past_the_limits_is_refused(content):
    with pytest.raises(UserError, match="limit"):
        read_rows(content)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", " =1", "\r=1", "＝1"])
def test_text_is_never_written_as_a_formula(text):
    written = write_csv(["name", "score"], [(text, -5)]).decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(written)))[1] == ["'" + text.strip(), "-5"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.tuples(*[st.text("ab1 ,;|\t\n\"'=+-@é李", max_size=8)] * 2), max_size=6))
def test_whatever_is_written_reads_back(pairs):
    written = write_csv(["id", "one", "other"], [(i, *pair) for i, pair in enumerate(pairs)])
    expected = [(str(i), one.strip(), other.strip()) for i, (one, other) in enumerate(pairs)]
    assert [row.cells for row in read_rows(written)] == [("id", "one", "other"), *expected]
