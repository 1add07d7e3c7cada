"""ICM: what chips are worth in prizes, and what that does to an all-in."""

from functools import partial

import numpy as np

from core.drills.building_blocks import pick, retry
from core.drills.scenario import Level, Scenario
from core.drills.topics.icm import all_ins, stack_values

CONCEPTS = {
    "equity": "What a stack is worth",
    "chips-and-prizes": "Chip share against prize share",
    "double-up": "What doubling up is worth",
    "risk-premium": "The equity that an all-in needs",
    "pressure": "Who has most to lose",
    "call-or-fold": "Calling off with prizes at stake",
}
MISTAKES = {
    "counts-chips": "you value a stack by its chips, not by the prizes",
    "counts-places": "you value a stack by one finishing place, not by all of them",
    "ignores-stacks": "you overlook how much the stack sizes matter",
    "misreads-curve": "you misjudge which stacks the payouts favour",
    "misprices-risk": "you misjudge what an all-in risks against what it wins",
    "misreads-pressure": "you misjudge who has most to lose",
    "calls-too-wide": "you call all-ins too lightly with prizes at stake",
    "folds-too-much": "you fold to all-ins that are worth the risk",
}

_QUESTIONS = {
    "equity": stack_values.ask_equity,
    "chips-and-prizes": stack_values.ask_direction,
    "double-up": stack_values.ask_double_up,
    "risk-premium": all_ins.ask_equity_needed,
    "pressure": all_ins.ask_pressure,
    "call-or-fold": all_ins.ask_call,
}


def deal(rng: np.random.Generator, level: Level, concept: str | None = None) -> Scenario:
    concept = concept or pick(rng, CONCEPTS)
    question = retry(partial(_QUESTIONS[concept], rng, level))
    return question.filed("icm", level, concept).model_copy(update={"ev_unit": "prize", "currency": "$"})
