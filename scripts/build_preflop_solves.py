"""Rebuild core/poker/data/preflop_solves.npz: `python -m scripts.build_preflop_solves`.

It takes about two minutes. Run it after any change to the preflop solver's tree, sizes or flop values.
"""

from importlib.resources import files

import bot  # noqa: F401  One BLAS thread, set before numpy loads.

# isort: split
import numpy as np

from core.poker.preflop_solver.game import Game
from core.poker.preflop_solver.search import Search
from core.poker.preflop_solver.shipped import SOLVES_FILE, packed, unopened
from core.poker.preflop_solver.standard_games import STANDARD_GAMES, solve_name
from core.poker.preflop_solver.tree import build_tree

ROUNDS = 24
"""More than most solves need, so that decisions which seldom come up are settled too."""
ACCURACY = 0.004
"""Leaves room for the rounding of stored strategies."""


def solve_from(game: Game, seat: int) -> Search:
    search = Search(game, build_tree(game, unopened(game, seat), whole=False, room_after_fold=0))
    search.run(accuracy=0, most_rounds=ROUNDS)
    if search.exploitability > ACCURACY:
        search.run(ACCURACY, most_rounds=4 * ROUNDS)
    return search


def main() -> None:
    firsts = {
        str(solve_name(game, seat)): (game, seat)
        for game in STANDARD_GAMES
        for seat in range(game.table.seats - 1)
    }
    solves = {}
    for name, (game, seat) in firsts.items():
        search = solve_from(game, seat)
        solves[name] = packed(search)
        print(f"{name}: {search.exploitability:.4f}bb", flush=True)
    np.savez_compressed(str(files("core.poker").joinpath(SOLVES_FILE)), allow_pickle=False, **solves)


if __name__ == "__main__":
    main()
