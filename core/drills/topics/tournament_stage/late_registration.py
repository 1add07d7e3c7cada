"""Late registration: the starting stack, measured against the blinds as they are now."""

import numpy as np

from core.drills.building_blocks import BIG_BLINDS, ante_for, between, pick
from core.drills.grading import Answer, grade_answers
from core.drills.scenario import Level, Question
from core.poker.mratio import m_ratio
from core.poker.table import Blinds
from core.text import number

LOTTERY_M = 4
_STARTING_STACKS = (3000, 5000, 8000, 10_000, 15_000, 20_000, 25_000, 30_000)
_MISJUDGED = "misjudges-late-stack"
_RULE = f"Guideline: under M {LOTTERY_M}, a late entry is a lottery ticket, with no room for skill."
_M = "M is your stack divided by the blinds and antes that one lap of the table costs."


def ask_late_registration(rng: np.random.Generator, level: Level) -> Question | None:
    stack, players = pick(rng, _STARTING_STACKS), between(rng, 6, 9)
    one_ante = rng.random() < 0.75
    levels = [
        Blinds(big // 2, big, 0 if one_ante else ante_for(big), big if one_ante else 0)
        for big in BIG_BLINDS[2:]
    ]
    if level is Level.BEGINNER or rng.random() < 0.3:
        return _ask_what_it_buys(stack, players, pick(rng, levels))
    return _ask_last_level(rng, stack, players, levels)


def _sum(stack: int, players: int, blinds: Blinds) -> str:
    return (
        f"M = {number(stack)} ÷ {number(blinds.orbit_cost(players))} = "
        f"{number(m_ratio(stack, blinds, players), 1)}"
    )


def _ask_what_it_buys(stack: int, players: int, blinds: Blinds) -> Question | None:
    m = m_ratio(stack, blinds, players)
    kinds = {
        "A lottery ticket": (1.5, 3.7, f"That is M under {LOTTERY_M}: you must go all-in almost at once."),
        "A short stack": (
            4.5,
            8.5,
            f"That is M from {LOTTERY_M} to 10: you can pick your moment, but not see many flops.",
        ),
        "Room to play": (12, 25, "That is M over 10: you can raise, fold and play flops."),
    }
    right = next((label for label, (low, high, _) in kinds.items() if low <= m <= high), None)
    if right is None:
        return None
    answers = [
        Answer(label, f"{meaning} Yours would be {number(m, 1)}.", None if label == right else _MISJUDGED)
        for label, (_, _, meaning) in kinds.items()
    ]
    return Question(
        text=(
            f"You can register late for **{number(stack)}** chips. The blinds are already "
            f"**{blinds.text}**, at tables of {players}. What would you be buying?"
        ),
        assumptions=(
            _M,
            f"As a guideline, M under {LOTTERY_M} is a lottery ticket, and over 10 leaves room to play.",
        ),
        spot={"stack": stack, "blinds": blinds.text, "players": players, "asks": "what-it-buys"},
        options=grade_answers(answers),
        working=(f"{_sum(stack, players, blinds)}, with {number(stack / blinds.big, 1)} big blinds.", _RULE),
    )


def _ask_last_level(
    rng: np.random.Generator, stack: int, players: int, levels: list[Blinds]
) -> Question | None:
    ms = [m_ratio(stack, blinds, players) for blinds in levels]
    last = sum(m >= LOTTERY_M for m in ms) - 1
    first = last - between(rng, 0, 3)
    if first < 0 or any(abs(m - LOTTERY_M) < 0.1 for m in ms):
        return None
    shown = range(first, first + 4)

    def answer(index: int) -> Answer:
        blinds = levels[index]
        label, here = blinds.text, f"Your M would be {number(ms[index], 1)}"
        if index == last:
            return Answer(label, f"{here}. One level later it is {number(ms[index + 1], 1)}.")
        if index < last:
            return Answer(
                label, f"{here}, but a later level still leaves you {LOTTERY_M} or more.", _MISJUDGED
            )
        if stack / (blinds.small + blinds.big) >= LOTTERY_M:
            return Answer(
                label, f"{here}. It reaches {LOTTERY_M} only if you leave out the antes.", "ignores-antes"
            )
        return Answer(label, f"{here}, which is a lottery ticket.", _MISJUDGED)

    return Question(
        text=(
            f"A late entry gets **{number(stack)}** chips, at tables of {players}. Which is the **last** "
            f"of these levels at which you would start with an M of {LOTTERY_M} or more?"
        ),
        assumptions=(_M,),
        spot={
            "stack": stack,
            "blinds": levels[last].text,
            "players": players,
            "levels": [levels[index].text for index in shown],
            "asks": "last-level",
        },
        options=grade_answers([answer(index) for index in shown]),
        working=(*(f"{levels[index].text}: {_sum(stack, players, levels[index])}" for index in shown), _RULE),
    )
