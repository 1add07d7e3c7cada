"""The Discord client."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Sequence
from random import Random, SystemRandom

import discord
from discord import app_commands
from discord.ext import commands

from bot.invite import invite_url_of
from bot.poster import REQUESTS_A_SECOND, DiscordPoster
from bot.wiring import joined_events, wire
from cogs.interactions.grants import Grants
from cogs.interactions.installs import offer_commands
from cogs.interactions.reply import Reply
from cogs.interactions.routes import Router
from core.answers.public_posts import PublicPosts
from core.db.database import Database
from core.errors import UserError
from core.runtime import process_state
from core.runtime.actor import NOT_A_MEMBER
from core.runtime.ports import Clock, Ports, Workers
from core.runtime.ticker import Ticker

log = logging.getLogger(__name__)

_RESTARTING = "I'm restarting, and could not finish that. Please try again in a minute."
_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def _needs_membership(interaction: discord.Interaction) -> bool:
    command = interaction.command
    return isinstance(command, app_commands.Command) and (command.root_parent or command).guild_only


class _Tree(app_commands.CommandTree["Railbird"]):
    async def interaction_check(self, interaction: discord.Interaction["Railbird"], /) -> bool:
        if interaction.type is not discord.InteractionType.application_command:
            return True
        self.client.track_handler(interaction)
        reply = Reply.to(interaction)
        # Before the options are read, which would blame a channel or role that we cannot see.
        if reply.actor.bot_is_guest and _needs_membership(interaction):
            invite = f"An admin can [add me](<{invite_url_of(interaction.application_id)}>)."
            await reply.fail(UserError(f"{NOT_A_MEMBER} {invite} `/help` lists what works meanwhile."))
            return False
        return True

    async def on_error(
        self, interaction: discord.Interaction["Railbird"], error: app_commands.AppCommandError, /
    ) -> None:
        cause: BaseException = error
        if isinstance(error, app_commands.CommandInvokeError):
            cause = error.original
        elif isinstance(error, app_commands.TransformerError):
            cause = UserError(f"I can't see that {error.type.name}. Pick one from the list that I can reach.")
        await Reply.to(interaction).fail(cause)


class Railbird(commands.AutoShardedBot):
    """The database and the workers belong to the caller, which closes them after the client."""

    def __init__(
        self,
        db: Database,
        workers: Workers,
        clock: Clock,
        *,
        entropy: Random | None = None,
        shard_count: int | None = None,
        shard_ids: Sequence[int] | None = None,
        requests_a_second: float = REQUESTS_A_SECOND,
        extra_cogs: Sequence[commands.Cog] = (),
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.shard_count, self.shard_ids = shard_count, list(shard_ids) if shard_ids else None  # type: ignore[assignment]
        share_of_bot = len(shard_ids) / shard_count if shard_ids and shard_count else 1
        self._poster = poster = DiscordPoster(self, requests_a_second * share_of_bot)
        self.ports = Ports(db, clock, workers, poster, entropy or SystemRandom(), joined_events())
        self.public_posts = PublicPosts(self.ports)
        shards = ",".join(map(str, shard_ids)) if shard_ids else "all"
        wiring = wire(self.ports, self.tree, shards)
        self._features = [*wiring.cogs, *extra_cogs]
        self.router = Router(self._features, Grants(self.tree))
        self.each_second = Ticker(poster, wiring.each_second)
        self.each_minute = Ticker(poster, wiring.each_minute)
        self.each_hour = Ticker(poster, wiring.each_hour)
        self._running_handlers: dict[asyncio.Task[object], Reply] = {}

    @property
    def _tickers(self) -> tuple[Ticker, ...]:
        return self.each_second, self.each_minute, self.each_hour

    async def setup_hook(self) -> None:
        for cog in self._features:
            await self.add_cog(cog)
        offer_commands(self.tree)
        await self._sync_commands_if_changed()

    async def on_ready(self) -> None:
        log.info("Ready, in %d servers", len(self.guilds))

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._poster.lost_shards.add(shard_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        self._poster.lost_shards.discard(shard_id)

    on_shard_resumed = on_shard_ready

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _CONTROLS:
            self.track_handler(interaction)
            await self.router.dispatch(interaction)

    def track_handler(self, interaction: discord.Interaction) -> None:
        """Starts the reply's deadline, and records the running handler so that shutdown can wait for it."""
        reply = Reply.to(interaction)
        if (handler := asyncio.current_task()) and handler not in self._running_handlers:
            self._running_handlers[handler] = reply
            handler.add_done_callback(self._running_handlers.pop)

    async def catch_up(self) -> None:
        """Runs all the timed work that is due, and waits for it. Tests and the demo have no scheduler."""
        for ticker in self._tickers:
            await ticker.tick()
            await ticker.finish()

    async def finish_running_work(self) -> None:
        """Closes the gateway so that no new work arrives, then waits for running work. Replies use HTTP."""
        for ticker in self._tickers:
            ticker.stop()
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        while self._running_handlers:
            await asyncio.wait(self._running_handlers)
        for ticker in self._tickers:
            await ticker.finish()

    async def abandon_running_work(self) -> None:
        """Cancels running work, and tells the waiting members, who would otherwise never get a reply."""
        for ticker in self._tickers:
            ticker.abandon()
        replies = list(self._running_handlers.values())
        for handler in self._running_handlers:
            handler.cancel()
        await asyncio.gather(*(reply.fail(UserError(_RESTARTING)) for reply in replies))

    async def _sync_commands_if_changed(self) -> None:
        definitions = json.dumps([command.to_dict(self.tree) for command in self.tree.get_commands()])
        digest, name = hashlib.sha256(definitions.encode()).hexdigest(), f"commands:{self.application_id}"
        if await self.ports.db.read(process_state.get, name) != digest:
            await self.tree.sync()
            await self.ports.db.write(process_state.put, name, digest)
