"""Whether to steal, and for how much. A steal is priced as a pure bluff, against 0 for folding."""

from dataclasses import replace
from functools import partial
from math import prod

import numpy as np

from core.drills.building_blocks import between, pick, retry
from core.drills.grading import Action, grade_actions, suits_level
from core.drills.scenario import Level, Question
from core.drills.topics.steal.spot import (
    PURE_BLUFF,
    all_fold_lines,
    deal_folds,
    deal_size,
    deal_table,
    habit_lines,
    price_line,
    risk_of,
    steal_question,
)
from core.drills.tournament_table import TournamentTable, deal_stack
from core.poker.odds import break_even_folds
from core.text import number, percent, signed

# How far the chance of folds is from break-even.
_MARGINS = {Level.BEGINNER: (0.1, 0.25), Level.INTERMEDIATE: (0.05, 0.1), Level.ADVANCED: (0.025, 0.05)}


def _ev(table: TournamentTable, size: float, folds: float) -> float:
    return folds * table.pot - (1 - folds) * risk_of(table, size)


def _ev_working(table: TournamentTable, size: float, folds: float) -> str:
    risk = risk_of(table, size)
    return (
        f"EV = {percent(folds)} × {number(table.pot)} − {percent(1 - folds)} × {number(risk)} "
        f"≈ **{signed(_ev(table, size, folds), 0)}**."
    )


def ask_decision(rng: np.random.Generator, level: Level, short_stack: bool = False) -> Question:
    should_steal = rng.random() < 0.5
    return retry(partial(_try_decision, rng, level, short_stack, should_steal))


def _try_decision(
    rng: np.random.Generator, level: Level, short_stack: bool, should_steal: bool
) -> Question | None:
    table = deal_table(rng, level, fewest_behind=2 if short_stack else 1)
    size, folds = deal_size(rng, table), deal_folds(rng, table, level)
    notes: tuple[str, ...] = ()
    if short_stack:
        # Any shorter, and even a weak hand would be priced in to call the shove.
        short, stack = pick(rng, folds), deal_stack(rng, table.blinds.big, (12, 16))
        size = 2 * table.blinds.big
        table = replace(
            table, stacks=tuple(stack if seat == short else chips for seat, chips in enumerate(table.stacks))
        )
        folds[short] = between(rng, 55, 85, 5) / 100
        notes = (
            f"The player {table.place(short)} has {table.depth(short)}, "
            "and goes all-in whenever they do not fold.",
        )
    chance, needed = prod(folds.values()), break_even_folds(table.pot, risk_of(table, size))
    ev = _ev(table, size, chance)
    nearest, furthest = _MARGINS[level]
    margin = chance - needed if should_steal else needed - chance
    if not nearest <= margin <= furthest or not suits_level((0, ev), table.pot, level):
        return None

    verdict = f"The steal needs {percent(needed)} folds and gets {percent(chance)}."
    result = f"It {'wins' if should_steal else 'loses'} {number(abs(ev), 0)} chips on average."
    passing = "Folding passes that up." if should_steal else "Folding costs nothing more."
    actions = (
        Action("Fold", 0.0, f"{verdict} {passing}", "steals-too-little"),
        Action(f"Raise to {number(size)}", ev, f"{verdict} {result}", "steals-too-wide"),
    )
    return steal_question(
        rng,
        table,
        f"Do you raise to **{number(size)}** as a pure bluff?",
        grade_actions(actions, table.pot),
        (*habit_lines(table, folds), *notes, PURE_BLUFF),
        (price_line(table, size), *all_fold_lines(folds), _ev_working(table, size, chance)),
        bet=risk_of(table, size),
        raises=[size],
        folds=list(folds.values()),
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
    if (
        rates[1] > 0.85
        or not 0.055 < lead <= 2.5 * _MARGINS[level][1]
        or not suits_level(evs, table.pot, level)
    ):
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
