"""Setting a contest up: its channel and its spots."""

from collections.abc import Iterable

from core.answers.rules import fingerprint
from core.drills.scenario import Level, Scenario
from core.errors import UserError
from core.runtime.actor import Actor
from core.runtime.ports import Poster
from core.runtime.spots import Spots

DEALS_FOR_A_NEW_SPOT = 20


async def deal_unlike(
    spots: Spots, owner: int, topic: str, level: Level, earlier: Iterable[Scenario]
) -> Scenario:
    """Deals a spot that has not been asked yet. Some topics draw on a small bank of questions."""
    asked = set(map(fingerprint, earlier))
    for _ in range(DEALS_FOR_A_NEW_SPOT):
        scenario = await spots.deal(owner, topic, level)
        if fingerprint(scenario) not in asked:
            break
    return scenario


async def channel_to_post_in(poster: Poster, actor: Actor) -> int:
    """The id of the member's channel, if both they and we can post in it."""
    guild_id = actor.server()
    assert actor.channel_id is not None
    actor.require_right_to_post()
    if obstacle := await poster.checked_obstacle(guild_id, actor.channel_id):
        raise UserError(f"{obstacle} Ask an admin, or try another channel.")
    return actor.channel_id
