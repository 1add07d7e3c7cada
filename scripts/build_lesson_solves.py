"""Rebuild core/lessons/examples/solved.json: `python -m scripts.build_lesson_solves`, in a minute."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import bot  # noqa: F401  One BLAS thread, set before numpy loads.

# isort: split
from core.drills.postflop.making import best_reply, preflop_ranges, solve_setting
from core.drills.postflop.setting import Setting, in_steps
from core.drills.postflop.story import Story
from core.drills.supply import Format
from core.drills.syllabus import TOPICS
from core.explain.postflop.facts import HandFacts
from core.explain.postflop.raise_split import RaiseSplit
from core.explain.postflop.whole_range import strategy_figure
from core.lessons.examples.solved import RESULTS, RESULTS_FILE, Play, Solved
from core.lessons.lesson import load_lesson
from core.parsing.postflop_action import Units, parse_action
from core.poker.hand_state import Move
from core.poker.postflop.matchups import Matchups
from core.poker.postflop.solution import Solution
from core.poker.postflop.solver import solve
from core.poker.postflop.spot import Line, Step

EARLIER_BETS = (0.33, 0.75)
ACCURACY = 0.002

_matchups = cache(Matchups)
_best_reply = cache(best_reply)


def solve_example(example: Solved, with_grid: bool = False) -> Play:
    solution = _last_street(example.model_copy(update={"hand": (), "action": "", "lock": ""}))
    line, matchups = _line(example.action, solution), _matchups(solution.spot)
    if example.lock:
        solution = _best_reply(solution, example.lock, 1 - solution.at(line).player, line, ACCURACY)
    facts = HandFacts(solution, line, example.hand, matchups)
    if not facts.is_in_range:
        raise ValueError(f"the solver never gets here with that hand: {example.key}")
    decision, smallest = facts.decision, facts.raises[0]
    sizes = iter(("small", "big") if decision.names.count("bet") == 2 else ("bet",))
    names = [next(sizes) if name == "bet" else name for name in decision.names]
    split = RaiseSplit.of(facts, smallest)

    def by_name(values: list[float]) -> dict[str, float]:
        return {name: round(value, 3) for name, value in zip(names, values, strict=True)}

    figures = {
        "equity": facts.opponent.equity,
        "range_equity": facts.range_equity,
        "needs": facts.price,
        "folds": split.folds,
        "when_called": facts.response_to_raise(smallest).continues.equity,
        "fold_equity": split.fold_equity,
        "played_on": split.played_on,
        "folds_needed": split.folds_needed(),
    }
    return Play(
        pot=solution.spot.pot,
        bet=decision.state.to_call,
        to=by_name([step.to for step in decision.steps]),
        ev=by_name(facts.evs.tolist()),
        plays=by_name(facts.frequencies.tolist()),
        range_plays=by_name(decision.frequencies.tolist()),
        grid=strategy_figure(decision, "How the range plays", unit="bb") if with_grid else None,
        **{name: round(value, 3) for name, value in figures.items()},
    )


@cache
def _last_street(example: Solved) -> Solution:
    is_cash = example.depth == 100
    table = Story(
        format=Format.CASH if is_cash else Format.TOURNAMENT, seats=6 if is_cash else 8, depth=example.depth
    )
    *raisers, caller = example.players.split()
    story = table.raised_and_called(raisers, caller)
    if example.earlier:
        update = {
            "board": example.board[:-1],
            "earlier": example.earlier[:-1],
            "bets": EARLIER_BETS,
            "raises": "",
        }
        before = _last_street(example.model_copy(update=update))
        line = _line(example.earlier[-1], before)
        spot = before.next_spot(line, example.board[-1])
        sizes = Setting(
            story=story.continued((), example.board), bets=example.bets, raises=example.raises
        ).sizes
        return solve(replace(spot, sizes=sizes), ACCURACY)
    ranges = preflop_ranges(story)
    if ranges is None:
        raise ValueError(f"the solver hardly plays that way before the flop: {example.key}")
    setting = Setting(story=story.continued((), example.board), bets=example.bets, raises=example.raises)
    if example.chips is None:
        return solve_setting(setting, ranges)
    pot, stack = example.chips
    return solve(replace(setting.spot(*map(in_steps, ranges)), pot=pot, stack=stack, chip=1), ACCURACY)


def _line(action: str, solution: Solution) -> Line:
    spot = solution.spot
    actions = parse_action(action, spot.state_at(()), Units(spot.chip, None)).value[-1].actions
    return tuple(Step(each.move, each.total * (each.move in (Move.BET, Move.RAISE))) for each in actions)


def main() -> None:
    results = {}
    for lesson in map(load_lesson, TOPICS):
        pictured = {page.picture for page in lesson.pages}
        for name, example in lesson.examples.items():
            if isinstance(example, Solved):
                results[example.key] = solve_example(example, name in pictured and example.chips is None)
    Path(str(RESULTS_FILE)).write_bytes(RESULTS.dump_json(results) + b"\n")


if __name__ == "__main__":
    main()
