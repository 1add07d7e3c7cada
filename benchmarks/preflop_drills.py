"""Whether the grades of the solved preflop questions hold when the solver is five times more accurate."""

from functools import cache
from itertools import count, islice
from typing import Any

from benchmarks.timing import Result
from core.drills.from_seed import deal
from core.drills.preflop.shipped import shipped_spots
from core.drills.preflop.spot import game_of, state_of
from core.drills.scenario import Grade, Level, Scenario
from core.drills.syllabus import TOPICS
from core.poker.cards import cards_named, class_of
from core.poker.preflop import Floats
from core.poker.preflop_solver.game import Choice
from core.poker.preflop_solver.solver import GRADING_MARGIN, solve
from core.text import number
from scripts.build_preflop_spots import ACCURACY

QUESTIONS = 50
SPOTS = 25
"""A topic's questions come from this many spots, since each spot is a solve."""


@cache
def _solved_again(source: int) -> dict[Choice, Floats]:
    """{choice: [class] its loss}"""
    (arguments,) = (spot.arguments for spot in shipped_spots() if spot.id == source)
    state = state_of(arguments)
    decision = solve(game_of(arguments), state, ACCURACY / 5).at(state)
    return dict(zip(decision.choices, decision.ev.max(axis=0) - decision.ev, strict=True))


def _questions(topic: str) -> list[Scenario]:
    dealt = (deal(topic, list(Level)[seed % len(Level)], seed) for seed in count())
    solved = (scenario for scenario in dealt if "solver" in scenario.spot)
    sources: set[object] = set()

    def has_room(scenario: Scenario) -> bool:
        if len(sources) < SPOTS:
            sources.add(scenario.spot["source"])
        return scenario.spot["source"] in sources

    return list(islice(filter(has_room, solved), QUESTIONS))


def check(topic: str) -> Result:
    """A wrong option is fine if it loses no more than its spot's margin, or 5% of the pot."""
    worst_best, wrong, fine = 0.0, 0, 0
    for scenario in _questions(topic):
        facts: dict[str, Any] = scenario.spot
        (spot,) = (each for each in shipped_spots() if each.id == facts["source"])
        losses, hand = _solved_again(spot.id), class_of(*cards_named(facts["hand"]))
        for option, index in zip(scenario.options, spot.packed.offered, strict=True):
            loss = float(losses[spot.packed.choices[index]][hand])
            if option.grade is Grade.BEST:
                worst_best = max(worst_best, loss)
            elif not option.grade.is_right:
                wrong += 1
                fine += loss <= max(spot.packed.margin, 0.05 * spot.pot)
    return Result(
        f"`{topic}`, {QUESTIONS} questions",
        f"a best loses at most {number(worst_best)}bb; {fine} of {wrong} errors are fine",
        target=f"{GRADING_MARGIN}bb; none",
        met=worst_best <= GRADING_MARGIN and not fine,
    )


def run() -> list[Result]:
    return [check(name) for name, topic in TOPICS.items() if topic.solver == "preflop"]
