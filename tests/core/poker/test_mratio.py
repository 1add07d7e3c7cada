import pytest

from core.poker.mratio import effective_m, m_ratio, zone_of
from core.poker.table import Blinds


def test_m_counts_every_ante():
    assert m_ratio(8500, Blinds(200, 400, ante=25), 10) == 10


def test_effective_m_shrinks_at_a_short_table():
    assert effective_m(28_000, Blinds(1200, 2400, ante=200), 6) == pytest.approx(3.5)


@pytest.mark.parametrize("players", [2, 9])
def test_with_a_big_blind_ante_25_big_blinds_is_m_10(players):
    assert m_ratio(5000, Blinds(100, 200, big_blind_ante=200), players) == 10


def test_antes_pay_for_steals():
    assert Blinds(150, 300, ante=25).orbit_cost(9) == 675


@pytest.mark.parametrize(
    ("m", "zone"),
    [
        (20.01, "green"),
        (20, "yellow"),
        (10, "yellow"),
        (3 / (0.1 + 0.2), "yellow"),
        (9.99, "orange"),
        (5, "orange"),
        (4.99, "red"),
    ],
)
def test_zone_lines(m, zone):
    assert zone_of(m) == zone
