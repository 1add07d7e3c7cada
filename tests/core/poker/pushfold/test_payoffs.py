import numpy as np
import pytest
from pokerkit import calculate_icm

from core.poker.icm import batch_equities
from core.poker.icm_field import table_equities
from core.poker.pushfold.game import Game
from core.poker.pushfold.payoffs import FIRST_WINS, THREE_WAY_ORDERS, TWO_WAY_ORDERS, final_stacks, payoffs_of
from core.poker.pushfold.tree import tree_for
from core.poker.table import Blinds
from tests.support.dealt_all_ins import stacks_after


@pytest.mark.parametrize(
    "game",
    [
        Game((900, 400, 1500, 400, 700), Blinds(50, 100, 10)),
        Game((900, 5, 1500, 400), Blinds(50, 100, 10)),
        Game((900, 400, 1500, 160), Blinds(50, 100, big_blind_ante=100)),
        Game((0.9, 0.7, 0.3, 0.8), Blinds(0.05, 0.1, big_blind_ante=0.1)),
    ],
)
def test_every_showdown_pays_as_the_pots_do_one_at_a_time(game):
    tree = tree_for(game.seats)
    for round_, orders in ((tree.calls, TWO_WAY_ORDERS), (tree.overcalls, THREE_WAY_ORDERS)):
        for players, endings in zip(
            round_.players.tolist(), final_stacks(game, round_.players, orders), strict=True
        ):
            assert endings.sum(axis=1) == pytest.approx(sum(game.stacks))
            expected = [stacks_after(game, dict(zip(players, order, strict=True))) for order in orders]
            assert endings == pytest.approx(np.array(expected))
            assert ((endings == 0) == (np.array(expected) == 0)).all()


def test_a_short_big_blind_posts_the_blind_before_the_ante():
    game = Game((900, 400, 160), Blinds(50, 100, big_blind_ante=100))
    assert (game.posted_blinds[-1], game.dead_ante, game.pot) == (100, 60, 210)


def test_prize_payoffs_agree_with_pokerkit():
    game = Game((5000, 3000, 3000, 1000), Blinds(100, 200), (50, 30, 20))
    payoffs = payoffs_of(game)
    doubled = payoffs.two_way[tree_for(4).calls.players.tolist().index([1, 3]), FIRST_WINS]
    after = [*calculate_icm([50, 30, 20], [5000, 4100, 2900]), 0]
    expected = np.subtract(after, calculate_icm([50, 30, 20], game.stacks))
    assert doubled * payoffs.big_blind_worth == pytest.approx(expected)


@pytest.mark.parametrize(("others", "paid"), [(1, 3), (8, 12), (30, 5), (200, 204), (200, 100)])
def test_summing_the_other_tables_once_agrees_with_whole_field_icm(others, paid):
    field = tuple(np.random.default_rng(others).uniform(1, 90, others))
    game = Game((30, 8, 12, 0.01), Blinds(0.5, 1), tuple(1 / np.arange(1, paid + 1)), field)
    endings = np.array([game.stacks, (50, 0, 0, 0.01), (0.01, 38, 12, 0)])
    whole = batch_equities(np.hstack((endings, [field] * 3)), game.payouts, game.stacks + field)
    assert table_equities(game, endings) == pytest.approx(whole[:, :4], abs=1e-8)
