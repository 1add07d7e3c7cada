"""Servers, members, and the name that a member last had in a server."""

from core.db.database import Tx
from core.runtime.actor import Actor


async def remember_guild(tx: Tx, *guild_ids: int) -> None:
    sql = "INSERT INTO guilds (id) VALUES (?) ON CONFLICT DO NOTHING"
    await tx.run_many(sql, [(guild_id,) for guild_id in sorted(guild_ids)])


async def remember(tx: Tx, *actors: Actor) -> None:
    """Call it first in a transaction about members: it also makes their transactions take turns."""
    await tx.lock(*(actor.id for actor in actors))
    await tx.run_many(
        "INSERT INTO members (id) VALUES (?) ON CONFLICT DO NOTHING", [(actor.id,) for actor in actors]
    )
    # Sorted, because a board that locked the same rows in another order would deadlock with us.
    names = sorted((actor.guild_id, actor.id, actor.name) for actor in actors if actor.guild_id is not None)
    await remember_guild(tx, *{guild_id for guild_id, _, _ in names})
    await tx.run_many(
        """INSERT INTO memberships (guild_id, member_id, name) VALUES (?, ?, ?)
           ON CONFLICT (guild_id, member_id) DO UPDATE SET name = excluded.name, departed = 0
           WHERE memberships.name <> excluded.name OR memberships.departed = 1""",
        names,
    )
