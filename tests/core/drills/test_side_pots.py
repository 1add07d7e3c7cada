import pokerkit as pk
import pytest

from core.calculators.showdown import calculate
from core.drills.scenario import Level
from tests.support.pokerkit_games import play_out, winnings
from tests.support.scenarios import sample

pytestmark = pytest.mark.parametrize("level", Level)

BOARD = ["2c", "7d", "8h", "3s", "4d"]
PAIRS_BEST_FIRST = [[rank + "s", rank + "h"] for rank in "AKQJT9"]


def hands_ranked(spot, order):
    """The earlier a player is in `order`, the better their hand."""
    return [
        [] if player in spot["folded"] else PAIRS_BEST_FIRST[order.index(player)]
        for player in range(len(spot["bets"]))
    ]


def by_pokerkit(spot):
    bets, hero = spot["bets"], spot.get("hero")
    shortest_first = sorted(range(len(bets)), key=bets.__getitem__)
    others = [player for player in shortest_first if player != hero]
    match spot["asks"]:
        case "winnings":
            return winnings("holdem", spot["hands"], spot["board"], bets)[hero]
        case "most-to-win":
            return winnings("holdem", hands_ranked(spot, [hero, *others]), BOARD, bets)[hero]
        case "returned":
            return winnings("holdem", hands_ranked(spot, [*others, hero]), BOARD, bets)[hero]
    # With the shortest stack best, each pot has a winner of its own, so pokerkit merges none of them.
    state = play_out("holdem", hands_ranked(spot, shortest_first), BOARD, bets)
    pushes = [operation for operation in state.operations if isinstance(operation, pk.ChipsPushing)]
    return sum(pushes[spot["pot_index"]].amounts)


def test_the_amounts_are_those_that_pokerkit_pays(level):
    for scenario in sample("side-pots", level):
        right = [option.label for option in scenario.options if option.grade.is_right]
        assert right == [f"{int(by_pokerkit(scenario.spot)):,}"]


def test_a_payout_spot_can_be_fed_to_the_calculator(level):
    scenario = next(scenario for scenario in sample("side-pots", level) if scenario.concept == "payout")
    spot = scenario.spot
    report = calculate(
        hands=" vs ".join("".join(hand) or "fold" for hand in spot["hands"]),
        board="".join(spot["board"]),
        bets=" ".join(map(str, spot["bets"])),
    )
    assert f"{report.data['winnings'][spot['hero']]:,.0f}" == scenario.best.label
