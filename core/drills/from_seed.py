"""Deal a scenario of any topic from a seed, and give it a readable id."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from core.drills.scenario import Level, Scenario
from core.drills.supply import PRACTICE, Supply
from core.drills.syllabus import TOPICS

if TYPE_CHECKING:
    from core.drills.postflop.solved_spot import SolvedSpot

# No 0, 1, I, L, O or U: ids are read aloud and retyped.
ID_ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"


def new_id(prefix: str, rng: np.random.Generator) -> str:
    return prefix + "-" + "".join(ID_ALPHABET[i] for i in rng.integers(len(ID_ALPHABET), size=8))


def deal(
    topic: str,
    level: Level,
    seed: int,
    concept: str | None = None,
    *,
    supply: Supply = PRACTICE,
    spots: "Sequence[SolvedSpot] | None" = None,
) -> Scenario:
    """The same arguments give the same scenario, within a release.

    A postflop topic is dealt from `spots`, or else from the shipped ones that `supply` allows.
    """
    entry = TOPICS[topic]
    rng = np.random.default_rng([seed, list(Level).index(level), *entry.prefix.encode()])
    source: dict[str, Any] = {"supply": supply} if entry.solver == "preflop" else {}
    if entry.solver == "postflop":
        # Loaded late, like the topics themselves.
        from core.drills.postflop.shipped import shipped_for

        source["spots"] = shipped_for(supply) if spots is None else spots
    scenario = entry.module.deal(rng, level, concept if concept in entry.module.CONCEPTS else None, **source)
    if scenario.is_toss_up:
        raise RuntimeError(f"{topic} dealt a toss-up, in which no option is an error, from seed {seed}")
    return scenario.model_copy(update={"id": new_id(entry.prefix, rng), "stands_alone": True})
