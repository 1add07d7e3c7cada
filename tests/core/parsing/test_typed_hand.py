import random
import re

import pytest

from core.errors import UserError
from core.parsing.typed_hand.reading import read_typed_hand
from core.poker.cards import card_names
from tests.support.typed_hands import fault, labelled_hands

HANDS = [*labelled_hands("typed_hands.txt"), *labelled_hands("typed_hands_fresh.txt")]


def test_every_collected_hand_reads_as_labelled():
    assert len(HANDS) == 130
    assert {text: found for text, label in HANDS if (found := fault(text, label))} == {}


def test_the_check_of_a_label_can_fail():
    text = "BTN 20bb AQo, CO opens 2.2"
    for label in ("= BTN AQo 20 | 8 bba | CO r2.5", "= BTN AQo 21 | 8 bba | CO r2.2", "! cards"):
        assert fault(text, label).startswith("misread")


def test_capitals_line_endings_and_code_marks_change_nothing():
    for text, label in HANDS:
        if label[0] == "=" and "AT" not in text and "`" not in text:
            assert fault(f"```\r\n{text.lower()}\r\n```".replace(", ", ",  "), label) is None, text


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("BTN AQ, CO opens", ["8 seats", "big-blind ante", "You have 40bb", "CO raises to 2bb", "offsuit"]),
        ("cash, BTN AQo", ["6 seats", "No ante", "No rake", "You have 100bb"]),
        (
            "I cover. UTG jams 13bb with a $50 bounty, I have 44 in BB",
            ["cover with 26bb", "other stack: 13bb", "UTG's is"],
        ),
        ("bubble, 12bb BTN A5o", ["pays 30 places", "31 left"]),
        (
            "30bb, I open CO AKs, BB calls. K72r, I bet 2, turn 5, x",
            ["BB checks the flop", "BB calls on", "Suits"],
        ),
        ("my dog ate it. buton 20bb AQo, CO is a nit", ["`my dog ate it`", "`buton` as button", "`nit`"]),
        ("BTN 20bb AQo, CO opens, I call. Right?", ["your last move, `call`"]),
    ],
)
def test_what_is_filled_in_or_left_out_is_listed(text, said):
    assumed = " ".join(read_typed_hand(text).assumed)
    assert [words for words in said if words not in assumed] == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("BTN 20bb AQo, CO opens 2.2 blorp", "`blorp`"),
        ("BTN 20bb AQo, CO doesn't open", "`doesn't`"),
        ("BTN -20bb AQo", "`-20bb`"),
        ("BTN 20bb AQo, CO opens 30%", "`lock`"),
        ("BB 20bb AQo, CO raises by 2bb", "`by`"),
        ("BB 20bb AQo, CO opens 2 15", "what `15` is"),
        ("40bb BTN AhKh, I open, BB calls, flop Qh7h, x", "A flop has three"),
        ("SB 20bb AQo, BTN opens 2.2 or jams", "`or jams`"),
        ("BTN 0bb AQo", "above zero"),
        ("BTN 20bb AQo, CO opens 1.5", "too small"),
        ("BTN 20bb AQo vs CO", "what did it do"),
        ("BTN 20bb AQo, SB raises", "You act before"),
        ("BTN 20bb AQo, CO checks", "cannot check"),
        ("BTN 20bb AQo, CO (10bb) jams 18bb", "both 10bb and 18bb"),
        ("BTN 8400 AQo", "need the blinds"),
        ("BB 20bb AQo, folds to me", "pot is yours"),
        ("BTN 20bb AQo, I jam, BB calls", "you are all-in"),
        ("BB AQo, SB jams", "stacks decide"),
        ("12max BTN 20bb AQo", "2 to 10 seats"),
        ("BTN 20bb, CO has KK, I have AQo", "two hands"),
        ("40bb BTN AQo, I open, BB calls, K72r", "BB's turn"),
        ("40bb BTN AQo, I open, BB calls, turn Qd", "flop is due"),
        ("90bb BTN AQo, I open, BB calls, K72r, BB bets 33", "`33%` or `33bb`"),
        ("40bb BTN AQo, I open 2, BB calls, flop (14) K72r, x", "pot of 5.5bb"),
        ("BTN 20bb AQo " + "x" * 2000, "2,000 characters"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(UserError, match=re.escape(cause)):
        read_typed_hand(text)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("40bb BTN AKs, I open 2, BB calls. Q72r, BB bets 2 into 5.5", "BB:40 | BTN r2, BB c, Q72, BB b2"),
        ("I'm BTN with AKs, 40bb. CO opens 2, I 3bet CO to 6, he jams", "CO:40 | CO r2, BTN r6, CO a40"),
        ("CO opens, 2.5bb. Hero BTN 40bb AKs, call/fold?", "CO:40 | CO r2.5"),
        ("BTN 40bb AKs facing a 2.5x raise from the CO", "| CO r2.5"),
    ],
)
def test_a_size_is_not_taken_for_a_stack(text, label):
    assert fault(text, f"= BTN AKs 40 | 8 bba {label}") is None


@pytest.mark.parametrize(
    ("blinds", "stack", "big_blinds", "antes"),
    [
        ("200/400-50", "12 000", 30, 1),
        ("200/400 (25)", "1\u2009430", 3.575, 0.5),
        ("20,000 - 40,000 with a 40,000 BB ante", "2.3 Million", 57.5, 1),
        ("10k/20k", "1.630.000", 81.5, 1),
        ("€2/€5", "368,55", 73.71, 0),
    ],
)
def test_amounts_and_blinds_read_as_in_the_other_calculators(blinds, stack, big_blinds, antes):
    table = read_typed_hand(f"{blinds}, BTN AQo {stack}").state.table
    assert set(table.stacks) == {big_blinds} and table.blinds.total_antes(table.seats) == antes


def test_suits_are_chosen_round_the_cards_that_have_theirs():
    hand = read_typed_hand("40bb BB KsQs, CO opens, I call. KQ2r x/x, turn Kh")
    cards = card_names((*hand.cards, *hand.state.board))
    assert len(set(cards)) == 6 and cards[-1] == "Kh" and len({card[1] for card in cards[2:5]}) == 3


def test_a_bounty_in_big_blinds_is_worth_that_many():
    table = read_typed_hand("HJ shoves 6bb ($50 bounty), hero SB 35bb T8s, HJ bounty worth 4bb").state.table
    assert table.in_big_blinds(table.knockouts[table.names.index("HJ")]) == pytest.approx(4)


def test_the_payouts_option_sets_the_bubble():
    table = read_typed_hand("bubble, 12bb BTN A5o", "50/30/20").state.table
    assert table.prizes == (50, 30, 20, 0) and table.seats == 4


@pytest.mark.parametrize("hands", [600, pytest.param(5000, marks=pytest.mark.slow)])
def test_mangled_hands_give_a_decision_or_a_clear_error(hands):
    chance = random.Random(hands)
    pieces = [re.findall(r"\d+|[^\W\d]+|.", text, re.DOTALL) for text, _ in HANDS]
    pool = [piece for each in pieces for piece in each] + [
        "0",
        "9" * 30,
        "1e9",
        "²",
        "٣",
        "İ",
        "\0",
        "-",
        "%",
    ] * 20
    read = 0
    for _ in range(hands):
        words = list(chance.choice(pieces))
        for _ in range(chance.randint(1, 3)):
            place, other = chance.randrange(len(words) + 1), chance.choice(pieces)
            start = chance.randrange(len(other))
            new = chance.choice([[], [chance.choice(pool)], [" ", *other[start : start + 9], " "]])
            words[place : place + chance.randint(0, 2)] = new
        text = "".join(words)
        try:
            hand = read_typed_hand(text)
        except UserError as error:
            assert 20 < len(str(error)) < 400, text
            continue
        except Exception as error:
            raise AssertionError(text) from error
        read += 1
        cards = (*hand.cards, *hand.state.board)
        assert hand.state.legal_moves and min(hand.state.stacks) >= 0 and len(set(cards)) == len(cards), text
    assert read > hands / 10
