"""`railbird demo`. The simulator forgets its messages at exit, so the database is a throwaway too."""

import asyncio
import math
import signal
import tempfile
import time
import webbrowser
from contextlib import AsyncExitStack, suppress
from datetime import timedelta
from itertools import cycle
from pathlib import Path
from random import Random

import discord
import simcord
from simcord.preview import Preview

from bot.client import Railbird
from bot.demo.controls import DemoCog, guide_message
from bot.demo.members import SKILLS, DemoMember, answer_the_daily, play_contests
from bot.demo.page import corrected_scripts, taking_turns
from bot.run import system_clock
from bot.workers.pool import WorkerPool
from core.db.connect import connected
from core.db.schema import migrate
from core.errors import UserError
from core.features.daily.rules.calendar import DAY
from core.features.daily.store import schedules
from core.features.standings.service.season_admin import SeasonAdmin
from core.runtime.actor import Actor

STEP_SECONDS = 0.5
TEAMS = ("Sharks", "Whales")


class Demo:
    def __init__(self, env: simcord.Env, bot: Railbird, controls: DemoCog) -> None:
        self.env, self.bot, self._controls = env, bot, controls
        self.turn = asyncio.Lock()
        env.backend.bot_user.name = "Railbird"
        self.guild = env.create_guild("Railbird demo")
        self.channel = self.guild.create_text_channel("poker-study")
        admins = self.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        self._teams = [self.guild.create_role(name) for name in TEAMS]
        self.you = self.guild.add_member(env.create_user("Visitor"), roles=[admins, self._teams[0]])
        self.viewers, self._members = [self.you], []
        for (name, skill), team in zip(SKILLS.items(), cycle(reversed(self._teams))):
            viewer = self.guild.add_member(env.create_user(name), roles=[team])
            actor = Actor(viewer.id, name, self.guild.id, self.channel.id, frozenset({team.id}))
            self.viewers.append(viewer)
            self._members.append(DemoMember(actor, skill))

    async def start(self) -> None:
        await self.env.advance_time(max(0, (system_clock() - self.env.now()).total_seconds()))
        await self.env.restart_bot(self.bot)
        # The simulator's wrapper takes a refusal that we answered for a crash, and jams the page's input box.
        del self.bot.tree.on_error
        await self.you.slash(
            self.channel, "daily setup", channel=self.channel, time=f"{self.env.now():%H:%M}"
        )
        admin = Actor(self.you.id, self.you.name, self.guild.id, is_admin=True)
        for team in self._teams:
            await SeasonAdmin(self.bot.ports).add_team(admin, team.id, team.name)
        await self._begin_day()

    async def keep_time(self, preview: Preview) -> None:
        """Keeps moving the simulator's clock, which would otherwise stand still."""
        moved_at, unshown = time.monotonic(), False
        while True:
            await asyncio.sleep(STEP_SECONDS)
            async with self.turn:
                # If the simulator is busy with a screenshot, the next step catches up.
                with suppress(simcord.SetupError):
                    await self.env.advance_time(time.monotonic() - moved_at)
                    moved_at, requests = time.monotonic(), len(self.env.http_requests)
                    if self._controls.skip_wanted:
                        await self._skip_day()
                    await play_contests(self.bot.ports, self._members)
                    await self.bot.catch_up()
                    unshown = unshown or len(self.env.http_requests) > requests
                    if unshown:
                        await preview.refresh()
                        unshown = False

    async def _skip_day(self) -> None:
        schedule = await self.bot.ports.db.read(schedules.get, self.guild.id)
        now = self.env.now()
        due = schedule.due_at if schedule and schedule.due_at else now + DAY
        await self.env.advance_time(max(due - now, timedelta()).total_seconds())
        self._controls.skip_wanted = False
        await self._begin_day()

    async def _begin_day(self) -> None:
        await self.bot.catch_up()
        await answer_the_daily(self.bot.ports, self.guild.id, self._members)
        await self.bot.ports.poster.send(self.channel.id, guide_message(self._members[1].actor))


async def started_demo(stack: AsyncExitStack, entropy: Random | None = None) -> Demo:
    """The bot in its simulated server, with the first daily posted. It runs until `stack` is closed."""
    folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="railbird-demo-"))
    db = await stack.enter_async_context(connected(str(Path(folder) / "demo.db")))
    await migrate(db)
    workers = WorkerPool()
    stack.callback(workers.stop)

    placeholder = discord.Client(intents=discord.Intents(guilds=True))
    env = await stack.enter_async_context(simcord.run(placeholder, check_errors=False, settle_timeout=300))
    controls = DemoCog()
    bot = Railbird(
        db,
        workers,
        env.now,
        entropy=entropy,
        shard_count=1,
        requests_a_second=math.inf,
        extra_cogs=[controls],
    )
    demo = Demo(env, bot, controls)
    await demo.start()
    return demo


async def run_demo(port: int | None, open_browser: bool) -> None:
    async with AsyncExitStack() as stack:
        demo = await started_demo(stack)
        stack.enter_context(corrected_scripts())
        stack.enter_context(taking_turns(demo.turn))
        try:
            preview = await stack.enter_async_context(
                demo.env.preview(demo.channel, viewers=demo.viewers, layout="channel", port=port)
            )
        except simcord.SetupError as error:
            raise UserError(f"The demo cannot start: {error}. Try another, like `--port 8765`.") from None
        print(f"Railbird demo: {preview.url}\nPress Ctrl-C to stop.", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)

        waits = [asyncio.create_task(demo.keep_time(preview)), asyncio.create_task(preview.wait_closed())]
        for stop_signal in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(stop_signal, waits[0].cancel)
        ended, waiting = await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        for task in waiting:
            task.cancel()
        for task in ended:
            if not task.cancelled():
                task.result()
