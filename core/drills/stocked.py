"""Dealing from the shipped solved spots together with a sample of the database's stock."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from core.drills.building_blocks import shuffled
from core.drills.from_seed import deal
from core.drills.postflop.dealing import NoQuestion
from core.drills.postflop.shipped import shipped_for
from core.drills.postflop.solved_spot import SolvedSpot
from core.drills.scenario import Level, Scenario
from core.drills.supply import Format, Supply
from core.poker.street import Street

WHOLE_HAND = "whole-hand"
"""A use of a spot, beside its topics: a hand can be played through it."""
SAMPLE = 6
"""Enough spots for a deal to balance its answers, and few enough to read and unpack in milliseconds."""


class StockedSpot(NamedTuple):
    id: str
    format: Format
    uses: tuple[str, ...]
    body: str


class Sample(NamedTuple):
    bodies: tuple[str, ...] = ()
    out_of: int = 0
    """How many stocked spots would have suited."""


def solve_for_stock(seed: int) -> list[StockedSpot]:
    """A flop and the turns and rivers that follow from it."""
    from core.drills.postflop.making import make_spots

    return list(map(for_stock, make_spots(seed)))


def for_stock(spot: SolvedSpot) -> StockedSpot:
    return StockedSpot(spot.id, spot.format, _uses(spot), b64encode(spot.to_bytes()).decode())


def unpacked(body: str) -> SolvedSpot:
    return SolvedSpot.from_bytes(b64decode(body))


def spots_for(rng: np.random.Generator, use: str, supply: Supply, sample: Sample) -> Sequence[SolvedSpot]:
    """The sample, and as large a share of the shipped spots, so that every spot has about the same chance."""
    shipped = [spot for spot in shipped_for(supply) if use in _uses(spot)]
    if not sample.bodies:
        return shipped
    share = max(SAMPLE, round(len(shipped) * len(sample.bodies) / sample.out_of))
    return [*map(unpacked, sample.bodies), *shuffled(rng, shipped)[:share]]


def deal_with_stock(
    topic: str, level: Level, seed: int, concept: str | None, supply: Supply, sample: Sample
) -> Scenario:
    """A few spots may lack the level or the concept. The shipped ones, all together, have them."""
    if sample.bodies:
        spots = spots_for(np.random.default_rng(seed), topic, supply, sample)
        with suppress(NoQuestion):
            scenario = deal(topic, level, seed, concept, supply=supply, spots=spots)
            if concept in (None, scenario.concept):
                return scenario
    return deal(topic, level, seed, concept, supply=supply)


def _uses(spot: SolvedSpot) -> tuple[str, ...]:
    can_be_played = spot.street is Street.FLOP and spot.setting.opponent is None
    return (*sorted(spot.topics), *[WHOLE_HAND] * can_be_played)
