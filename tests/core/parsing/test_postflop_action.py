import math
from random import Random

import pytest

from core.errors import UserError
from core.parsing.postflop_action import Units, action_text, parse_action, parse_bets, parse_raises
from core.poker.cards import cards_named
from core.poker.hand_state import HandState
from core.poker.street import Street
from core.poker.table import Blinds, Table

START = HandState.on_street(Table((4000, 4000), Blinds(0, 1)), Street.FLOP, 1000, cards_named("Ks8d3c"))


def played(text):
    return parse_action(text, START, Units(big_blind=100)).value[-1]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("check, bet 33%", "check, bet 330"),
        ("bet 330, raise 900", "bet 330, raise 900"),
        ("OOP checks, IP bets half pot, OOP raises to 1,500.", "check, bet 500, raise 1500"),
        ("x b330 r2.5x c", "check, bet 330, raise 825, call"),
        ("x/x. Turn Q♦, b 2/3 pot, jam, f", "check, check, Qd, bet 667, raise 4000, fold"),
        ("xx 2c xb75% c river: 10h bet pot", "check, check, 2c, check, bet 750, call, Th, bet 2500"),
        ("bet 3.3bb, raise 50%", "bet 330, raise 1160"),
        ("bet 500%, all-in", "bet 4000, call"),
        ("Bet 1.5k; call 1500", "bet 1500, call"),
        ("check,bet 330,call", "check, bet 330, call"),
    ],
)
def test_a_line_reads_however_it_is_typed(text, line):
    assert action_text(played(text)) == line
    assert played(line) == played(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("check, dance", "can't read `dance`"),
        ("bet", "needs a size"),
        ("call", "faces no bet"),
        ("bet 330, check", "cannot check"),
        ("bet 330, raise 500", "the least is 660"),
        ("bet 5000", "more than the 4,000"),
        ("bet 330, call 400", "A call costs IP 330"),
        ("IP bets 330", "OOP's turn"),
        ("check, Qd", "IP is still to act"),
        ("check, check, bet 50%", "Name the turn card"),
        ("check, check, river Qd", "The turn is due"),
        ("check, check, Ks", "appears twice"),
        ("all-in, raise 2x", "cannot raise"),
        ("all-in, call, Qd, check", "nobody can act"),
        ("bet 330, fold, check", "hand is over"),
    ],
)
def test_a_line_that_cannot_happen_names_the_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        played(text)


def test_a_tiny_amount_may_have_been_meant_as_a_share():
    assert "add `%`" in parse_action("b33", START, Units()).notes[0]


def test_any_jumble_of_words_is_read_or_refused_clearly():
    random = Random(1)
    words = "x c f b r bet raise all-in Qd 2c 33% 0 900 2.5x 1/2 pot 1e9 , / . turn 0% 99999999999 $5 3bb"
    read = 0
    for _ in range(2000):
        text = random.choice((" ", "")).join(random.choices(words.split(), k=random.randint(1, 4)))
        for parse in (played, parse_bets, parse_raises):
            try:
                parse(text)
                read += 1
            except UserError:
                pass
    assert read > 100


def test_lists_of_sizes():
    assert parse_bets("75%, 1/4 pot all-in").value == (0.25, 0.75, math.inf)
    assert parse_bets("33,75").value == parse_bets("0.33 0.75").value == (0.33, 0.75)
    assert parse_raises("3x, 2.5") == (2.5, 3)
    with pytest.raises(UserError, match="from 2x up"):
        parse_raises("50%")
