"""Who is asking, and where."""

from dataclasses import dataclass

from core.errors import UserError


@dataclass(frozen=True)
class Actor:
    id: int
    name: str
    guild_id: int | None = None
    """None in a DM."""
    channel_id: int | None = None
    role_ids: frozenset[int] = frozenset()
    is_admin: bool = False

    def server(self) -> int:
        """The server's id, for what cannot be done in a DM."""
        if self.guild_id is None:
            raise UserError(
                "That works in a server, not in a DM. Here you can use `/drill` and the calculators."
            )
        return self.guild_id

    def managed_server(self) -> int:
        """The server's id, for what only its admins may do."""
        guild_id = self.server()
        if not self.is_admin:
            raise UserError("That needs the Manage Server permission. Ask an admin of this server.")
        return guild_id
