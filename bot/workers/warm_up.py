"""A new worker's first jobs, which load the code and tables that members would otherwise wait for."""

import gc

from core.calculators.registry import CALCULATORS, Calculator
from core.drills.from_seed import deal
from core.drills.scenario import Level
from core.drills.stocked import Sample
from core.drills.supply import PRACTICE
from core.drills.whole_hand import jobs
from core.pictures.figures import draw


def deal_and_draw(topic: str) -> None:
    if figure := deal(topic, Level.BEGINNER, seed=0).figure:
        draw(figure)


def load_calculator(calculator: Calculator) -> None:
    calculator.load("compute")


def load_solvers() -> None:
    """From numba's cache, so that the first hand of `/play` is as quick as the rest."""
    compile_solver()
    jobs.first_step(0, PRACTICE, Sample())
    # Searching numba's objects for garbage takes longer than a shipped solve does.
    gc.freeze()


def compile_solver() -> None:
    from core.calculators.postflop.solving import load_kernels

    load_kernels()
    CALCULATORS["preflop"].run({"stacks": "21 22 23"})
