"""The size of a steal, priced as a pure bluff against stated fold rates."""

from functools import partial

import numpy as np

from core.drills.building_blocks import between, pick, retry
from core.drills.grading import Action, grade_actions, suits_level
from core.drills.scenario import Level, Question
from core.drills.topics.steal.spot import (
    PURE_BLUFF,
    deal_table,
    price_line,
    risk_of,
    steal_question,
)
from core.drills.tournament_table import TournamentTable
from core.poker.odds import break_even_folds
from core.text import number, percent, signed

# The most that the best option leads by, as a share of the pot.
_LEADS = {Level.BEGINNER: 0.625, Level.INTERMEDIATE: 0.25, Level.ADVANCED: 0.125}


def _ev(table: TournamentTable, size: float, folds: float) -> float:
    return folds * table.pot - (1 - folds) * risk_of(table, size)


def _ev_working(table: TournamentTable, size: float, folds: float) -> str:
    risk = risk_of(table, size)
    return (
        f"EV = {percent(folds)} × {number(table.pot)} − {percent(1 - folds)} × {number(risk)} "
        f"≈ **{signed(_ev(table, size, folds), 0)}**."
    )


def ask_size(rng: np.random.Generator, level: Level) -> Question:
    return retry(partial(_try_size, rng, level, between(rng, 0, 2)))


def _try_size(rng: np.random.Generator, level: Level, best: int) -> Question | None:
    """`best` is 0 for folding, 1 for the small raise and 2 for the large one."""
    table = deal_table(rng, level)
    sizes = (2 * table.blinds.big, pick(rng, (3, 3.5)) * table.blinds.big)
    step = 1 if level is Level.ADVANCED else 5
    fewer = between(rng, 30, 65, step)
    rates = (fewer / 100, (fewer + between(rng, 5, 25, step)) / 100)
    evs = [0.0, *(_ev(table, size, rate) for size, rate in zip(sizes, rates, strict=True))]
    lead = (evs[best] - sorted(evs)[-2]) / table.pot
    if rates[1] > 0.85 or not 0.055 < lead <= _LEADS[level] or not suits_level(evs, table.pot, level):
        return None

    actions = [
        Action(
            "Fold",
            0.0,
            "That passes up a profitable steal." if best else "Neither size gets the folds that it needs.",
            "steals-too-little",
        )
    ]
    working: list[str] = []
    for size, rate, ev in zip(sizes, rates, evs[1:], strict=True):
        needed = break_even_folds(table.pot, risk_of(table, size))
        reason = f"A raise to {number(size)} needs {percent(needed)} folds and gets {percent(rate)}."
        if best and ev < evs[best]:
            reason += (
                " The extra folds from the larger raise pay for its risk."
                if best == 2
                else " The extra folds do not pay for the extra risk."
            )
        actions.append(
            Action(f"Raise to {number(size)}", ev, reason, "missizes" if best else "steals-too-wide")
        )
        working += [price_line(table, size), _ev_working(table, size, rate)]
    habits = (
        f"Everyone folds {percent(rates[0])} of the time to a raise to {number(sizes[0])}, "
        f"and {percent(rates[1])} to a raise to {number(sizes[1])}."
    )
    options = grade_actions(actions, table.pot)
    return steal_question(
        rng,
        table,
        "As a pure bluff, what earns most?",
        options,
        (habits, PURE_BLUFF),
        tuple(working),
        raises=list(sizes),
        all_fold=list(rates),
    )
