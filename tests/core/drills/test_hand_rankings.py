import pytest

from core.drills.scenario import Level
from core.poker.cards import cards_named, show_cards
from tests.support.pokerkit_games import TREYS, treys_rank, winners_label
from tests.support.scenarios import sample

pytestmark = pytest.mark.parametrize("level", Level)


def ranks(scenario, board_cards=5):
    return [treys_rank(hand + scenario.spot["board"][:board_cards]) for hand in scenario.spot["hands"]]


def of_concept(level, concept):
    scenarios = [scenario for scenario in sample("hand-rankings", level) if scenario.concept == concept]
    assert scenarios
    return scenarios


def test_the_winners_are_those_that_treys_finds(level):
    for scenario in sample("hand-rankings", level):
        found = ranks(scenario)
        winners = [player for player, rank in enumerate(found) if rank == min(found)]
        right = [option.label for option in scenario.options if option.grade.is_right]
        assert right == [winners_label(winners, len(found))]


def test_the_question_repeats_the_cards_and_its_picture_gives_nothing_away(level):
    for scenario in sample("hand-rankings", level):
        for cards in (scenario.spot["board"], *scenario.spot["hands"]):
            assert show_cards(cards_named(cards)) in scenario.question
        assert not any(row.playing or row.note for row in scenario.figure.rows)


def test_someone_plays_the_board_when_that_is_the_idea(level):
    for scenario in of_concept(level, "playing-the-board"):
        assert treys_rank(scenario.spot["board"]) in ranks(scenario)


def test_kicker_spots_are_between_hands_of_one_class(level):
    for scenario in of_concept(level, "kickers"):
        best, second = sorted(ranks(scenario))[:2]
        assert TREYS.get_rank_class(best) == TREYS.get_rank_class(second)


def test_the_player_said_to_be_counterfeited_led_on_the_turn(level):
    for scenario in of_concept(level, "counterfeits"):
        on_turn = ranks(scenario, 4)
        (note,) = [line for line in scenario.working if "counterfeited" in line]
        assert note.startswith(f"Player {on_turn.index(min(on_turn)) + 1}'s")
