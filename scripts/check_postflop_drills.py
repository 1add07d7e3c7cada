"""Solve dealt postflop drills again, five times more accurately: `python -m scripts.check_postflop_drills`.

It fails if an option graded best then loses over 5% of the pot, or a mistake or blunder loses no more.
"""

import argparse
import sys
from collections.abc import Iterator
from functools import cache

import bot  # noqa: F401  One BLAS thread, set before numpy loads.

# isort: split
from core.drills.from_seed import deal
from core.drills.grading import GOOD_LOSS
from core.drills.postflop.dealing import POSTFLOP_TOPICS
from core.drills.postflop.making import solve_finer
from core.drills.postflop.shipped import shipped_spots
from core.drills.postflop.solved_spot import SolvedSpot
from core.drills.scenario import Grade, Level, Scenario
from core.parsing.postflop_action import action_text
from core.poker.cards import cards_named, combo_of
from core.poker.postflop.solution import Solution
from core.poker.postflop.spot import SUIT_SWAPS

FINER = 5


@cache
def solved_again(spot: SolvedSpot) -> Solution:
    return solve_finer(spot.setting, spot.solution.spot, spot.picks[0].line, FINER)


def true_losses(scenario: Scenario) -> Iterator[tuple[Grade, float]]:
    """Each option's grade, and what it loses in the finer solve as a share of the pot."""
    spot = next(each for each in shipped_spots() if each.id == scenario.spot["source"])
    solution, arguments = solved_again(spot), scenario.spot["arguments"]
    assert isinstance(arguments, dict)
    decisions = map(solution.at, solution.lines)
    decision = next(each for each in decisions if action_text(each.state) == arguments.get("action", ""))
    board, hand = (cards_named(str(arguments[name])) for name in ("board", "hand"))
    as_solved = next(swap for swap in SUIT_SWAPS if tuple(swap[list(board)]) == spot.story.board)
    evs = decision.ev[:, combo_of(*as_solved[list(hand)])]
    for option in scenario.options:
        actions = enumerate(zip(decision.names, decision.steps, strict=True))
        action = next(i for i, (name, step) in actions if name == option.action and step.to in (0, option.to))
        yield option.grade, float(evs.max() - evs[action]) / solution.spot.pot


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=50, help="of each topic")
    parser.add_argument("--flops", type=int, default=6, help="deal from the first few, to share solves")
    parser.add_argument("topics", nargs="*", default=POSTFLOP_TOPICS)
    options = parser.parse_args()
    print("| Topic | Solves | Most that a best loses | Least for an inaccuracy | For a mistake or blunder |")
    print("|---|---|---|---|---|")
    holds, spots = True, [spot for spot in shipped_spots() if spot.seed < options.flops]
    for topic in options.topics:
        levels = list(Level)
        dealt = [deal(topic, levels[seed % 3], seed, spots=spots) for seed in range(options.questions)]
        losses = [each for scenario in dealt for each in true_losses(scenario)]
        best = max(loss for grade, loss in losses if grade is Grade.BEST)
        slight, serious = (
            min((loss for grade, loss in losses if grade in grades), default=float("inf"))
            for grades in ((Grade.INACCURACY,), (Grade.MISTAKE, Grade.BLUNDER))
        )
        solves = len({str(scenario.spot["source"]) for scenario in dealt})
        print(f"| `{topic}` | {solves} | {best:.1%} | {slight:.1%} | {serious:.1%} |", flush=True)
        holds &= best <= GOOD_LOSS < serious
    sys.exit(not holds)


if __name__ == "__main__":
    main()
