import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import UserError
from core.parsing.omaha_ranges import omaha_notation, parse_omaha_range
from core.parsing.ranges import parse_range, reading_notes


@pytest.mark.parametrize(
    ("typed", "combos"),
    [
        ("AJo+", 36),
        ("22", 6),
        ("KK+,A2s+", 60),
        ("66+, AJs+, AKo", 78),
        ("22+,A2s+,K9s+,Q9s+,J9s+,T9s,98s,87s,76s,ATo+,KJo+,QJo", 262),
        ("77+,A9s+,KTs+,QTs+,JTs,AJo+,KQo", 140),
        ("22+, A2s+, K7s+, Q8s+, J8s+, T8s+, 97s+, 86s+, 75s+, 65s, 54s, A8o+, KTo+, QTo+, JTo", 362),
        ("AKs:0.5", 2),
        ("AKs:0.10", 0.4),
        ("15%", 200),
        ("any two", 1326),
        ("Random", 1326),
        ("AA, AA, KK+", 12),
        ("any two, 22+:0", 1248),
    ],
)
def test_ranges_have_the_right_number_of_combos(typed, combos):
    assert parse_range(typed).sum() == pytest.approx(combos)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("88+/AJ+/KQs", "88+,AJs+,AJo+,KQs"),
        ("22+ a2s+ kto+.", "22+,A2s+,KTo+"),
        ("55-22", "22,33,44,55"),
        ("22 – 55", "22,33,44,55"),
        ("A5s-A2s", "A2s,A3s,A4s,A5s"),
        ("A2-A4s", "A2s,A3s,A4s"),
        ("T9s-65s", "T9s,98s,87s,76s,65s"),
        ("77-1010", "77,88,99,TT"),
        ("A10s+, 109s", "ATs+,T9s"),
        ("Ax", "A2+"),
        ("Kxs", "K2s+"),
        ("76s+", "76s,87s,98s,T9s,JTs,QJs,KQs,AKs"),
        ("KA suited", "AKs"),
        ("AKs: 50%", "AKs:0.5"),
        ("top 15 %", "15%"),
        ("5%-15%", "15%, 5%:0"),
        ("AKhh", "AhKh"),
        *((form, "AsKh") for form in ("as kh", "A♠\ufe0fK♥\ufe0f", "[As Kh]", "As, Kh", ":As::Kh:", "КhАs")),
        ("10c-10s", "TcTs"),
        ("AsKs AhKh QQ", "QQ,AhKh,AsKs"),
    ],
)
def test_each_form_reads_like_the_clean_one(typed, clean):
    assert np.array_equal(parse_range(typed), parse_range(clean))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("22+, AZs, KK", "`AZs`"),
        ("As", "`As`"),
        ("AKQ", "`AKQ`"),
        ("-5%", "`-5%`"),
        ("AKs:-1", "`AKs:-1`"),
        ("AKs:nan", "`AKs:nan`"),
        ("AKs:50", "weight"),
        ("150%", "more than all"),
        ("AAs", "names no hand"),
        ("AsAs", "twice"),
        ("A5s-K2s", "line up"),
        ("A5s-A2o", "line up"),
        ("AA-A2", "line up"),
        (" , ", "empty"),
        ("AA:0", "empty"),
    ],
)
def test_a_bad_term_is_named_and_never_dropped(typed, cause):
    with pytest.raises(UserError, match=cause):
        parse_range(typed)


def test_only_disputed_forms_get_a_note():
    assert reading_notes("22+, AKs+, A2s+, KQs, AA:50%") == ()
    assert len(reading_notes("76s+, 98o+", "Ax, 15%")) == 3


@pytest.mark.parametrize(
    ("typed", "hands"),
    [
        *((form, 1) for form in ("AsAhKsKh", "as, ah, ks, kh", "[10s 9s 8h 7h]", "A♠A♥K♠K♥")),
        ("random", 270725),
        ("AAxx", 6961),
        ("AsKs**", 1225),
        ("AAKK", 36),
        ("AAKKds", 6),
        ("AAKKss", 24),
        ("AAKKr", 6),
        ("J1098 ds", 36),
        ("AsAhKsKh, AdAcKdKc:0.5", 1.5),
    ],
)
def test_omaha_patterns_have_the_right_number_of_hands(typed, hands):
    assert parse_omaha_range(typed).weights.sum() == hands


def test_an_omaha_range_is_repeated_tidily():
    assert omaha_notation("aa** ds; j1098:0.10, any") == "AAxxds, JT98:0.10, random"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("AsKs", "has 2"),
        ("QQ+", "can't read"),
        ("AAAAds", "No Omaha hand"),
        ("AsAsxx", "twice"),
        ("AAxx," * 51, "50"),
    ],
)
def test_a_bad_omaha_range_is_refused(typed, cause):
    with pytest.raises(UserError, match=cause):
        parse_omaha_range(typed)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    st.lists(st.sampled_from([*"AKT92sohx+-:%., 05", "10", "AK", "As", "any", "٣", "ds"]), max_size=9).map(
        "".join
    )
)
def test_any_text_is_a_range_or_a_clear_error(text):
    for read in (parse_range, lambda typed: parse_omaha_range(typed).weights):
        try:
            weights = read(text)
        except UserError:
            continue
        assert 0 <= weights.min() <= weights.max() <= 1
        assert weights.any()


@pytest.mark.parametrize(
    ("text", "combos", "noted"),
    [
        ("AKs 50%, QQ", 8, "weight"),
        ("AKs (50%) QQ", 8, "weight"),
        ("QQ, 50% AKs", 8, "weight"),
        ("10.7%, 22+ A2s+ K9s+", 142, "label"),
        ("10.7% 22+ A2s+ K9s+", 142, "label"),
        ("22+ A2s+ K9s+ (10.7%)", 142, "label"),
        ("15%, 32s", 204, "best hands"),
        ("15%, AA:0", 194, "best hands"),
        ("22+ Ax+ KTs+", 282, "not the pair"),
        ("Kx+", 368, "up to `Ax`"),
        ("AhKx", 3, "offsuit"),
        ("QQ+,[50]AKs,AQs[/50]", 22, ""),
        ("[25.0]AA[/25.0], [55]KK[/55], [99]", 10.8, ""),
        ("KK, JJ@50", 9, ""),
        ("KK, JJ@0.5", 9, ""),
        ("2d2c: 1,AhKs: 0.5", 1.5, ""),
    ],
)
def test_other_tools_weights_and_labels_are_read(text, combos, noted):
    assert parse_range(text).sum() == pytest.approx(combos)
    notes = " ".join(reading_notes(text))
    assert noted in notes if noted else not notes


@pytest.mark.parametrize("text", ["[55]AKs", "AKs[/55]", "[50]AKs[/40]", "AKs 150%", "JJ@150"])
def test_a_broken_weight_is_refused(text):
    with pytest.raises(UserError, match=r"partner|weight"):
        parse_range(text)
