import random

import pytest

from core.errors import UserError
from core.parsing.preflop_action import parse_preflop_action, preflop_action_text
from core.parsing.rake import parse_rake
from core.parsing.table import read_table
from core.poker.hand_state import HandState
from core.poker.table import Blinds, Table

SIX = read_table("ann 10000, bob 6000, cy 10000, me 10000, di 10000, ed 10000", "200/400 BBA")


def read(text):
    return parse_preflop_action(text, HandState.start(SIX.table), SIX.players)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("CO raises 880, BTN calls", "CO raises 880, BTN calls"),
        ("cutoff opens to 2.2bb; button flats", "CO raises 880, BTN calls"),
        ("co raise 2.2x btn call", "CO raises 880, BTN calls"),
        ("CO raises 2,5 BB", "CO raises 1000"),
        ("CO raises 1,000 BB calls", "CO raises 1000, BB calls"),
        ("cy minraises, I 3-bet to 2.4k, blinds fold", "CO raises 800, BTN raises 2400, BB folds"),
        ("bob jams 15bb, then BTN and SB call", "HJ all-in, BTN calls, SB calls"),
        ("HJ raises to 6000", "HJ all-in"),
        ("folds to SB, who completes, BB checks", "SB limps, BB checks"),
        ("UTG limps\nHJ raises 3x\nrest fold\nUTG folds", "UTG limps, HJ raises 1200, UTG folds"),
        ("fold, raise 800, call", "HJ raises 800, CO calls"),
    ],
)
def test_a_line_reads_as_people_type_it(text, meant):
    line = read(text)
    assert (preflop_action_text(line.value), line.notes) == (meant, ())


@pytest.mark.parametrize(("text", "note"), [("CO raises", "read as 2bb"), ("CO raises 2", "in big blinds")])
def test_a_guessed_size_is_said(text, note):
    line = read(text)
    assert line.value.current_bet == 800 and note in line.notes[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("BTN raises, CO calls", "CO has no turn there: it has folded"),
        ("CO raises 500", "the least is 800"),
        ("HJ raises 7000", "more than the 6,000"),
        ("HJ all-in 10bb", "That is 6,000 for HJ"),
        ("CO raises 800, BTN calls 2000", "That is 800 for BTN"),
        ("CO checks", "cannot check"),
        ("CO 3-bets", "does not fit the raises"),
        ("CO raises, BTN limps", "has been raised"),
        ("SB limps, BB folds", "nothing to call"),
        ("SB limps, BB checks, SB raises", "betting is over"),
        ("CO raises 50%", "can't read `50%`"),
        ("CO raises 800 oops", "can't read `oops`"),
        ("LJ raises", "not a seat"),
    ],
)
def test_a_line_that_cannot_happen_is_refused_with_its_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        read(text)


def test_any_legal_line_is_read_back_from_its_text():
    rng = random.Random(1)
    for _ in range(400):
        big = rng.choice([0.1, 1, 2, 400])
        stacks = tuple(
            round(big * rng.choice([0.7, 1.5, 4.125, 20, 90]), 6) for _ in range(rng.randint(2, 10))
        )
        start = state = HandState.start(Table(stacks, Blinds(big / 2, big, big_blind_ante=big)))
        while state.waiting and rng.random() < 0.93:
            if state.can_raise and rng.random() < 0.3:
                state = state.raise_to(min(state.smallest_raise * rng.choice([1, 1.5, 50]), state.all_in))
            else:
                state = state.fold() if state.to_call and rng.random() < 0.6 else state.check_or_call()
        assert parse_preflop_action(preflop_action_text(state), start).value == state


@pytest.mark.parametrize("text", ["5% cap 0.6bb", "5 % capped at $1.20", "5%, 0.6 BB cap", "5/1.2"])
def test_a_rake_has_a_share_and_a_cap_in_chips(text):
    assert parse_rake(text, big_blind=2).value == pytest.approx((0.05, 1.2))


@pytest.mark.parametrize("text", ["0.05", "50%", "lots", "5% cap 3%", "5% cap lots"])
def test_a_doubtful_rake_is_refused(text):
    with pytest.raises(UserError):
        parse_rake(text, big_blind=2)
