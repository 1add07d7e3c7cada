"""Where a contest can be held."""

from core.errors import UserError
from core.services.ports import Poster
from core.study.actor import Actor


def open_channel(poster: Poster, actor: Actor) -> int:
    """The id of the member's channel, if we can post in it."""
    guild_id = actor.server()
    assert actor.channel_id is not None
    if obstacle := poster.obstacle(guild_id, actor.channel_id):
        # The poster's advice for a channel that it cannot see is about the daily.
        cause = "I can't see this channel." if "/daily" in obstacle else obstacle
        raise UserError(f"{cause} Ask an admin, or try another channel.")
    return actor.channel_id
