"""Hand ranks beside treys, and exact equity beside pokerfast (OMPEval, in C++, on one thread).

Our timed call starts from the text of the ranges. Each job fails if the two sides' answers differ.
"""

from time import perf_counter

import numpy as np
import treys
from pokerfast import equity as pokerfast

from benchmarks.timing import Result, beside_peer, median_seconds
from core.parsing.cards import parse_board
from core.parsing.ranges import parse_range
from core.poker.cards import COMBOS, DECK, card_name, card_names
from core.poker.equity import Holdings, equity_of
from core.poker.evaluator import BEST_RANK, rank_hands

R1 = "22+,A2s+,K9s+,Q9s+,J9s+,T9s,98s,87s,76s,ATo+,KJo+,QJo"
R2 = "77+,A9s+,KTs+,QTs+,JTs,AJo+,KQo"
FLOP = "Js7s2d"
OUR_HANDS, PEER_HANDS = 1_000_000, 20_000
LONG_RUN_SECONDS = 1


def seven_card_ranks() -> Result:
    decks = np.random.default_rng(1).permuted(np.tile(np.arange(52, dtype=np.int8), (OUR_HANDS, 1)), axis=1)
    hands = decks[:, :7].astype(np.intp)
    evaluator, deck = treys.Evaluator(), [treys.Card.new(card_name(card)) for card in DECK]
    peer_hands = [
        ([deck[c] for c in hand[:2]], [deck[c] for c in hand[2:]]) for hand in hands[:PEER_HANDS].tolist()
    ]

    def peer() -> list[int]:
        return [evaluator.evaluate(hole, board) for hole, board in peer_hands]

    np.testing.assert_array_equal(BEST_RANK + 1 - rank_hands(hands[:PEER_HANDS]), peer())
    return beside_peer(
        "Seven-card ranks, a hand",
        median_seconds(lambda: rank_hands(hands)) / OUR_HANDS,
        "treys",
        median_seconds(peer, repeats=3, warm_up=False) / PEER_HANDS,
        times_faster=300,
    )


def exact_equity(job: str, ranges: tuple[str, str], board: str, times_faster: float) -> Result:
    # pokerfast cuts a range short at syntax that it does not know, so it gets the combos written out.
    written_out = [
        ",".join("".join(card_names(combo)) for combo in COMBOS[parse_range(text) > 0].tolist())
        for text in ranges
    ]

    def ours() -> tuple[float, ...]:
        return equity_of(
            [Holdings.of_range(parse_range(text)) for text in ranges], parse_board(board)
        ).equities

    def peer() -> list[float]:
        return list(pokerfast.equity(written_out, board, exact=True, threads=1))

    start = perf_counter()
    expected = peer()
    repeats = 3 if perf_counter() - start > LONG_RUN_SECONDS else 21
    np.testing.assert_allclose(ours(), expected, rtol=0, atol=1e-7)
    peer_seconds = median_seconds(peer, repeats=repeats, warm_up=False)
    return beside_peer(
        job, median_seconds(ours, repeats=21), "pokerfast", peer_seconds, times_faster=times_faster
    )


def run() -> list[Result]:
    return [
        seven_card_ranks(),
        exact_equity("Preflop, AsKs v QhQd", ("AsKs", "QhQd"), "", 5),
        exact_equity("Preflop, 262 combos v 140", (R1, R2), "", 1000),
        exact_equity("Flop, 262 combos v 140", (R1, R2), FLOP, 1.5),
        exact_equity("Flop, any two v any two", ("random", "random"), FLOP, 10),
    ]
