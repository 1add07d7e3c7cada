import pytest

from core.poker.cards import CLASS_NAMES, cards_named, class_of
from core.poker.evaluator import rank_hands
from core.poker.pushfold.decision import decide
from core.poker.pushfold.game import Game
from core.poker.pushfold.solver import solve
from core.poker.table import Blinds
from tests.support.dealt_all_ins import dealt_gain, treys_ranks

PLAIN = Blinds(0.5, 1)
BB_ANTE = Blinds(0.5, 1, big_blind_ante=1)
SIDE_POTS = Game((4, 2.5, 6), Blinds(0.5, 1, 0.125))
BUBBLE = Game((25, 15, 15, 5), Blinds(0.5, 1, 0.125), (50, 30, 20))
SHORT_BLINDS = Game((8, 12, 0.4, 2.5), BB_ANTE, (50, 30, 20))
TWO_TABLES = Game((9, 14, 6, 11, 7), BB_ANTE, (26, 18, 13, 9, 7, 5, 4, 4, 4), (12, 3, 20, 8, 10))


def assert_agrees_with_dealing(game, node, hand, deals, rank):
    solution, cards = solve(game), cards_named(hand)
    worth = solution.payoffs.big_blind_worth[node[-1]]
    dealt, error = dealt_gain(game, solution.weights, node, cards, deals, rank)
    gain = decide(solution, node, class_of(*cards)).gain
    assert gain == pytest.approx(dealt / worth, abs=0.03 + 3 * error / worth)


@pytest.mark.parametrize(("node", "hand"), [((0,), "As9d"), ((0, 1), "7s2d"), ((0, 1, 2), "QsQd")])
def test_evs_agree_with_hands_dealt_by_treys(node, hand):
    assert_agrees_with_dealing(SIDE_POTS, node, hand, 6000, treys_ranks)


@pytest.mark.parametrize(
    ("game", "node", "hand"),
    [
        (BUBBLE, (0,), "7s6s"),
        (BUBBLE, (0, 1), "As9d"),
        (BUBBLE, (0, 3), "KsTd"),
        (BUBBLE, (0, 1, 3), "QsQd"),
        (SHORT_BLINDS, (0,), "Js9s"),
        (SHORT_BLINDS, (0, 2, 3), "8s7d"),
        (TWO_TABLES, (1,), "Kh9h"),
        (TWO_TABLES, (0, 2), "8s8d"),
    ],
)
def test_prize_evs_agree_with_dealt_hands(game, node, hand):
    assert_agrees_with_dealing(game, node, hand, 60_000, rank_hands)


def test_ignoring_seven_folds_flatters_low_cards_by_about_half_a_big_blind():
    game, cards = Game((10,) * 9, Blinds(0.5, 1, 0.125)), cards_named("7s6s")
    dealt, _ = dealt_gain(game, solve(game).weights, (7,), cards, 150_000, bunching=True)
    assert decide(solve(game), (7,), class_of(*cards)).gain - dealt == pytest.approx(0.5, abs=0.2)


def test_a_posted_blind_is_not_part_of_the_price():
    (showdown,) = decide(solve(Game((10,) * 4, PLAIN)), (0, 3), 0).showdowns
    assert showdown.price == pytest.approx(9 / 20.5)
    assert showdown.risk_premium == 0


def test_a_call_is_worth_its_equity_in_the_pot_less_its_cost():
    decision = decide(solve(Game((10, 10), PLAIN)), (0, 1), CLASS_NAMES.index("K9o"))
    assert decision.gain == pytest.approx(20 * decision.equity - 9)


def test_a_shove_is_worth_its_steals_and_its_showdowns():
    decision = decide(solve(Game((10, 10), PLAIN)), (0,), CLASS_NAMES.index("T8s"))
    assert decision.steal == pytest.approx(1.5 * decision.all_fold)
    assert decision.gain == pytest.approx(
        decision.steal + (1 - decision.all_fold) * (20 * decision.equity - 9.5)
    )


def test_equal_stacks_playing_for_two_equal_prizes_need_two_thirds():
    decision = decide(solve(Game((1000,) * 3, PLAIN, (1, 1))), (1, 2), 0)
    assert decision.showdowns[0].price == pytest.approx(2 / 3, abs=0.002)


def test_a_medium_stack_folds_a_call_that_wins_chips_on_the_bubble():
    decision = decide(solve(BUBBLE), (0, 1), CLASS_NAMES.index("AQo"))
    assert decision.prize_gain < 0 < decision.chip_gain
    assert decision.risk_premium > 0.2
