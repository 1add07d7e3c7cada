from hypothesis import given, settings
from hypothesis import strategies as st

from core.poker.pots import build_pots, uncalled_bets


def sizes(bets, folded=()):
    return [(pot.amount, pot.contenders) for pot in build_pots(bets, folded)]


def test_each_all_in_caps_a_pot():
    assert sizes([100, 300, 500, 500]) == [(400, (0, 1, 2, 3)), (600, (1, 2, 3)), (400, (2, 3))]


def test_folded_chips_stay_in_and_start_no_pot():
    assert sizes([100, 50, 200, 300, 300], folded={1, 2}) == [(450, (0, 3, 4)), (500, (3, 4))]


def test_an_uncalled_bet_is_in_no_pot():
    assert uncalled_bets([100, 500, 300]) == (0, 200, 0)
    assert sizes([100, 500, 300]) == [(300, (0, 1, 2)), (400, (1, 2))]


def test_a_folded_players_call_counts_as_a_call():
    assert sizes([100, 500, 300], folded={2}) == [(300, (0, 1)), (400, (1,))]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 30), min_size=2, max_size=10), st.sets(st.integers(1, 9)))
def test_every_chip_is_in_one_pot_or_returned(bets, folded):
    pots = build_pots(bets, folded)
    for player, back in enumerate(uncalled_bets(bets)):
        assert sum(pot.paid[player] for pot in pots) + back == bets[player]
    assert all(pot.amount == sum(pot.paid) and pot.contenders for pot in pots)
    assert not any(folded & set(pot.contenders) for pot in pots)
