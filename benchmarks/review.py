"""Reading hand histories beside pokerkit, the memory that it takes, and the cost of a graded decision."""

import io
import time
import tracemalloc
import warnings

import numpy as np
from pokerkit import HandHistory

from benchmarks.timing import Result, beside_peer, median_seconds, within_limit
from core.histories.hand import Hand
from core.histories.reading import read_file
from core.poker.cards import card_names
from core.review.decisions import review_hand
from core.review.field import Field
from core.review.stages import plan_batches

HANDS = 10_000
GRADED = 30


def run() -> list[Result]:
    rng = np.random.default_rng(6)
    hands = [called_shove(rng, number, int(rng.integers(3, 10))) for number in range(HANDS)]
    nine_handed = _read("".join(called_shove(rng, number, 9) for number in range(GRADED)))
    return [
        _reading("".join(hands)),
        _memory("".join(hands[: HANDS // 4]), "".join(hands)),
        *_grading("chip EV", nine_handed, Field()),
        *_grading("ICM", nine_handed, Field(payouts=(50, 30, 20))),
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


def _grading(model: str, hands: list[Hand], field: Field) -> list[Result]:
    """Timed once, since the solver keeps its recent solutions."""
    seconds, graded = [], 0
    for batch in plan_batches(hands, field):
        start = time.perf_counter()
        graded += sum(review_hand(hand, field).graded is not None for hand in batch)
        seconds.append(time.perf_counter() - start)
    assert graded == GRADED
    return [
        within_limit(f"A graded decision, nine-handed, {model}", sum(seconds) / graded, limit=1),
        within_limit(f"The longest wait between progress updates, {model}", max(seconds), limit=10),
    ]
