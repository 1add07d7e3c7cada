"""Dealing a contest's spots."""

from collections.abc import Iterable

from core.answers.rules import fingerprint
from core.drills.scenario import Level, Scenario
from core.runtime.spots import Spots

DEALS_FOR_A_NEW_SPOT = 20


async def deal_unlike(
    spots: Spots, owner: int, topic: str, level: Level, earlier: Iterable[Scenario]
) -> Scenario:
    """Some topics draw on a small bank of questions, and could otherwise ask one twice."""
    asked = set(map(fingerprint, earlier))
    for _ in range(DEALS_FOR_A_NEW_SPOT):
        scenario = await spots.deal(owner, topic, level)
        if fingerprint(scenario) not in asked:
            break
    return scenario
