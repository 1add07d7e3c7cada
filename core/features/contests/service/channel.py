"""Where a contest can be held."""

from core.errors import UserError
from core.runtime.actor import Actor
from core.runtime.ports import Poster


def open_channel(poster: Poster, actor: Actor) -> int:
    """The id of the member's channel, if we can post in it."""
    guild_id = actor.server()
    assert actor.channel_id is not None
    if obstacle := poster.obstacle(guild_id, actor.channel_id):
        raise UserError(f"{obstacle} Ask an admin, or try another channel.")
    return actor.channel_id
