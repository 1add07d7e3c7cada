import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import UserError
from core.parsing.amounts import Amount, all_in_big_blinds, parse_amount, parse_amounts, parse_count, typed

SPELLINGS = {
    1500: [
        "1500",
        "1,500",
        "1.5k",
        "1,5K",
        "1'500",
        "t1500",
        "1500 chips",
        "１５００",
        "1.5E+03",
        " 1,500.00 ",
    ],
    1_630_000: ["1,630,000", "1.630.000", "1 630 000", "1.63m", "1,630k", "16,30,000", "1.630M", "1.63kk"],
    245_000: ["245k", "245 K", "245к", "245 thousand"],
    2_300_000: ["2.3 Million", "2.3mil", "2,3 Mio"],
    26_000: ["$26,000", "€26,000", "26 000 €", "US$ 26,000", "26000 USD", "£26k"],
    368.55: ["368,55", "368.55", "€368,55"],
    1430: ["1 430", "1\u2009430", "1\u00a0430", "1\u202f430", "1.430,00"],
    0.125: ["0.125", "0,125", ".125"],
}


@pytest.mark.parametrize(("text", "value"), [(t, value) for value, texts in SPELLINGS.items() for t in texts])
def test_every_spelling_reads_like_the_clean_one(text, value):
    read = parse_amount(text)
    assert (read.value.value, read.value.unit, read.notes) == (value, "", ())


@pytest.mark.parametrize("text", ["12bb", "12 BB", "12 big blinds", "12bbs", "12,0 bb"])
def test_big_blinds_keep_their_unit(text):
    assert parse_amount(text).value == Amount(12, "bb")


@pytest.mark.parametrize(
    "text", ["abc", "nan", "inf", "1e999", "1e-999", "-5", "$-5", "1,2,3", "12b", "5 6", "1..5", "5 MİL"]
)
def test_a_bad_amount_is_named(text):
    with pytest.raises(UserError) as error:
        parse_amount(text, "pot")
    assert f"`{text}`" in str(error.value)
    assert "pot" in str(error.value)


def test_a_dot_before_three_digits_is_never_read_in_silence():
    read = parse_amount("1.500")
    assert read.value.value == 1500
    assert "`1.5`" in read.notes[0]
    with pytest.raises(UserError, match=r"`1125`.*`1\.12500`"):
        parse_amount("1.125")


@pytest.mark.parametrize(
    ("other", "value"), [("8.5", 1.125), ("2,000", 1.125), ("8,5", 1125), ("1.000.000", 1125)]
)
def test_other_amounts_settle_what_a_dot_means(other, value):
    assert parse_amounts(["1.125", other]).value[0].value == value


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 10**9), st.sampled_from([1, 100, 1000]))
def test_a_suggested_spelling_reads_back_without_doubt(digits, scale):
    read = parse_amount(typed(digits / scale))
    assert (read.value.value, read.notes) == (digits / scale, ())


def test_a_decimal_comma_casts_doubt_on_a_thousands_comma():
    for text, value in (("12,125", 12.125), ("15,000", 15_000)):
        read = parse_amounts([text, "8,5"])
        assert read.value[0].value == value
        assert text in read.notes[0]


def test_counts_are_whole():
    assert parse_count("1,000", "bluffs") == 1000
    with pytest.raises(UserError, match="whole"):
        parse_count("2.5", "bluffs")


def test_bare_amounts_beside_big_blinds_are_big_blinds_only_if_they_could_be():
    read = all_in_big_blinds([10, 12, 15], [False, False, True])
    assert read.value and read.notes
    with pytest.raises(UserError, match="5,000 looks like chips"):
        all_in_big_blinds([5000, 15], [False, True])
