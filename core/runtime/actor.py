"""Who is asking, and where."""

from dataclasses import dataclass

from core.errors import UserError

NOT_A_MEMBER = "That needs me to be a member of this server, and I am not."


@dataclass(frozen=True)
class Actor:
    id: int
    name: str
    guild_id: int | None = None
    """None in a DM, and where the bot is a guest."""
    channel_id: int | None = None
    role_ids: frozenset[int] = frozenset()
    is_admin: bool = False
    may_post: bool = True
    """False if they are muted or timed out, or the channel is read-only."""
    bot_is_guest: bool = False
    """The bot is not a member of this server or chat, so it can only reply, and stores nothing about it."""

    def server(self) -> int:
        """The server's id, for what cannot be done in a DM."""
        if self.bot_is_guest:
            raise UserError(f"{NOT_A_MEMBER} Here you can use `/drill`, `/learn` and the calculators.")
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

    def require_right_to_post(self) -> None:
        """Buttons and commands work for a muted member, who must not post or ping through us."""
        if not self.may_post:
            raise UserError(
                "You can't post in this channel, so I can't for you. Run the command in one where you can: "
                "`/today` brings the daily with it."
            )
