import pytest

from core.poker import odds
from core.poker.street import Street


def test_the_call_is_part_of_the_final_pot():
    assert odds.required_equity(100, 70) == pytest.approx(70 / 240)


def test_a_posted_blind_is_no_longer_part_of_the_call():
    # The big blind adds 9 to call a 10bb shove: its own blind, the small blind and 1bb of the shove are dead.
    assert odds.required_equity(2.5, 9) == pytest.approx(0.439, abs=5e-4)


def test_three_to_one_is_a_quarter():
    assert (odds.odds_offered(100, 50), odds.required_equity(100, 50)) == (3, 0.25)


def test_defence_and_folds_for_a_half_pot_bet():
    assert (odds.minimum_defence(100, 50), odds.break_even_folds(100, 50)) == pytest.approx((2 / 3, 1 / 3))


@pytest.mark.parametrize(
    ("outs", "percentages"),
    [
        (15, (54.12, 31.91, 32.61)),
        (9, (34.97, 19.15, 19.57)),
        (8, (31.45, 17.02, 17.39)),
        (4, (16.47, 8.51, 8.70)),
    ],
)
def test_chances_of_the_standard_draws(outs, percentages):
    chances = (
        odds.hit_by_river(outs, Street.FLOP),
        odds.hit_next_card(outs, Street.FLOP),
        odds.hit_by_river(outs, Street.TURN),
    )
    assert [100 * chance for chance in chances] == pytest.approx(percentages, abs=0.005)


def test_implied_odds_bring_a_call_to_break_even():
    # One time in five the call wins 150 and 50 more; four times it loses 50.
    assert odds.implied_odds_needed(100, 50, 0.2) == pytest.approx(50)
    assert odds.implied_odds_needed(100, 50, 0.3) == 0
