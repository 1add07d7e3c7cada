"""Options for a question whose answer is a number of chips."""

from collections.abc import Iterable

import numpy as np

from core.drills.building_blocks import numeric_options
from core.drills.scenario import Option
from core.text import number

WrongAmount = tuple[int, str]
"""The amount that a real mistake gives, and that mistake in a sentence."""


def amount_options(
    rng: np.random.Generator, right: int, reason: str, slips: Iterable[WrongAmount], mistake: str
) -> tuple[Option, ...]:
    """Smallest first. A slip that happens to give the right amount is left out."""
    tagged = [(chips, why, mistake) for chips, why in slips]
    options = numeric_options(rng, right, reason, tagged, number, gap=1)
    return tuple(sorted(options, key=lambda option: (len(option.label), option.label)))
