import random

import pytest

from core.poker.betting import Limit, Round
from tests.support.pokerkit_games import betting_state


def flop(*stacks, limit=Limit.NO_LIMIT):
    return Round.after_flop(limit, stacks, pot=300, minimum_bet=100)


@pytest.mark.parametrize("limit", Limit)
def test_random_deep_stacked_hands_agree_with_pokerkit(limit):
    for seed in range(60):
        rng = random.Random(seed)
        stacks = [10**9] * rng.randint(2, 6)
        state = betting_state(limit, stacks, 5, 10)
        now = Round.before_flop(limit, stacks, 5, 10)
        for street in range(4):
            while now.waiting:
                assert (state.street_index, state.actor_index) == (street, now.actor)
                assert state.checking_or_calling_amount == now.to_call
                # pokerkit does not count the big blind towards the cap.
                if street or not now.is_capped:
                    assert state.can_complete_bet_or_raise_to() == now.can_raise
                if now.can_raise and rng.random() < 0.35:
                    assert state.min_completion_betting_or_raising_to_amount == now.smallest_raise
                    assert state.max_completion_betting_or_raising_to_amount == now.largest_raise
                    total = min(now.smallest_raise + rng.randint(0, 60), now.largest_raise)
                    state.complete_bet_or_raise_to(total)
                    now = now.raise_to(total)
                elif now.to_call and rng.random() < 0.2:
                    state.fold()
                    now = now.fold()
                else:
                    state.check_or_call()
                    now = now.check_or_call()
            minimum = 20 if limit is Limit.FIXED_LIMIT and street else 10
            now = Round.after_flop(limit, now.stacks, now.total_pot, minimum, now.folded)
        assert not state.status


def test_a_short_all_in_binds_only_those_who_have_acted():
    now = flop(5000, 350, 5000).raise_to(200).raise_to(350)
    assert (now.can_raise, now.smallest_raise) == (True, 550)
    assert not now.check_or_call().can_raise


def test_short_all_ins_that_add_up_to_a_full_raise_reopen_the_betting():
    now = flop(5000, 300, 400, 5000).raise_to(200).raise_to(300).raise_to(400).check_or_call()
    assert (now.actor, now.can_raise, now.smallest_raise) == (0, True, 600)


def test_the_first_pot_limit_raise_is_to_three_and_a_half_big_blinds():
    assert Round.before_flop(Limit.POT_LIMIT, [5000] * 6, 50, 100).largest_raise == 350


def test_heads_up_the_button_is_first_before_the_flop_and_last_after_it():
    assert Round.before_flop(Limit.NO_LIMIT, [500, 500], 5, 10).waiting == (1, 0)
    assert flop(500, 500).waiting == (0, 1)


def test_nobody_may_raise_when_everyone_else_is_all_in():
    assert not flop(500, 5000).raise_to(500).can_raise


def test_a_raise_under_the_minimum_is_refused():
    with pytest.raises(ValueError, match="not allowed"):
        flop(5000, 5000).raise_to(200).raise_to(399)
