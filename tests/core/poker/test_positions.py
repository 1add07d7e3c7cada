import pytest

from core.poker.table import LONG_NAMES, button_seat, seat_names


def test_seats_run_from_first_to_act_to_the_big_blind():
    assert seat_names(2) == ("SB", "BB")
    assert seat_names(6) == ("UTG", "HJ", "CO", "BTN", "SB", "BB")
    assert seat_names(9) == ("UTG", "UTG+1", "UTG+2", "LJ", "HJ", "CO", "BTN", "SB", "BB")


@pytest.mark.parametrize("players", range(2, 11))
def test_every_table_has_distinct_seats_and_a_button(players):
    names = seat_names(players)
    assert len(set(names) & set(LONG_NAMES)) == players
    assert names[button_seat(players)] == ("SB" if players == 2 else "BTN")
