import csv
import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import UserError
from core.features.betlog.rules.bets import FINDINGS, Bet, Label, Seen, Why
from core.features.betlog.rules.records import MOST_BETS, TEXT_FIELDS, Context, OpponentRecord
from core.features.betlog.rules.sheet import read_sheet, write_sheet

AWKWARD = ["007", "2512345678901234567", "1/2", "20-40", "50%", "1e5", "TRUE", "Mar 2026", "9:05 pm", "$5"]
AWKWARD += [
    "=1+1",
    "+A1",
    "-3",
    "@x",
    "'1/2",
    "''",
    "'=1",
    'a,"b";c',
    '="12"',
    "Zoë 🂡",
    "1.50",
    "n/a",
    "1,000",
]
HEADER = "id,label,why unknown,how seen,cards,note\n"


def record_of(texts, bets):
    context = Context.declared(dict(zip(TEXT_FIELDS, texts, strict=True)), True)
    return OpponentRecord(1, context, {}).with_new(bets)


def assert_round_trip(record, content):
    sheet = read_sheet(content)
    assert Context.declared(sheet.texts, sheet.complete) == record.context
    assert sheet.bets == tuple(record.bets.values())
    assert sheet.merged_into(record) == record


def through_a_spreadsheet(content):
    """Any cell that starts like a number, a formula, a month or a truth value comes back changed."""
    output = io.StringIO()
    for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))):
        saved = ["0" if re.match(r"[\d$=+@-]|TRUE|Mar ", cell) else cell for cell in row]
        csv.writer(output, delimiter=";").writerow(saved)
    return output.getvalue().encode("utf-16")


@pytest.mark.parametrize("text", AWKWARD)
def test_text_stays_text_through_a_spreadsheet(text):
    record = record_of([text] * 8, [Bet.of(text, FINDINGS["bluff-called"], "As 9c", text)])
    assert_round_trip(record, through_a_spreadsheet(write_sheet(record)))


TEXTS = st.text("0123456789'\"#=-+/., ;|\tTeé\n", min_size=1, max_size=8).filter(lambda t: t.strip("# \t\n"))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(TEXTS, min_size=8, max_size=8), st.lists(st.tuples(TEXTS, st.sampled_from([*FINDINGS]), TEXTS))
)
def test_any_record_comes_back_from_its_export(texts, rows):
    record = record_of(texts, [Bet.of(name, FINDINGS[key], "", note) for name, key, note in rows])
    assert_round_trip(record, write_sheet(record))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2,blurf,,called", "`label` is `blurf`"),
        ("2,bluff", "how its cards were seen"),
        ("2,unknown", "says why"),
        ("2,unknown,cards never seen,,As Kd", "recorded as seen"),
        ("2,value,,shown,As Kx", "can't read `Kx`"),
        (",value,,shown", "needs an id"),
        ("#1,value,,shown", "on row 2 too"),
        ("2.51235E+11,value,,shown", "reformatted"),
        ('"251,234",value,,shown', "reformatted"),
        ("2,value,,shown,,thin, but fine", "more cells"),
        ("2,value,,shown,," + "x" * 201, "limit is 200"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(row, cause):
    with pytest.raises(UserError, match=f"row 3\\. .*{cause}"):
        read_sheet(f"{HEADER}1,bluff,,called\n{row}\n".encode())


def test_two_records_in_one_file_are_refused():
    with pytest.raises(UserError, match=r"row 4\. Its `bettor` is `kit`"):
        read_sheet(b"id,label,seen,bettor\n1,bluff,called,moss\n2,bluff,called,\n3,bluff,called,kit")


def test_a_label_typed_over_an_unlabelled_bet_is_enough():
    (bet,) = read_sheet(f"{HEADER}#7,Bluff,not labelled yet,called,7♠ 2♦".encode()).bets
    assert bet == Bet("7", Label.BLUFF, None, Seen.CALLED, "7s 2d")


def test_columns_that_the_file_lacks_keep_their_values():
    record = record_of(["any"] * 8, [Bet("7", Label.UNKNOWN, Why.UNLABELLED, Seen.SHOWN, "7s 2d", "tanked")])
    merged = read_sheet(b"Hand #\tLabel\tSeen\n7\tbluff\tshown").merged_into(record)
    assert list(merged.bets.values()) == [Bet("7", Label.BLUFF, None, Seen.SHOWN, "7s 2d", "tanked")]


@pytest.mark.parametrize(("why", "seen"), [("ambiguous", Seen.SHOWN), ("never seen", None)])
def test_how_a_bet_was_seen_outlasts_a_file_without_that_column(why, seen):
    record = record_of(["any"] * 8, [Bet("7", Label.UNKNOWN, Why.UNLABELLED, Seen.SHOWN, "7s 2d")])
    (bet,) = read_sheet(f"id,label,why\n7,unknown,{why}".encode()).merged_into(record).bets.values()
    assert bet.seen is seen


def test_the_largest_export_fits_an_attachment_and_one_more_bet_is_refused():
    bets = [
        Bet.of(f"{n:04}" + "🂡" * 60, FINDINGS["bluff-mucked"], "As Kd", "🂡" * 200) for n in range(MOST_BETS)
    ]
    record = record_of(["🂡" * 80] * 8, bets)
    assert len(write_sheet(record)) < 10 * 2**20
    with pytest.raises(UserError, match="holds 2,000"):
        record.with_new([Bet.of("x", FINDINGS["value-shown"])])


def test_a_pasted_table_is_read_and_its_spare_columns_are_named():
    sheet = read_sheet("```csv\n,id,label,seen,pot\n0,7,ｂｌｕｆｆ,\x1b[32mcalled\x1b[0m,40\n```".encode())
    assert sheet.bets == (Bet("7", Label.BLUFF, None, Seen.CALLED),)
    assert sheet.ignored == ("column 1", "pot")
