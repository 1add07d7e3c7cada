import pokerkit as pk
import pytest

from core.drills.scenario import Level
from tests.support.pokerkit_games import betting_state
from tests.support.scenarios import sample

pytestmark = pytest.mark.parametrize("level", Level)

STREETS = ("preflop", "flop", "turn", "river")


def replayed(spot):
    *others, small, big = spot["stacks"]
    state = betting_state(spot["limit"], [small, big, *others], *map(int, spot["blinds"].split("/")))
    for action in spot["actions"]:
        if action == "fold":
            state.fold()
        elif action == "check-or-call":
            state.check_or_call()
        else:
            state.complete_bet_or_raise_to(action)
    assert STREETS[state.street_index] == spot["street"]
    assert state.actor_index == (spot["hero"] + 2) % spot["players"]
    return state


def order_of_play(spot):
    """Seats in the order in which pokerkit asks them, once the others have folded or gone all-in."""
    players = spot["players"]
    seats = [(spot["button_seat"] + player) % players + 1 for player in range(players)]
    state = betting_state("no-limit", [4 if seat in spot["all_in_seats"] else 100 for seat in seats], 1, 2)
    while STREETS[state.street_index] != spot["street"]:
        seat = seats[state.actor_index]
        if state.street_index == 0 and seat in spot["folded_seats"] and state.can_fold():
            state.fold()
        elif state.street_index == 0 and max(state.bets) == 2 and seat not in spot["all_in_seats"]:
            state.complete_bet_or_raise_to(4)
        else:
            state.check_or_call()
    return [seats[player] for player in state.actor_indices]


def opening_pot(spot):
    small, big, *ante = map(int, spot["blinds"].removesuffix(" BBA").split("/"))
    state = betting_state(
        "no-limit", [100 * big] * spot["players"], small, big, ante[0] if ante else {1: big}
    )
    for _ in range(spot["limpers"]):
        state.check_or_call()
    return state.total_pot_amount


def street_with(board):
    streets = pk.NoLimitTexasHoldem((), True, 0, (1, 2), 2).streets
    dealt = [sum(street.board_dealing_count for street in streets[: index + 1]) for index in range(4)]
    return STREETS[dealt.index(len(board))]


def by_pokerkit(spot):
    match spot["asks"]:
        case "first-to-act":
            return f"Seat {order_of_play(spot)[0]}"
        case "last-to-act":
            return f"Seat {order_of_play(spot)[-1]}"
        case "pot":
            return f"{opening_pot(spot):,}"
        case "street":
            return street_with(spot["board"]).capitalize()
    state = replayed(spot)
    least = state.min_completion_betting_or_raising_to_amount
    match spot["asks"]:
        case "smallest-raise":
            return f"{least:,}"
        case "largest-raise":
            return f"{state.max_completion_betting_or_raising_to_amount:,}"
        case "fixed-raise":
            return f"To {least:,}" if least else "No raise allowed"
    if state.checking_or_calling_amount:
        return "Fold, call or raise" if least else "Fold or call"
    return "Check or raise" if any(state.bets) else "Check or bet"


def test_the_answers_are_those_of_pokerkits_game_state(level):
    for scenario in sample("rules", level):
        right = [option.label for option in scenario.options if option.grade.is_right]
        assert right == [by_pokerkit(scenario.spot)], scenario.question


def test_the_picture_shows_the_chips_that_pokerkit_has(level):
    for scenario in sample("rules", level)[:40]:
        if "actions" in scenario.spot:
            state = replayed(scenario.spot)
            assert [(seat.stack, seat.bet or "0") for seat in scenario.figure.seats] == [
                (f"{stack:,}", f"{bet:,}") for stack, bet in zip(state.stacks, state.bets, strict=True)
            ]
