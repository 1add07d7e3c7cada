from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.parsing.ranges import parse_range
from core.poker.cards import CLASS_NAMES, cards_named
from core.poker.ranges import (
    class_weights,
    classes_by_strength,
    range_notation,
    range_of_classes,
    range_share,
    top_range,
    without_cards,
)


@pytest.mark.parametrize(
    ("typed", "notation"),
    [
        ("QQ,KK,AA", "QQ+"),
        ("22-99", "99-22"),
        ("AJs AQs AKs AJo AQo AKo", "AJ+"),
        ("A2s A3s A4s A5s", "A5s-A2s"),
        ("76s+", "AKs-76s"),
        ("A2s+, 76s+", "A2s+, KQs-76s"),
        ("K9s+, Q9s+, J9s+, T9s", "K9s+, Q9s+, J9s+, T9s"),
        ("T8s+, 97s+, 86s+, 75s+", "T9s-76s, T8s-75s"),
        ("AsKs AhKh AdKd AcKc Kd2c", "AKs, Kd2c"),
        ("TT+, JJ:50%", "QQ+, TT, JJ:0.5"),
        ("100%", "any two"),
    ],
)
def test_notation_has_the_fewest_terms(typed, notation):
    assert range_notation(parse_range(typed)) == notation


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.integers(0, 2**32), st.floats(0.02, 0.98), st.booleans())
def test_notation_reads_back_as_the_same_range(seed, density, ragged):
    rng = np.random.default_rng(seed)
    weights = range_of_classes(rng.choice([1, 1, 1, 0.25], 169) * (rng.random(169) < density))
    weights[0] = 1
    if ragged:
        weights[rng.integers(1326, size=20)] = 0.125
    assert np.array_equal(parse_range(range_notation(weights)), weights)


def test_hands_are_ordered_by_equity_against_a_random_hand():
    names = [CLASS_NAMES[index] for index in classes_by_strength()]
    assert names[:8] == ["AA", "KK", "QQ", "JJ", "TT", "99", "88", "AKs"]
    assert names[-1] == "32o"


def test_top_ranges_nest_and_come_within_half_a_class_of_their_share():
    ranges = [top_range(percent / 100) for percent in range(101)]
    assert all((narrow <= wide).all() for narrow, wide in pairwise(ranges))
    assert all(abs(range_share(held) - percent / 100) <= 6 / 1326 for percent, held in enumerate(ranges))


def test_seen_cards_remove_combos():
    left = without_cards(parse_range("AA, AKs"), cards_named("As"))
    assert class_weights(left)[:2].tolist() == [0.5, 0.75]
