import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import UserError
from core.parsing.blinds import parse_blinds
from core.poker.table import Blinds

FORMS = {
    Blinds(200, 400): ["200/400", "200-400", "200 400", "200,400", "Level IV (200/400)", "t200/t400 no ante"],
    Blinds(200, 400, ante=25): [
        "200/400/25",
        "200/400 a25",
        "200/400a25",
        "200/400-25",
        "200/400 (25)",
        "200/400(25)",
        "200/400 + 25",
        "200/400 with 25 antes",
        "200/400 with a 25 ante",
        "200/400, ante: 25",
        "Level 5: blinds 200/400 (ante 25)",
        "SB 200 BB 400 ante 25",
    ],
    Blinds(1000, 2000): ["1k/2k", "1/2k", "1,000/2,000", "1.000/2.000", "1 000/2 000", "1,000,2,000"],
    Blinds(600, 1200): ["600/1 200", "600/1.2k"],
    Blinds(20_000, 40_000, big_blind_ante=40_000): [
        "20,000 - 40,000 with a 40,000 BB ante",
        "20k/40k BBA",
        "20k/40k bba 40k",
        "20k/40k/40k",
        "20k/40k ante 40k",
        "20k/40k big blind ante",
        "20k/40k/40k (BB ante)",
    ],
    Blinds(0.5, 1, ante=0.125): ["0.5/1/0.125", "0,5/1/0,125", ".5/1 ante 0.125bb", "0.5bb/1bb ante 12.5%"],
    Blinds(100, 200, ante=20): ["100/200 ante 0.1bb", "100/200 ante 0.1 BB", "100/200 with a 0,1 bb ante"],
    Blinds(100, 200, big_blind_ante=200): ["100/200 1bb ante", "100/200 1 BB ante", "100/200 ante 1 BB"],
    Blinds(0.5, 1, big_blind_ante=0.5): ["0.5/1 0.5 BB ante"],
    Blinds(1, 2, ante=0.25): ["SB 1 BB 2 ante 0.25"],
    Blinds(100, 200, ante=200): ["100/200 ante 200 each"],
    Blinds(100, 200, big_blind_ante=100): ["100/200 BB ante 100", "100/200 100 BBA"],
}


@pytest.mark.parametrize(("text", "blinds"), [(t, blinds) for blinds, texts in FORMS.items() for t in texts])
def test_every_form_reads_like_the_clean_one(text, blinds):
    assert parse_blinds(text).value == blinds


def test_a_third_number_equal_to_the_big_blind_is_said_to_be_a_big_blind_ante():
    assert "big-blind ante" in parse_blinds("100/200/200").notes[0]


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 10**6), st.sampled_from([0, 0.125, 0.5, 1, 3]), st.sampled_from([0, 0.5, 1]))
def test_the_text_of_any_level_reads_back(small, ante, big_blind_ante):
    blinds = Blinds(small, 2 * small, ante * 2 * small, big_blind_ante * 2 * small)
    assert parse_blinds(blinds.text).value == blinds


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("400", "both blinds"),
        ("", "missing"),
        ("400/200", "bigger than the big blind"),
        ("0/0", "above zero"),
        ("200/-400", "negative"),
        ("200/400 foo", "`foo`"),
        ("200/400 ante", "how big"),
        ("200/400/25/10", "more than two blinds"),
        ("100/200/300", "`100/200, BB ante 300`"),
    ],
)
def test_bad_blinds_are_refused_with_the_cause(text, cause):
    with pytest.raises(UserError) as error:
        parse_blinds(text)
    assert cause in str(error.value)


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("ante 25, blinds 100/200", "100/200/25"),
        ("Level 3: Ante: 1,000 Blinds: 5,000/10,000", "5000/10000/1000"),
        ("BB ante 100, blinds 100/200", "100/200 BBA 100"),
        ("big blind ante 200; blinds 100-200", "100/200 BBA"),
    ],
)
def test_the_ante_may_come_first(typed, usual):
    assert parse_blinds(typed).value == parse_blinds(usual).value
