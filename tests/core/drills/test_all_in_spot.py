import pytest

from core.drills.all_in.spot import AllInSpot
from core.drills.scenario import Grade, Level
from core.errors import UserError
from core.poker.cards import cards_named
from core.poker.pushfold.game import Game
from core.poker.pushfold.solver import solve
from core.poker.table import Blinds
from tests.support.scenarios import check_scenario

BLINDS = Blinds(100, 200)
HEADS_UP = Game((2000, 2000), BLINDS)


def spot_at(game, hero, cards, shover=None):
    return AllInSpot(solve(game), game.with_forced((hero,) if shover is None else (shover, hero)), cards)


def test_folding_all_but_tens_and_ace_king_to_a_ten_big_blind_shove_is_a_blunder():
    fold, call = spot_at(HEADS_UP, 1, cards_named("As9d"), shover=0).options
    assert (fold.grade, fold.mistake, call.grade) == (Grade.BLUNDER, "calls-too-tight", Grade.BEST)
    assert fold.loss == pytest.approx(call.ev / 1.5)


def test_the_working_leaves_the_posted_blind_out_of_the_price():
    working = spot_at(Game((2000,) * 4, BLINDS), 3, cards_named("AsKd"), shover=0).working()
    assert "you add 9bb to play for 20.5bb, which is 43.9%" in working[-1]


def test_a_caller_is_told_when_a_player_behind_can_take_more_than_the_shove():
    def assumptions(stacks, hero):
        spot = spot_at(Game(stacks, BLINDS), hero, cards_named("AsAd"), shover=0)
        return " ".join(spot.scenario(Level.ADVANCED).assumptions)

    assert "can put 20bb of your stack at risk" in assumptions((800, 5000, 4000), 1)
    assert "at risk" not in assumptions((800, 5000, 4000), 2)
    assert "at risk" not in assumptions((4000, 3000, 5000), 1)


def test_a_toss_up_can_be_reported_but_not_asked():
    spot = spot_at(HEADS_UP, 0, cards_named("4s3s"))
    assert spot.is_toss_up
    assert abs(spot.options[1].ev) < 0.02
    with pytest.raises(UserError, match="toss-up"):
        spot.scenario(Level.ADVANCED)


@pytest.mark.parametrize(
    ("game", "hero", "shover", "topic", "concept"),
    [
        (Game((5000, 3000, 3000, 1000), BLINDS, (50, 30, 20)), 1, 0, "bubble", "medium-call"),
        (Game((5000, 3000, 3000), BLINDS, (50, 30, 20)), 0, None, "push-fold", "pay-jumps"),
        (Game((2000, 2000), BLINDS, (100,)), 0, None, "push-fold", "small-blind"),
        (Game((10, 3000, 2000, 2500), Blinds(100, 200, 25)), 1, None, "call-shove", "short-shove"),
        (Game((3000,) * 5, BLINDS, tuple(range(150, 0, -1)), (2500,) * 200), 4, 2, "call-shove", "pay-jumps"),
    ],
)
def test_any_table_becomes_a_scenario_of_the_topic_that_fits(game, hero, shover, topic, concept):
    scenario = spot_at(game, hero, cards_named("AsAd"), shover).scenario(Level.INTERMEDIATE)
    check_scenario(scenario, topic, Level.INTERMEDIATE)
    assert (scenario.concept, scenario.best.label != "Fold") == (concept, True)


def test_an_overcaller_is_told_that_those_behind_will_fold():
    def assumptions(seats):
        spot = AllInSpot(solve(Game((2000,) * seats, BLINDS)), (0, 1, 2), cards_named("AsAd"))
        return " ".join(spot.scenario(Level.ADVANCED).assumptions)

    assert "those behind you fold" in assumptions(4)
    assert "behind" not in assumptions(3)
