import doctest
import random

import pytest

from core.poker import hand_state, street, table
from core.poker.cards import cards_named
from core.poker.hand_state import HandState, IllegalMove, Move
from core.poker.street import Street
from core.poker.table import Blinds, Limit, Post, Table
from core.poker.table_figure import figure_of
from tests.support.pokerkit_games import betting_state


def flop(*stacks):
    """The stacks are in the order of play after the flop."""
    seated = stacks[::-1] if len(stacks) == 2 else (*stacks[2:], *stacks[:2])
    return HandState.on_street(Table(seated, Blinds(50, 100)), Street.FLOP, pot=300)


def random_move(rng, state):
    move = rng.choice(state.legal_moves)
    if move in (Move.BET, Move.RAISE):
        least, most = state.smallest_raise, state.largest_raise
        return state.raise_to(min(most, rng.choice([least, least + rng.randint(0, 60), least * 2, most])))
    return state.fold() if move is Move.FOLD else state.check_or_call()


@pytest.mark.parametrize("limit", Limit)
@pytest.mark.parametrize("depths", [(10**5, 10**6), (15, 300)], ids=["deep", "short"])
def test_random_hands_agree_with_pokerkit(limit, depths):
    for seed in range(80):
        rng = random.Random(seed)
        stacks, ante = [rng.randint(*depths) for _ in range(rng.randint(2, 9))], rng.choice([0, 1])
        seated = Table(tuple(stacks), Blinds(5, 10, ante), limit=limit)
        # pokerkit numbers the players from the button's left.
        ours = seated.after(seated.button)
        peer = betting_state(limit, [stacks[player] for player in ours], 5, 10, ante)
        state = HandState.start(seated)
        while not state.is_over:
            if not state.waiting:
                state = state.deal()
                continue
            assert (list(Street)[peer.street_index], ours[peer.actor_index]) == (state.street, state.actor)
            assert peer.stacks == [state.stacks[player] for player in ours]
            assert (peer.checking_or_calling_amount, peer.total_pot_amount) == (state.to_call, state.pot)
            if state.street is not Street.PREFLOP:
                assert [(pot.amount, {ours[p] for p in pot.player_indices}) for pot in peer.pots] == [
                    (pot.amount, set(pot.contenders)) for pot in state.pots
                ]
            # pokerkit leaves the big blind out of the cap, and has its own rule on a short all-in.
            short_all_in = any(each.all_in and each.street is state.street for each in state.actions)
            if not (short_all_in or (state.is_capped and state.street is Street.PREFLOP)):
                assert peer.can_complete_bet_or_raise_to() == state.can_raise
            after = random_move(rng, state)
            action = after.actions[-1]
            if action.move in (Move.BET, Move.RAISE):
                if not peer.can_complete_bet_or_raise_to():
                    after = state.check_or_call()
                    peer.check_or_call()
                else:
                    # pokerkit's smallest raise stops at what the others can call.
                    callable_ = max(state.bets[p] + state.stacks[p] for p in state.live if p != state.actor)
                    if callable_ >= state.smallest_raise:
                        assert peer.min_completion_betting_or_raising_to_amount == state.smallest_raise
                    if limit is Limit.FIXED_LIMIT and callable_ < state.smallest_raise:
                        break
                    assert peer.max_completion_betting_or_raising_to_amount == state.largest_raise
                    peer.complete_bet_or_raise_to(action.total)
            elif action.move is Move.FOLD:
                peer.fold()
            else:
                peer.check_or_call()
            state = after
            # pokerkit has the last player with chips check, where we end the street.
            while (
                not state.waiting
                and peer.actor_index is not None
                and sum(map(bool, peer.stacks))
                and (sum(state.stacks[player] > 0 for player in state.live) == 1)
            ):
                assert not peer.checking_or_calling_amount
                peer.check_or_call()
        else:
            assert not peer.status


@pytest.mark.parametrize("module", [hand_state, street, table])
def test_the_examples_in_the_docstrings_hold(module):
    failed, attempted = doctest.testmod(module)
    assert attempted
    assert not failed


def test_fractions_of_a_big_blind_leave_no_dust_and_no_chip_is_lost():
    for seed in range(300):
        rng = random.Random(seed)
        stacks = tuple(rng.randint(1, 400) / 10 for _ in range(rng.randint(2, 10)))
        state = HandState.start(Table(stacks, rng.choice([Blinds(0.4, 1, 0.1), Blinds(0.5, 1, 0, 1)])))
        while not state.is_over:
            state = random_move(rng, state) if state.waiting else state.deal()
            assert all(chips == round(chips, 1) >= 0 for chips in (*state.stacks, *state.bets))
            assert state.pot + sum(state.stacks) == pytest.approx(sum(stacks))
        assert all(set(pot.contenders) <= set(state.live) for pot in state.pots)


def test_a_short_all_in_binds_only_those_who_have_acted():
    state = flop(5000, 350, 5000).raise_to(200).raise_to(350)
    assert (state.can_raise, state.smallest_raise) == (True, 550)
    assert state.check_or_call().legal_moves == (Move.FOLD, Move.CALL)


def test_short_all_ins_that_add_up_to_a_full_raise_reopen_the_betting():
    state = flop(5000, 300, 400, 5000).raise_to(200).raise_to(300).raise_to(400).check_or_call()
    assert (state.table.names[state.actor], state.can_raise, state.smallest_raise) == ("SB", True, 600)


def test_the_first_pot_limit_raise_is_to_three_and_a_half_big_blinds():
    assert HandState.start(Table((5000,) * 6, Blinds(50, 100), limit=Limit.POT_LIMIT)).largest_raise == 350


def test_heads_up_the_button_is_first_before_the_flop_and_last_after_it():
    assert HandState.start(Table((500, 500), Blinds(5, 10))).waiting == (0, 1)
    assert flop(500, 500).waiting == (1, 0)


def test_nobody_may_raise_when_everyone_else_is_all_in():
    assert not flop(500, 5000).raise_to(500).can_raise


def test_a_short_big_blind_sets_the_full_price_only_while_two_others_can_bet():
    state = HandState.start(Table((900, 900, 70), Blinds(50, 100)))
    assert (state.to_call, state.smallest_raise, state.fold().to_call) == (100, 200, 20)


def test_a_big_blind_ante_lies_in_the_main_pot():
    state = HandState.start(Table((300, 900, 900), Blinds(50, 100, big_blind_ante=100)))
    state = state.raise_to(300).raise_to(900).check_or_call().deal()
    assert [pot.amount for pot in state.pots] == [1000, 1000]
    assert state.stacks == (0, 100, 0)


def test_a_straddler_acts_last_and_sets_the_smallest_raise():
    posts = [Post(blind=4), Post(), Post(blind=1), Post(blind=2)]
    state = HandState.start(Table((200,) * 4, Blinds(1, 2)), posts)
    assert (state.waiting, state.to_call, state.smallest_raise) == ((1, 2, 3, 0), 4, 8)


def test_with_a_dead_small_blind_the_big_blind_is_first_after_the_flop():
    state = HandState.start(Table((200,) * 3, Blinds(1, 2), dead_small_blind=True))
    assert (state.table.names, state.pot) == (("CO", "BTN", "BB"), 2)
    assert state.check_or_call().check_or_call().check_or_call().deal().waiting == (2, 0, 1)


@pytest.mark.parametrize(
    "play",
    [
        lambda state: state.raise_to(200).raise_to(399),
        lambda state: state.raise_to(5001),
        lambda state: state.deal(),
        lambda state: state.raise_to(200).fold().deal(),
        lambda state: state.check_or_call().check_or_call().fold(),
        lambda state: state.check_or_call().check_or_call().deal(cards_named("AsKs")),
    ],
)
def test_what_the_rules_forbid_is_refused(play):
    with pytest.raises(IllegalMove):
        play(flop(5000, 5000))


def test_the_figure_shows_this_streets_bets_and_only_heros_cards():
    state = HandState.start(Table((900, 900, 900), Blinds(50, 100))).raise_to(250).fold().check_or_call()
    figure = figure_of(state.deal(cards_named("Kd7c2h")).raise_to(650), hero=0, cards=("As", "Ks"))
    assert [(seat.name, seat.stack, seat.bet, seat.action, seat.cards) for seat in figure.seats] == [
        ("You (BTN)", "650", "", "", ("As", "Ks")),
        ("SB", "850", "", "", ()),
        ("BB", "0", "650", "all-in", ("??", "??")),
    ]
    assert (figure.board, figure.pot) == (("Kd", "7c", "2h"), "1,200")
