import pytest

from core.errors import UserError
from core.parsing.locks import parse_locks
from core.parsing.ranges import parse_range
from core.parsing.seats import check_seat_order, parse_seat
from core.parsing.stacks import parse_stacks
from core.poker.pushfold.game import Game, Lock
from core.poker.ranges import class_weights
from core.poker.table import Blinds

PLAYERS = parse_stacks("ann 10, bob 12, cat 8, dee 9")
GAME = Game(PLAYERS.stacks, Blinds(0.5, 1))


def lock(seat, facing, hands, shover=None):
    return Lock(seat, facing, tuple(class_weights(parse_range(hands))), shover)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("BB calls 15%", [lock(3, 1, "15%")]),
        ("the big blind calls with the top 15% of hands", [lock(3, 1, "15%")]),
        ("btn shoves 22+,A2s+", [lock(1, 0, "22+,A2s+")]),
        ("ann jams any two", [lock(0, 0, "any two")]),
        ("SB calls 99+, AQ+, BB calls 15%", [lock(2, 1, "99+,AQ+"), lock(3, 1, "15%")]),
        ("CO pushes 30%; dee overcalls QQ+ and AK", [lock(0, 0, "30%"), lock(3, 2, "QQ+,AK")]),
        ("SB CALLS 10% AND BB CALLS 15%", [lock(2, 1, "10%"), lock(3, 1, "15%")]),
        ("BB calls BTN with 20%", [lock(3, 1, "20%", 1)]),
        ("BB calls with 20% against the button", [lock(3, 1, "20%", 1)]),
        ("everyone calls 10%", [lock(seat, 1, "10%") for seat in (1, 2, 3)]),
        ("BB calls nothing", [Lock(3, 1, (0.0,) * 169)]),
    ],
)
def test_locks_read_as_players_say_them(text, expected):
    assert list(parse_locks(text, GAME, PLAYERS).value) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("BB 15%", "can't read"),
        ("BB calls", "can't read"),
        ("SB and BB calls 15%", "can't read"),
        ("HJ calls 15%", "not a seat"),
        ("BB shoves 15%", "cannot apply"),
        ("CO calls 15%", "cannot apply"),
        ("BTN calls 15% against SB", "cannot apply"),
        ("BB calls 22+, junk", "junk"),
        ("BB calls 15%; " * 13, "1 to 12"),
        ("x" * 3000, "too long"),
    ],
)
def test_a_lock_that_cannot_be_used_is_refused(text, cause):
    with pytest.raises(UserError, match=cause):
        parse_locks(text, GAME, PLAYERS)


def test_a_single_combo_is_said_to_count_as_a_share_of_its_hand():
    assert "suits" in parse_locks("BB calls AsKs", GAME, PLAYERS).notes[0]


@pytest.mark.parametrize("text", ["BTN", "button", " the Button ", "bu", "bob", "2", "seat 2"])
def test_a_seat_is_a_position_a_name_or_a_number(text):
    assert parse_seat(text, PLAYERS) == 1


def test_a_number_past_the_last_seat_is_not_taken_for_a_stack():
    with pytest.raises(UserError, match="1 to 4"):
        parse_seat("8", PLAYERS)


@pytest.mark.parametrize("stacks", ["bb: 10, sb: 12, btn: 8", "sb: 10, bb: 12, hero (button): 8"])
def test_stacks_labelled_out_of_order_are_refused(stacks):
    with pytest.raises(UserError, match="out of order"):
        check_seat_order(parse_stacks(stacks))
