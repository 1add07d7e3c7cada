import re
from itertools import combinations

import pokerkit as pk
import pytest

from core.drills.scenario import Level
from tests.support.pokerkit_games import AUTOMATIONS, TREYS, treys_rank, winners_label, winnings
from tests.support.scenarios import sample

pytestmark = pytest.mark.parametrize("level", Level)

DECK = [repr(card) for card in pk.Deck.STANDARD]
SHARES = {0: "Nothing", 0.25: "A quarter", 0.5: "Half", 0.75: "Three quarters", 1: "All of it"}
STUD_GAMES = {
    "stud": pk.FixedLimitSevenCardStud,
    "stud8": pk.FixedLimitSevenCardStudHighLowSplitEightOrBetter,
    "razz": pk.FixedLimitRazz,
}
NEXT_IN_HORSE = {
    "holdem": "Omaha Hi-Lo",
    "omaha8": "Razz",
    "razz": "Seven-card stud",
    "stud": "Stud Hi-Lo",
    "stud8": "Hold'em",
}
# In the order of treys' classes, from the royal flush down.
CLASS_LABELS = (
    "Royal flush", r"\w+-high straight flush", r"Four \w+", "Full house, .*", r"\w+-high flush",
    r"\w+-high straight", r"Three \w+", "Two pair, .*", r"Pair of \w+", r"\w+ high",
)  # fmt: skip


def stud_opener(spot):
    up_cards = spot["up_cards"]
    state = STUD_GAMES[spot["game"]](AUTOMATIONS, True, 1, 1, 2, 4)(100, len(up_cards))
    for street in range(len(up_cards[0])):
        while state.actor_index is not None:
            state.post_bring_in() if state.can_post_bring_in() else state.check_or_call()
        if state.can_burn_card():
            state.burn_card("??")
        for player, cards in enumerate(up_cards):
            state.deal_hole(("" if street else "????") + cards[street], player)
    return state.actor_index


def by_oracle(spot):
    """A pattern for the right label."""
    match spot["asks"]:
        case "winner" | "share":
            players = len(spot["hands"])
            won = winnings(spot["game"], spot["hands"], spot.get("board", []), [12] * players)
            if spot["asks"] == "share":
                return SHARES[won[spot["hero"]] / sum(won)]
            return winners_label([player for player in range(players) if won[player]], players)
        case "hand":
            fives = (
                two + three
                for two in combinations(spot["hand"], 2)
                for three in combinations(spot["board"], 3)
            )
            return CLASS_LABELS[TREYS.get_rank_class(min(map(treys_rank, fives)))]
        case "low":
            low = pk.OmahaEightOrBetterLowHand.from_game_or_none(
                "".join(spot["hand"]), "".join(spot["board"])
            )
            return (
                "-".join(sorted((card.rank for card in low.cards), key="8765432A".index)) if low else "No low"
            )
        case "chance":
            unseen = [card for card in DECK if card not in spot["hand"] + spot["dead"]]
            lowest_straight = treys_rank(["5c", "4d", "3c", "2c", "Ac"])
            outs = [card for card in unseen if treys_rank([*spot["hand"], card]) <= lowest_straight]
            return f"{len(outs)} in {len(unseen)}"
        case "opener":
            return f"Player {stud_opener(spot) + 1}"
    return NEXT_IN_HORSE[spot["game"]]


def test_the_answers_are_those_of_pokerkit_and_treys(level):
    for scenario in sample("variants", level):
        pattern = by_oracle(scenario.spot)
        for option in scenario.options:
            assert bool(re.fullmatch(pattern, option.label)) == option.grade.is_right, scenario.question
        assert scenario.working
