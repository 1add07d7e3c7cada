"""A trial: the stand-in for Discord on a loopback port, a database, a clock, and bots to run against them."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from aiohttp import web

from core.db.connect import connect
from core.db.database import Row, Value
from tests.wire import payloads
from tests.wire.api import Api
from tests.wire.bot_process import BotProcess
from tests.wire.clock import TrialClock
from tests.wire.gateway import Gateway
from tests.wire.world import TOKEN, Guild, Interaction, Json, World, title_of

FIRST_DAILY = datetime(2026, 3, 2, 9, tzinfo=UTC)
MINUTE = timedelta(minutes=1)
ADMIN = 1
PATIENCE_SECONDS = 90
_COMMAND, _COMPONENT = 2, 3


class Trial:
    def __init__(self, folder: Path, servers: int, database: str | None) -> None:
        self.folder = folder
        self.database = database or str(folder / "railbird.db")
        self.clock = TrialClock(folder / "clock")
        self.clock.move_to(FIRST_DAILY - timedelta(hours=1))
        self.world = World(self.clock, servers)
        self.guilds = self.world.guilds
        self.gateway = Gateway(self.world)
        self.api = Api(self.world, self.gateway)
        self.port = 0
        self.bots: list[BotProcess] = []
        self.days = 0
        """How many dailies have come due."""

    async def launch(self, module: str = "tests.wire.launcher", **settings: str) -> BotProcess:
        settings = {"DISCORD_TOKEN": TOKEN, "RAILBIRD_DATABASE": self.database} | settings
        bot = await BotProcess.start(
            module, self.port, self.clock.path, folder=self.folder, settings=settings
        )
        self.bots.append(bot)
        return bot

    async def start(self, module: str = "tests.wire.launcher", **settings: str) -> BotProcess:
        """Launches a bot, and waits until it knows its servers."""
        bot = await self.launch(module, **settings)
        await self.until(lambda: "Ready" in bot.log or not bot.is_running)
        assert bot.is_running, bot.log
        return bot

    async def until(self, condition: Callable[[], object], seconds: float = PATIENCE_SECONDS) -> None:
        deadline = time.monotonic() + seconds
        while not condition():
            if time.monotonic() > deadline:
                logs = "\n".join(bot.log[-4000:] for bot in self.bots[-2:])
                raise AssertionError(f"Still not so after {seconds:g} s. The log ends:\n{logs}")
            await asyncio.sleep(0.02)

    async def tick_until(self, condition: Callable[[], object], step: timedelta = MINUTE) -> None:
        """The clock jumps every second and a half, so that failed work is tried again."""
        next_jump = time.monotonic()

        def jump_unless_met() -> bool:
            nonlocal next_jump
            if condition():
                return True
            if time.monotonic() >= next_jump:
                self.clock.advance(step)
                next_jump = time.monotonic() + 1.5
            return False

        await self.until(jump_unless_met)

    def next_day(self) -> None:
        self.clock.move_to(FIRST_DAILY + timedelta(days=self.days))
        self.days += 1

    def is_up_to_date(self, guilds: Sequence[Guild] | None = None) -> bool:
        """Whether each has today's challenge, and the earlier days' reveals with their threads."""
        return all(
            len(guild.challenges()) >= self.days and len(guild.threads) >= self.days - 1
            for guild in guilds or self.guilds
        )

    async def set_up_dailies(self, topic: str = "pot-odds") -> None:
        for start in range(0, len(self.guilds), 50):
            batch = self.guilds[start : start + 50]
            for reply in await asyncio.gather(
                *(self.ask(g, "daily setup", channel=g, topic=topic) for g in batch)
            ):
                assert "set up" in title_of(reply), reply

    async def open_first_daily(self, topic: str = "pot-odds") -> None:
        await self.set_up_dailies(topic)
        self.next_day()
        await self.until_recorded()

    async def until_recorded(self) -> None:
        """A post is in the channel a moment before the bot has heard so, and has written it down."""
        await self.until(self.is_up_to_date)
        async with asyncio.timeout(PATIENCE_SECONDS):
            while await self.rows("SELECT 1 FROM dailies WHERE state = 'claimed'"):  # noqa: ASYNC110
                await asyncio.sleep(0.05)

    async def slash(self, guild: Guild, member_id: int, name: str, /, **options: str | Guild) -> Interaction:
        return await self._interact(guild, member_id, _COMMAND, payloads.command(name, options), {})

    async def ask(self, guild: Guild, name: str, /, member_id: int = ADMIN, **options: str | Guild) -> Json:
        """The reply to a command, which is sent again if a busy machine made it miss its three seconds."""
        for _ in range(5):
            interaction = await self.slash(guild, member_id, name, **options)
            try:
                return await interaction.reply(3.5)
            except TimeoutError:
                if interaction.acknowledged_after is not None:
                    return await interaction.reply()
        raise AssertionError(f"/{name} was never answered:\n{self.bots[-1].log}")

    async def click(self, guild: Guild, member_id: int, message: Json, button: int = 0) -> Interaction:
        data = {"component_type": 2, "custom_id": message["components"][0]["components"][button]["custom_id"]}
        return await self._interact(guild, member_id, _COMPONENT, data, {"message": message})

    async def rows(self, sql: str, *values: Value) -> Sequence[Row]:
        """It keeps no connection, so a killed bot's successor really has to recover the file."""
        db = await connect(self.database)
        try:
            return await db.read(lambda tx: tx.all(sql, *values))
        finally:
            await db.close()

    async def _interact(self, guild: Guild, member_id: int, kind: int, data: Json, more: Json) -> Interaction:
        interaction = Interaction(self.world.new_id(), guild, member_id, self.clock())
        self.world.interactions[interaction.id] = interaction
        payload = payloads.interaction(interaction, kind, data, is_admin=member_id == ADMIN) | more
        await self.gateway.dispatch(guild, "INTERACTION_CREATE", payload)
        return interaction


@asynccontextmanager
async def open_trial(folder: Path, servers: int = 1, database: str | None = None) -> AsyncIterator[Trial]:
    trial = Trial(folder, servers, database)
    app = web.Application(client_max_size=11 * 2**20)
    app.add_routes([*trial.api.routes(), web.get("/gateway", trial.gateway.serve)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=2048).start()
    trial.port = runner.addresses[0][1]
    trial.gateway.url = f"ws://127.0.0.1:{trial.port}/gateway"
    try:
        yield trial
    finally:
        for bot in trial.bots:
            bot.kill()
        for bot in trial.bots:
            await bot.exit_code()
        await runner.cleanup()
