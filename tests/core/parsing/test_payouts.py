import pytest

from core.errors import UserError
from core.parsing.payouts import parse_payouts
from core.poker.payouts import PRESETS


@pytest.mark.parametrize(
    "text",
    [
        "50 30 20",
        "50/30/20",
        "50-30-20",
        "50:30:20",
        "50,30,20",
        "50%, 30%, 20%",
        "50/30/20%",
        "$50 $30 $20",
        "50 € 30 € 20 €",
        "1st: 50%, 2nd: 30%, 3rd: 20%",
        "1st - $50 2nd - $30 3rd - $20",
        "1st place: $50.00 (50%)\n2nd place: $30.00 (30%)\n3rd place: $20.00 (20%)",
        "3rd 20, 1st 50, 2nd 30",
        "first 50, second 30, third 20",
        "🥇 50 🥈 30 🥉 20",
        "1. 50 2. 30 3. 20",
        "1: 50, 2: 30, 3: 20",
        "1\t$50\n2\t$30\n3\t$20",
        "1 $50 2 $30 3 $20",
        "Place Prize\n1 $50\n2 $30\n3 $20",
        "payouts: 50 30 20",
        "sng",
        "Sit & Go",
        "sng of $100",
        "50/30/20 of 100",
    ],
)
def test_every_form_reads_like_the_clean_one(text):
    assert parse_payouts(text).prizes == (50, 30, 20)


@pytest.mark.parametrize(
    "text",
    [
        "mtt-90",
        "MTT 90",
        "26 18 13 9 7 5 4x4 3x2",
        "1st: 26%, 2nd: 18%, 3rd: 13%, 4th: 9%, 5th: 7%, 6th: 5%, 7th-10th: 4%, 11th–12th: 3%",
        "1st 26 2nd 18 3rd 13 4th 9 5th 7 6th 5 7th to 10th 4 each 11-12th 3",
        "1: 26, 2: 18, 3: 13, 4: 9, 5: 7, 6: 5, 7-10: 4, 11-12: 3",
    ],
)
def test_a_run_of_places_pays_each_of_them(text):
    assert parse_payouts(text).prizes == (26, 18, 13, 9, 7, 5, 4, 4, 4, 4, 3, 3)


@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_shares_out_the_whole_pool(name):
    assert sum(parse_payouts(name).prizes) == 100


@pytest.mark.parametrize(
    ("text", "prizes"),
    [
        ("65,35", (65, 35)),
        ("500,300,200", (500, 300, 200)),
        ("1,500", (1500,)),
        ("1 430", (1430,)),
        ("€368,55", (368.55,)),
        ("1,000,000", (1_000_000,)),
        ("$26,000 $15,000", (26_000, 15_000)),
        ("0.5,0.3,0.2", (0.5, 0.3, 0.2)),
        ("33.334 33.333 33.333", (33.334, 33.333, 33.333)),
    ],
)
def test_commas_and_spaces_take_the_reading_that_makes_sense(text, prizes):
    assert parse_payouts(text).prizes == prizes


def test_percentages_that_miss_100_are_kept_and_pointed_out():
    payouts = parse_payouts("1st: 26%, 2nd: 18%")
    assert payouts.prizes == (26, 18)
    assert "44%" in payouts.notes[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("20/30/50", "Did you mean `50/30/20`?"),
        ("50 20 30", "3rd place would get 30"),
        ("50 thirty 20", "`thirty`"),
        ("FİRST 50", "`FİRST`"),
        ("mtt-huge", "mtt-90"),
        ("50 -30", "negative"),
        ("0 0", "zero"),
        ("", "missing"),
        ("1st 50, 3rd 20", "2nd place has no prize"),
        ("1st 50, 1st 30", "two prizes"),
        ("1st 50 30", "`50 30`"),
        ("$500 30%", "percentages"),
        ("$500 €300", "currency"),
        ("10bb 5bb", "big blinds"),
        ("1,000,500,250", "two ways"),
        ("1,500,900,600", "two ways"),
        ("1st-99999th: 5", "2,000"),
    ],
)
def test_bad_payouts_are_refused_with_the_cause(text, cause):
    with pytest.raises(UserError) as error:
        parse_payouts(text)
    assert cause in str(error.value)


def test_thousands_that_would_make_100_as_decimals_are_still_thousands():
    payouts = parse_payouts("50.000 30.000 20.000")
    assert payouts.prizes == (50_000, 30_000, 20_000)
    assert "`50.000`" in payouts.notes[0]


@pytest.mark.parametrize(
    ("text", "total"), [("0.5/0.3/0.2 of $900", "1%"), ("50/30 of 900", "80%"), ("50%/30% of 900", "80%")]
)
def test_shares_that_leave_part_of_a_pool_unpaid_are_pointed_out_once(text, total):
    (note,) = parse_payouts(text).notes
    assert f"add up to {total}," in note
