"""The push/fold solver. No open peer solves these tables, so the targets are times."""

from functools import partial

from benchmarks.timing import Result, median_seconds, within_limit
from core.poker.payouts import PRESETS
from core.poker.pushfold.game import Game
from core.poker.pushfold.solver import solve
from core.poker.table import Blinds
from core.text import number

_BLINDS = Blinds(0.5, 1, big_blind_ante=1)
_STACKS = (12, 8, 20, 5, 15, 9, 30, 11, 7)
_MOST_EXPLOITABLE = 0.01
# The job, its game and its limit in seconds.
_SOLVES = (
    ("Push/fold, nine seats, three paid", Game(_STACKS, _BLINDS, PRESETS["sng"]), 1.5),
    ("Push/fold, nine seats, all paid", Game(_STACKS, _BLINDS, PRESETS["mtt-90"]), 1.5),
    (
        "Push/fold, ten seats, 200 others, 200 paid",
        Game((*_STACKS, 14), _BLINDS, tuple(range(400, 200, -1)), tuple(range(1, 201))),
        15,
    ),
)


def run() -> list[Result]:
    results = []
    for job, game, limit in _SOLVES:
        results.append(
            within_limit(job, median_seconds(partial(_solve_afresh, game), repeats=3), limit=limit)
        )
        left = solve(game).exploitability
        target = f"under {_MOST_EXPLOITABLE}bb"
        results.append(
            Result("… its exploitability", f"{number(left, 5)}bb", target, left < _MOST_EXPLOITABLE)
        )
    return results


def _solve_afresh(game: Game) -> None:
    solve.cache_clear()
    solve(game)
