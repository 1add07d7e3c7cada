"""The preflop solver, in CPU time. No open peer solves these tables, so the targets are times."""

import gc
import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from benchmarks.timing import Result, within_limit
from core.poker.hand_state import HandState
from core.poker.payouts import PRESETS
from core.poker.preflop_solver.game import Game
from core.poker.preflop_solver.search import Search
from core.poker.preflop_solver.shipped import unopened
from core.poker.preflop_solver.solver import ACCURATE, QUICK, solve
from core.poker.preflop_solver.standard_games import DEPTHS
from core.poker.preflop_solver.tree import USUAL_ROOM, build_tree
from core.poker.table import Blinds, Table
from core.text import number

_ANTES, _BIG_BLIND_ANTE = Blinds(0.5, 1, 0.125), Blinds(0.5, 1, big_blind_ante=1)
_FINAL_TABLE = Table(
    (32, 18, 45, 12, 25, 9, 60, 21, 27),
    _BIG_BLIND_ANTE,
    PRESETS["mtt-90"],
    bounties=(4, 2, 6, 2, 3, 1, 9, 2, 3),
)
# The job, its table and its limit in seconds.
_WHOLE_TABLES = (
    ("Preflop, eight seats at 20bb", Table((20,) * 8, _ANTES), 2),
    ("Preflop, eight seats at 40bb", Table((40,) * 8, _ANTES), 4),
    ("Preflop, nine seats with ICM and bounties", _FINAL_TABLE, 5),
)
_REVIEWED_HANDS = 40


def run() -> list[Result]:
    solve(Game(Table((9, 11, 13), _ANTES, (2, 1))))  # Loads the tables and the compiled loops.
    gc.freeze()  # As a worker does once it has loaded them.
    results = []
    for job, table, limit in _WHOLE_TABLES:
        start = time.process_time()
        left = _solve_whole(Game(table)).exploitability
        results.append(within_limit(job, time.process_time() - start, limit=limit))
        results.append(
            Result("… its exploitability", f"{number(left, 4)}bb", f"under {ACCURATE}bb", left <= ACCURATE)
        )

    games = [Game(Table((depth,) * 9, _BIG_BLIND_ANTE)) for depth in DEPTHS]
    look_ups = [
        _cpu_seconds(partial(solve, game, unopened(game, seat))) for game in games for seat in range(8)
    ]
    results.append(within_limit("A shipped nine-seat table, median", median(look_ups), limit=0.1))
    results.append(within_limit("… the slowest", max(look_ups), limit=0.1))

    hands = [_cpu_seconds(partial(solve, game, line, QUICK)) for game, line in played_hands(_REVIEWED_HANDS)]
    results.append(within_limit("A played hand, quickly, mean", sum(hands) / len(hands), limit=0.25))
    return results


def _solve_whole(game: Game) -> Search:
    """Without the shipped solves."""
    search = Search(
        game, build_tree(game, HandState.start(game.table), whole=True, room_after_fold=USUAL_ROOM)
    )
    search.run(ACCURATE, most_rounds=30)
    return search


def _cpu_seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def played_hands(count: int) -> Iterator[tuple[Game, HandState]]:
    """Tables of six to nine with 8 to 100bb, each played at random up to one seat's turn.

    Half have bounties, and half have prizes and other tables.
    """
    rng = random.Random(1)
    for index in range(count):
        seats = rng.randint(6, 9)
        stacks = tuple(round(8 * 12.5 ** rng.random(), 1) for _ in range(seats + 30))
        bounties = tuple(rng.choice((1.0, 1.5, 3.0)) for _ in range(seats)) if index % 2 else ()
        payouts, others = (PRESETS["mtt-90"], stacks[seats:]) if index % 4 > 1 else ((), ())
        table = Table(stacks[:seats], _BIG_BLIND_ANTE, payouts, others, bounties)
        state = HandState.start(table)
        for _ in range(rng.randrange(seats)):
            luck = rng.random()
            if luck < 0.14 and state.can_raise:
                state = state.raise_to(min(round(state.current_bet * rng.uniform(2, 3), 1), state.all_in))
            elif luck < 0.22 or len(state.live) == 2:
                state = state.check_or_call()
            else:
                state = state.fold()
        yield Game(table), state
