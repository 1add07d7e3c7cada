"""Reading hand histories beside pokerkit, the memory that it takes, and reviewing a tournament."""

import io
import time
import tracemalloc
import warnings
from dataclasses import replace

import numpy as np
from pokerkit import HandHistory

from benchmarks.played_hands import played_hand
from benchmarks.timing import Result, beside_peer, median_seconds, within_limit
from core.histories.hand import Hand
from core.histories.reading import read_file
from core.histories.tournament import Knockout
from core.histories.uploads import pack
from core.poker.cards import card_names
from core.poker.street import Street
from core.review.field import Field
from core.review.stages import Batch, describe_stage, judge_stage, plan_judging
from core.review.verdicts import judge_hand

HANDS = 10_000
TOURNAMENT = 200


def run() -> list[Result]:
    rng = np.random.default_rng(6)
    hands = [called_shove(rng, number, int(rng.integers(3, 10))) for number in range(HANDS)]
    return [
        _reading("".join(hands)),
        _memory("".join(hands[: HANDS // 4]), "".join(hands)),
        *tournament(),
    ]


def called_shove(rng: np.random.Generator, number: int, players: int) -> str:
    """PokerStars text: the hero's shove is called by the big blind, and the hero is paid the pot."""
    stacks = (10 * rng.integers(60, 350, players)).tolist()
    hero, small, big = int(rng.integers(players - 1)), players - 2, players - 1
    stacks[big] = max(stacks) + 10
    shove = stacks[hero] - 25
    pot = 25 * players + 2 * shove + (0 if hero == small else 100)
    cards = card_names(rng.permutation(52)[:9].tolist())
    flop = " ".join(cards[4:7])
    lines = [
        f"PokerStars Hand #{number + 1}: Tournament #1, $1+$0.10 USD Hold'em No Limit - Level VI (100/200)"
        " - 2025/01/01 12:00:00 ET",
        f"Table '1 1' 9-max Seat #{players - 2} is the button",
        *(f"Seat {seat + 1}: player{seat} ({stack} in chips)" for seat, stack in enumerate(stacks)),
        *(f"player{seat}: posts the ante 25" for seat in range(players)),
        f"player{small}: posts small blind 100",
        f"player{big}: posts big blind 200",
        "*** HOLE CARDS ***",
        f"Dealt to player{hero} [{cards[0]} {cards[1]}]",
        *(f"player{seat}: folds" for seat in range(hero)),
        f"player{hero}: raises {shove - 200} to {shove} and is all-in",
        *(f"player{seat}: folds" for seat in range(hero + 1, big)),
        f"player{big}: calls {shove - 200}",
        f"*** FLOP *** [{flop}]",
        f"*** TURN *** [{flop}] [{cards[7]}]",
        f"*** RIVER *** [{flop} {cards[7]}] [{cards[8]}]",
        "*** SHOW DOWN ***",
        f"player{big}: shows [{cards[2]} {cards[3]}]",
        f"player{hero}: shows [{cards[0]} {cards[1]}]",
        f"player{hero} collected {pot} from pot",
        "*** SUMMARY ***",
        f"Total pot {pot} | Rake 0",
    ]
    return "\n".join(lines) + "\n\n\n\n"


def _read(text: str) -> list[Hand]:
    return [item for item in read_file(io.BytesIO(text.encode()), "sample") if isinstance(item, Hand)]


def _reading(text: str) -> Result:
    def ours() -> None:
        assert len(_read(text)) == HANDS

    def theirs() -> None:
        with warnings.catch_warnings(action="ignore"):
            assert sum(1 for _ in HandHistory.from_pokerstars(text)) == HANDS

    peer = median_seconds(theirs, repeats=1, warm_up=False)
    job = f"Read {HANDS:,} PokerStars hands"
    return beside_peer(job, median_seconds(ours, repeats=3), "pokerkit", peer, times_faster=1)


def _memory(quarter: str, whole: str) -> Result:
    def peak(text: str) -> float:
        tracemalloc.start()
        _read(text)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most / 2**20

    small, large = peak(quarter), peak(whole)
    job = f"Memory to hold {HANDS // 4:,} and {HANDS:,} hands"
    sizes = f"{small:.0f} and {large:.0f} MiB"
    return Result(job, sizes, "linear (4.4× at most)", large <= 4.4 * small, ratio=f"{large / small:.1f}×")


def tournament() -> list[Result]:
    """The slowest usual kind: a knockout with hidden bounties, where each error is priced three times."""
    rng = np.random.default_rng(17)
    hands = [
        replace(hand, heading=replace(hand.heading, knockout=Knockout.UNSTATED))
        for number in range(TOURNAMENT)
        for hand in _read(played_hand(rng, number, big_blinds=70 - 55 * number / TOURNAMENT))
    ]
    assert len(hands) == TOURNAMENT
    # This loads the solvers, as a worker does when it starts.
    judge_hand(plan_judging(hands)[0].hands.unpack()[0], Field())
    preflop_only = [
        replace(hand, actions=tuple(action for action in hand.actions if action.street is Street.PREFLOP))
        for hand in hands
    ]
    whole, longest, verdicts = _reviewing(hands)
    graded = f"{sum(not isinstance(each, str) for each in verdicts)} of {len(verdicts)} decisions graded"
    return [
        within_limit(f"Review a {TOURNAMENT}-hand knockout ({graded})", whole, limit=300),
        within_limit("The same, before the flop only", _reviewing(preflop_only)[0], limit=60),
        within_limit("The longest wait between progress updates", longest, limit=15),
    ]


def _reviewing(hands: list[Hand]) -> tuple[float, float, list[object]]:
    """CPU seconds in all and for the longest job, and every verdict."""
    start, longest, verdicts = time.process_time(), 0.0, list[object]()
    describe_stage(Batch(pack(tuple(hands)), len(hands)))
    for batch in plan_judging(hands):
        began = time.process_time()
        judged = judge_stage(batch, Field(), explain_all=False)
        longest = max(longest, time.process_time() - began)
        verdicts += [verdict for _, each in judged.unpack() for verdict in each.values()]
    return time.process_time() - start, longest, verdicts
