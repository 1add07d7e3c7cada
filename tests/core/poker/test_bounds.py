from itertools import product

import pytest

from core.poker.bounds import BetRecord


@pytest.mark.parametrize(
    ("record", "share", "lower", "upper"),
    [
        (BetRecord(4, 6, 10), 0.4, 0.2, 0.7),
        (BetRecord(400, 600, 1000), 0.4, 0.2, 0.7),
        (BetRecord(4, 6, 10).relabelled(as_value=1), 4 / 11, 0.2, 0.65),
        (BetRecord(4, 6, 10).relabelled(as_bluffs=1), 5 / 11, 0.25, 0.7),
        (BetRecord(0, 0, 7), None, 0, 1),
    ],
)
def test_known_bounds(record, share, lower, upper):
    assert (record.classified_share, record.lower, record.upper) == (share, lower, upper)
    assert record.width == pytest.approx(upper - lower)


def test_the_bounds_are_the_extremes_of_all_1024_labellings():
    shares = {(4 + sum(labels)) / 20 for labels in product((0, 1), repeat=10)}
    record = BetRecord(4, 6, 10)
    assert (min(shares), max(shares), len(shares)) == (record.lower, record.upper, 11)
