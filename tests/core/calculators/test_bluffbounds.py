import pytest

from core.calculators.bluffbounds import calculate
from core.errors import UserError
from tests.support.reports import check_fits

RECORD = {"bluffs": 4, "value": 6, "unknown": 10}
AS_BLUFF, AS_VALUE, RESET = range(3)


def after_pressing(*buttons, record=RECORD):
    options = dict(record)
    for button in buttons:
        options |= calculate(**options).buttons[button].changes
    return calculate(**options)


def test_the_share_the_bounds_and_the_note():
    report = calculate(**RECORD)
    assert [report.data[key] for key in ("classified_share", "lower", "upper", "width")] == [
        0.4,
        0.2,
        0.7,
        0.5,
    ]
    assert report.data["note"] == (
        "Of 20 comparable bets (4 known bluffs, 6 known value, 10 unknown), between 20% and 70% were bluffs."
    )
    assert report.picture.png.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("buttons", "bounds"),
    [
        ((AS_VALUE,), (0.2, 0.65)),
        ((AS_BLUFF,), (0.25, 0.7)),
        ((AS_BLUFF, AS_VALUE, AS_BLUFF), (0.3, 0.65)),
        ((AS_BLUFF, AS_VALUE, RESET), (0.2, 0.7)),
    ],
)
def test_buttons_relabel_one_unknown_at_a_time_and_leave_what_was_observed(buttons, bounds):
    report = after_pressing(*buttons)
    assert (report.data["lower"], report.data["upper"]) == bounds
    assert [row[1] for row in report.table.rows] == ["4", "6", "10"]
    assert "4 known bluffs, 6 known value, 10 unknown" in report.data["note"]


def test_only_reset_is_left_once_every_unknown_has_a_label():
    report = after_pressing(AS_BLUFF, record=RECORD | {"unknown": 1})
    assert [button.enabled for button in report.buttons] == [False, False, True]
    assert "exactly 45.5%" in report.lines[0]


def test_an_incomplete_record_gets_an_explanation_and_no_bounds():
    report = calculate(**RECORD, complete=False)
    assert [report.data[key] for key in ("lower", "upper", "width")] == [None] * 3
    assert (report.picture, report.buttons) == (None, ())
    assert "no bounds" in report.lines[0]
    assert "70%" not in repr(report)


def test_with_nothing_known_there_is_no_classified_share():
    data = calculate(bluffs=0, value=0, unknown=5).data
    assert (data["classified_share"], data["lower"], data["upper"]) == (None, 0, 1)


def test_the_largest_record_fits():
    check_fits(calculate(bluffs=10**9, value=10**9, unknown=10**9, as_value=1))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"value": -1}, "`value`"),
        ({"bluffs": 0, "value": 0, "unknown": 0}, "no bets"),
        ({"as_bluffs": 6, "as_value": 5}, "Only unknowns"),
    ],
)
def test_bad_options_are_refused_with_the_cause(options, cause):
    with pytest.raises(UserError, match=cause):
        calculate(**RECORD | options)


def test_the_picture_keeps_supposed_labels_apart_from_observed_ones():
    alt = calculate(**RECORD, as_bluffs=1, as_value=2).picture.alt
    assert "would be 25% to 60%" in alt
    assert "4 bluffs, 7 unknown and 6 value, with 1 supposed bluff and 2 supposed value" in alt
