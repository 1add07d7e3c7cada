"""`/privacy`, in servers and in DMs."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.interactions.reply import Reply
from cogs.interactions.routes import route
from core.features.privacy.service import Privacy


class PrivacyCog(commands.GroupCog, group_name="privacy", group_description="See, hide or erase your data"):
    def __init__(self, privacy: Privacy) -> None:
        self._privacy = privacy

    @app_commands.command(extras={"help": "Your data", "example": "/privacy export"})
    async def export(self, interaction: discord.Interaction) -> None:
        """Get a file of all that the bot holds on you"""
        reply = Reply.to(interaction)
        await reply.defer()
        await self._privacy.export(reply.actor, reply.private)

    @app_commands.command(extras={"help": "Your data", "example": "/privacy delete"})
    async def delete(self, interaction: discord.Interaction) -> None:
        """Erase all your data, in every server; you are asked to confirm"""
        reply = Reply.to(interaction)
        await reply.private(self._privacy.ask_to_erase(reply.actor))

    @app_commands.command(extras={"help": "Your data", "example": "/privacy hide"})
    async def hide(self, interaction: discord.Interaction) -> None:
        """Take your name off the boards and out of public messages"""
        reply = Reply.to(interaction)
        await reply.private(await self._privacy.set_hidden(reply.actor, reply.actor.id, True))

    @app_commands.command(extras={"help": "Your data", "example": "/privacy show"})
    async def show(self, interaction: discord.Interaction) -> None:
        """Come back to the boards after hiding"""
        reply = Reply.to(interaction)
        await reply.private(await self._privacy.set_hidden(reply.actor, reply.actor.id, False))

    @route("privacy-delete")
    async def confirm(self, reply: Reply, owner_id: int) -> None:
        await reply.update(await self._privacy.erase(reply.actor, owner_id))

    @route("privacy-keep")
    async def keep(self, reply: Reply, owner_id: int) -> None:
        await reply.update(self._privacy.keep(reply.actor, owner_id))

    @route("privacy-hide")
    async def switch(self, reply: Reply, owner_id: int, hidden: int) -> None:
        await reply.update(await self._privacy.set_hidden(reply.actor, owner_id, bool(hidden)))
