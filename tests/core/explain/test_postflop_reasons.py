from functools import cache
from random import Random

import numpy as np
import pytest
from treys import Card, Evaluator

from core.explain.postflop.facts import HandFacts
from core.explain.postflop.reasons import LONGEST_REASON, deciding_reason
from core.explain.postflop.words import holding
from core.explain.postflop.working import working
from core.parsing.ranges import parse_range
from core.poker.cards import COMBOS, card_names, cards_named
from core.poker.hand_state import Move
from core.poker.postflop.matchups import Matchups
from core.poker.postflop.solver import solve
from core.poker.postflop.spot import CHECK, Sizes, Spot, Step
from core.poker.table import Blinds, Table

POT_BET = Step(Move.BET, 100)
WIDE = ("22-99, A2s+, KTs+, 54s+, QJo, KTo", "66+, A8s+, A5s, K9s+, 76s+, AJo+, KQo")


@cache
def solved(board, oop, ip, stack=100, bets=(1.0,), table=None):
    sizes = (Sizes(bets, (3,), cap=2),) * (6 - len(board) // 2)
    ranges = parse_range(oop), parse_range(ip)
    return solve(Spot(cards_named(board), ranges, 100, stack, sizes, table=table), 0.002)


def polarised(hand, line, table=None):
    """The textbook river: a set or air bets the pot into a pair, which calls half of the time."""
    solution = solved("Ks8d3c2h7s", "QQ", "KK, 65s, JTs", table=table)
    return HandFacts(solution, line, cards_named(hand))


def test_the_textbook_river_is_explained_with_the_textbook_figures():
    value, bluff = polarised("KhKd", (CHECK,)), polarised("6h5h", (CHECK,))
    assert deciding_reason(value).startswith("For value: a set wins 100% of the time")
    assert "Worse hands call, mostly second pair" in deciding_reason(value)
    assert "folds, including better hands (second pair)" in deciding_reason(bluff, 1)
    assert bluff.response(1).folds.share == pytest.approx(0.5, abs=0.02)
    assert bluff.folds_needed(1) == pytest.approx(0.5)
    assert (value.standing, bluff.standing) == pytest.approx((1.5 / 11, 7 / 11))
    catcher = deciding_reason(polarised("QhQd", (CHECK, POT_BET)))
    assert catcher.startswith("A bluff-catcher") and "a call needs 33%" in catcher


def test_on_the_bubble_a_call_needs_more_than_its_pot_odds():
    table = Table((100, 400, 30, 30), Blinds(0, 1), payouts=(50, 30, 20))
    facts = HandFacts(solved("Ks8d3c2h7s", *WIDE, table=table), (POT_BET,), cards_named("JhJd"))
    assert facts.needed > facts.price + 0.03
    assert "with the prizes at stake" in deciding_reason(facts, 1)


def test_the_figures_match_a_count_by_treys():
    solution, hand = solved("Ks8d3c2h7s", *WIDE, stack=400), cards_named("9h9d")
    facts, theirs = HandFacts(solution, (), hand), solution.at((POT_BET,))
    evaluator, board = Evaluator(), [Card.new(name) for name in card_names(solution.spot.board)]

    def rank(cards):
        return evaluator.evaluate(board, [Card.new(name) for name in card_names(cards)])

    combos = [combo for combo in np.flatnonzero(theirs.held) if not set(hand) & set(COMBOS[combo])]
    wins = np.array([np.sign(rank(COMBOS[combo]) - rank(hand)) for combo in combos])
    folds = theirs.strategy[0, combos]
    response = facts.response(1)
    assert response.folds.better.share == pytest.approx(np.mean(folds * (wins < 0)), abs=1e-6)
    assert response.calls.worse.share == pytest.approx(np.mean(theirs.strategy[1, combos] * (wins > 0)))
    assert response.continues.equity == pytest.approx(np.average((wins + 1) / 2, weights=1 - folds))


@pytest.mark.parametrize(
    ("hand", "name"),
    [("KhTh", "the nut flush draw"), ("QhJh", "a flush draw"), ("8h7h", "second pair with a flush draw")],
)
def test_a_hand_is_named_with_its_draw(hand, name):
    assert holding(HandFacts(solved("Ah8c2h2s", "KTs, QJs, 87s", "AK"), (), cards_named(hand))) == name


def test_a_card_of_the_suit_blocks_the_flushes():
    solution = solved("Ks8s3s2h7d", "AsQh, AdQh", "AsJs, AsTs, QsJs, 6h5h, 6d5d, 6c5c")
    facts = HandFacts(solution, (CHECK, POT_BET), cards_named("AsQh"))
    blocking = facts.blocking((facts.lead + 1) / 2)
    assert (card_names([blocking.card]), blocking.kind.label) == (("As",), "flush")
    assert (blocking.unwanted, blocking.wanted) == pytest.approx((2 / 3, 0), abs=0.01)


@pytest.mark.parametrize("board", ["Ks8d3c2h7s", "9s8d7c6h5d", "Jh9h4c2s", "QhQd4h"])
def test_every_action_of_any_hand_has_a_short_reason_with_sound_figures(board):
    solution, random = solved(board, *WIDE, stack=300, bets=(0.33, 1.0)), Random(board)
    matchups = Matchups(solution.spot)
    for line in solution.lines:
        for combo in random.sample(np.flatnonzero(solution.at(line).held).tolist(), 2):
            facts = HandFacts(solution, line, COMBOS[combo].tolist(), matchups)
            reasons = [deciding_reason(facts, action) for action in range(len(facts.evs))]
            assert max(map(len, reasons)) <= LONGEST_REASON
            for text in (*reasons, *working(facts)):
                assert text.endswith(".") and not any(word in text for word in ("nan", "None", "−", "()"))
