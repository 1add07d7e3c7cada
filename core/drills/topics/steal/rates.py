"""Questions on fold rates: the one that a steal needs, and the one that it gets."""

from math import prod

import numpy as np

from core.drills.building_blocks import Slip, numeric_options
from core.drills.scenario import Level, Option, Question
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
from core.poker.odds import break_even_folds, required_equity
from core.text import number, percent


def _shares(
    rng: np.random.Generator, value: float, reason: str, slips: list[Slip[float]]
) -> tuple[Option, ...]:
    possible = [slip for slip in slips if 0 < slip[0] < 1]
    return numeric_options(rng, value, reason, possible, percent, gap=0.03, most=3)


def ask_break_even(rng: np.random.Generator, level: Level) -> Question | None:
    table = deal_table(rng, level)
    size = deal_size(rng, table)
    risk, pot, antes = risk_of(table, size), table.pot, table.blinds.total_antes(table.players)
    needed = break_even_folds(pot, risk)
    mispriced = [
        (
            break_even_folds(pot, size),
            "That counts your small blind as a risk, but it is already in the pot.",
        ),
        (1 - needed, "That is how often the steal can afford to fail."),
        (
            required_equity(pot, risk),
            "That is the formula for a call. A steal wins only what is in the pot now.",
        ),
        (pot / risk, "That divides the pot by the risk. Divide the risk by the two together."),
        (risk / pot, "That divides the risk by the pot alone. Divide it by the two together."),
    ]
    slips = [(break_even_folds(pot - antes, risk), "That leaves the antes out of the pot.", "ignores-antes")]
    slips += [(share, why, "misprices-steal") for share, why in mispriced]
    reason = (
        f"You risk {number(risk)} to win {number(pot)}. If they fold more often than that, "
        "any two cards profit."
    )
    options = _shares(rng, needed, reason, slips)
    if len(options) < 3:
        return None
    blinds = table.blinds
    parts = f"{number(blinds.small)} + {number(blinds.big)}" + (
        f" + {number(antes)} in antes" if antes else ""
    )
    working = (f"The pot is {parts} = {number(pot)}.", price_line(table, size))
    ask = f"You raise to **{number(size)}**. How often must everyone fold for this steal to break even?"
    return steal_question(rng, table, ask, options, (PURE_BLUFF,), working, bet=risk, raises=[size])


def ask_fold_chance(rng: np.random.Generator, level: Level) -> Question | None:
    table = deal_table(rng, level, fewest_behind=2)
    size, folds = deal_size(rng, table), deal_folds(rng, table, level)
    rates = list(folds.values())
    slips = [
        (sum(rates) / len(rates), "That is the average. They must all fold, so multiply."),
        (min(rates), "That counts only the loosest player, but anyone behind you can play on."),
        (1 - prod(rates), "That is the chance that somebody plays on."),
        (
            1 - sum(1 - rate for rate in rates),
            "That adds up their chances of playing on, which counts twice the times that two of them would.",
        ),
        (prod(1 - rate for rate in rates), "That is the chance that they all play on."),
    ]
    wrong = [(share, why, "miscombines-folds") for share, why in slips if share >= 0.01]
    options = _shares(rng, prod(rates), "They must all fold, so their chances multiply.", wrong)
    if len(options) < 3:
        return None
    ask = f"You raise to **{number(size)}**. How often does everyone fold?"
    working = (*all_fold_lines(folds), price_line(table, size))
    return steal_question(
        rng, table, ask, options, habit_lines(table, folds), working, raises=[size], folds=list(rates)
    )
