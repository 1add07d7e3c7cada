import numpy as np
import pytest
from pydantic import ValidationError

from core.poker.cards import CLASS_NAMES, card_names, cards_named, class_of
from core.poker.semibluff.holdings import Holding, classify
from core.poker.semibluff.model import Model, load_model
from core.poker.semibluff.pricing import Spot, price_call, price_raise
from core.poker.semibluff.runouts import count_runouts
from tests.support.plain_semibluff import PlainModel, in_range, kind

OPPONENTS = load_model().opponents


def priced(hand, board, pot, bet, stack, in_position, opponent):
    runouts = count_runouts(cards_named(hand), cards_named(board))
    spot = Spot(pot, bet, stack, in_position, OPPONENTS[opponent])
    return price_call(runouts, spot), price_raise(runouts, spot)


def check_against_plain_model(spot, holds=in_range):
    hand, board, pot, bet, stack, in_position, opponent = spot
    plain = PlainModel(hand.split(), in_position, opponent)
    expected = plain.call_and_raise(board.split(), pot, bet, stack, holds)
    assert [action.ev for action in priced(*spot)] == pytest.approx(expected, abs=1e-8)


def test_the_range_has_362_combos():
    assert load_model().in_range.sum() == 362


@pytest.mark.parametrize("change", [{"hands": "AA AKx"}, {"deep_shove_factor": 1.5}, {"opponents": {}}])
def test_a_faulty_data_file_is_refused(change):
    sound = load_model().model_dump() | {"hands": "AA"}
    Model.model_validate(sound)
    with pytest.raises(ValidationError):
        Model.model_validate(sound | change)


@pytest.mark.parametrize(
    ("hand", "board", "holding"),
    [
        ("8d7d", "9d6d5c", Holding.STRONG),
        ("8d7d", "9d6d2c", Holding.DRAW),
        ("6h5h", "9h6d2h", Holding.DRAW),
        ("8d7d", "9d6d2cKsKh", Holding.AIR),
        ("KcJd", "AsTh5d", Holding.AIR),
        ("9s9h", "9d6d2d", Holding.GOOD),
        ("9s9h", "9d6d2d2c", Holding.STRONG),
        ("AsAh", "9d8c7s6h", Holding.MEDIUM),
        ("AsKh", "9d8c7s6h5h", Holding.AIR),
    ],
)
def test_holdings_are_read_from_hand_and_board_together(hand, board, holding):
    assert classify(np.array([cards_named(board)]), np.array([cards_named(hand)])) == holding


@pytest.mark.parametrize("board_size", [3, 4, 5])
@pytest.mark.parametrize("deck", [52, 24])
def test_holdings_agree_with_plain_rules(board_size, deck):
    rng = np.random.default_rng(deck)
    for _ in range(200):
        cards = rng.permutation(deck)
        board, hands = cards[:board_size], cards[board_size : board_size + 18].reshape(-1, 2)
        found = [Holding(holding).name.lower() for holding in classify(board[None], hands)[0]]
        assert found == [kind(card_names(hand), card_names(board)) for hand in hands], card_names(board)


@pytest.mark.parametrize(
    "spot",
    [
        ("Ah 4h", "Kh 8h 3d Js", 100, 60, 400, True, "station"),
        ("Jc Td", "Qs 9h 3c 3d", 100, 50, 2000, False, "standard"),
        ("Kc Jd", "As Th 5d 2d", 100, 120, 250, True, "tight"),
        ("Ac 6c", "Kc Tc 2s 6d", 100, 30, 140, False, "tight"),
    ],
)
def test_turn_values_agree_with_a_plain_model_on_treys(spot):
    check_against_plain_model(spot)


@pytest.mark.parametrize(
    "spot",
    [
        ("8d 7d", "9d 6d 2c", 120, 80, 500, True, "standard"),
        ("8d 7d", "9d 6d 2c", 100, 50, 900, False, "tight"),
    ],
)
def test_flop_values_agree_with_a_plain_model_on_treys(spot, monkeypatch):
    # The plain model is too slow for the whole range here. These hands cover every holding.
    few = load_model().model_copy(update={"hands": ("99", "JJ", "55", "AKs", "A9s", "T8s", "65s", "QJs")})
    monkeypatch.setattr("core.poker.semibluff.runouts.load_model", lambda: few)
    check_against_plain_model(spot, lambda *hand: CLASS_NAMES[class_of(*cards_named(hand))] in few.hands)


@pytest.mark.parametrize(
    ("spot", "evs"),
    [
        (("8d7d", "9d6d2c", 120, 80, 500, True), (129, 136, 148, 149, 181, 159)),
        (("JcTd", "Qs9h3c", 100, 50, 500, True), (44, 27, 51, 31, 72, 22)),
        (("Ah4h", "Kh8h3d", 100, 60, 400, True), (65, 67, 79, 67, 92, 60)),
        (("Ac6c", "KcTc2s", 100, 60, 400, False), (50, 69, 60, 69, 86, 53)),
        (("KcJd", "AsTh5d", 100, 70, 400, True), (-6, -9, -6, -25, 3, -65)),
    ],
)
def test_the_classic_spots_are_within_two_chips_of_an_earlier_implementation(spot, evs):
    found = [action.ev for opponent in OPPONENTS for action in priced(*spot, opponent)]
    assert found == pytest.approx(evs, abs=2)


def test_a_raise_is_charged_for_its_own_cost():
    # A hand that hardly ever wins cannot profit from raising a player who hardly ever folds.
    _, raised = priced("3c2d", "AsKh9d8s", 100, 100, 250, True, "station")
    assert raised.folds == pytest.approx(0.25 * 250 / 450)
    assert raised.played_on == pytest.approx(-250 * (1 - raised.folds), rel=0.02)


def test_the_raise_breaks_even_at_the_fold_rate_that_it_needs():
    _, raised = priced("KcJd", "AsTh5d", 100, 70, 400, True, "standard")
    needed, stayed = raised.folds_needed(170), raised.when_played
    assert needed > raised.folds
    assert needed * 170 + (1 - needed) * stayed == pytest.approx(0)
    assert raised.folds_needed(170, raised.ev) == pytest.approx(raised.folds)
