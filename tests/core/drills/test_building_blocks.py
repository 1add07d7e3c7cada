from collections import Counter

import numpy as np
import pytest

from core.drills import building_blocks
from core.drills.scenario import Grade


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def numeric_options(rng, right, wrong, gap):
    slips = [(value, "A slip.", "slip") for value in wrong]
    return building_blocks.numeric_options(rng, right, "Because.", slips, str, gap)


def test_a_pick_keeps_its_type_and_follows_the_weights(rng):
    picks = Counter(building_blocks.pick(rng, [(1, 2), (3, 4), (5, 6)], [3, 1, 0]) for _ in range(1000))
    assert picks.keys() == {(1, 2), (3, 4)}
    assert 700 < picks[1, 2] < 800


def test_between_reaches_both_ends_in_steps(rng):
    assert {building_blocks.between(rng, 10, 30, 10) for _ in range(100)} == {10, 20, 30}


def test_dead_cards_are_never_dealt(rng):
    assert sorted(building_blocks.deal_cards(rng, 49, dead=(0, 7, 51))) == [c for c in range(1, 51) if c != 7]


@pytest.mark.parametrize(("amount", "bet"), [(0.2, 1), (13.4, 13), (67, 65), (333, 330), (2666, 2700)])
def test_amounts_are_rounded_as_players_bet(amount, bet):
    assert building_blocks.table_amount(amount) == bet


def test_antes_are_the_usual_ones():
    assert [building_blocks.ante_for(big) for big in (40, 300, 600, 10_000)] == [5, 25, 75, 1000]


def test_a_wrong_value_too_near_another_is_left_out(rng):
    options = numeric_options(rng, 10, [11, 20, 21], gap=2)
    assert {option.label: option.grade for option in options} == {"10": Grade.BEST, "20": Grade.MISTAKE}


def test_the_right_value_takes_every_place_in_size_and_order(rng):
    deals = [[o.label for o in numeric_options(rng, 4, (1, 2, 3, 5, 6, 7), gap=1)] for _ in range(100)]
    assert {labels.index("4") for labels in deals} == {0, 1, 2, 3}
    assert {sorted(labels).index("4") for labels in deals} == {0, 1, 2, 3}


def test_retry_accepts_a_falsy_result_and_gives_up_in_the_end():
    assert building_blocks.retry(iter([None, 0]).__next__) == 0
    with pytest.raises(RuntimeError):
        building_blocks.retry(lambda: None, tries=3)
