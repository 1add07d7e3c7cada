"""The real bot in a simulated Discord server, over a real database."""

import asyncio
import math
import pickle
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from random import Random

import discord
import simcord
from discord import app_commands

from bot.client import Railbird
from core.answers.store import postings
from core.db.connect import connect
from core.db.schema import migrate
from core.drills.scenario import Grade
from core.runtime.actor import Actor
from tests.support.limits import check_payload

START = datetime(2026, 3, 2, 8, tzinfo=UTC)
"""A Monday, an hour before the default posting time."""
DAY = timedelta(days=1)


class ThreadWorkers:
    """Quicker to start than processes. Jobs and results are still pickled, as the real pool needs."""

    async def quick(self, owner, job, *, cache=False):
        result = await asyncio.to_thread(pickle.loads(pickle.dumps(job)))
        return pickle.loads(pickle.dumps(result))

    heavy = urgent = quick

    def prepare(self, owner, job):
        """There is no cache to keep a result in."""


class Server:
    def __init__(self, env, location):
        self.env = env
        self.location = location
        self.db = None
        self.bot = None
        self.workers = ThreadWorkers()
        self.entropy = Random(1)
        self.guild = env.create_guild("Study group")
        self.channel = self.guild.create_text_channel("poker")
        self.admin = self.add_admin(self.guild)
        self.ann, self.bob, self.cy = (self.add_member(name) for name in ("Ann", "Bob", "Cy"))

    def add_member(self, name, guild=None, **options):
        return (guild or self.guild).add_member(self.env.create_user(name), **options)

    def add_admin(self, guild):
        role = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        return self.add_member("Admin", guild, roles=[role])

    def actor_of(self, member, *roles, is_admin=False, guild=None):
        """For calling a service without Discord in between."""
        role_ids = frozenset(role.id for role in roles)
        return Actor(member.id, member.name, (guild or self.guild).id, self.channel.id, role_ids, is_admin)

    async def rows(self, sql, *values):
        return [tuple(row) for row in await self.db.read(lambda tx: tx.all(sql, *values))]

    async def run_sql(self, sql, *values):
        await self.db.write(lambda tx: tx.run(sql, *values))

    def new_bot(self):
        return Railbird(
            self.db,
            self.workers,
            self.env.now,
            entropy=self.entropy,
            shard_count=1,
            requests_a_second=math.inf,
        )

    async def restart(self):
        """A new bot on a newly opened database: nothing carries over in memory."""
        if self.db is not None:
            await self.db.close()
        self.db = await connect(self.location)
        await migrate(self.db)
        self.bot = self.new_bot()
        await self.env.restart_bot(self.bot)

    async def tick(self):
        await self.bot.catch_up()
        await self.env.settle()

    async def sleep(self, duration):
        """Time passes with no tick, as it does while the bot is down."""
        await self.env.advance_time(duration.total_seconds())

    async def wait(self, duration):
        """Time passes, and then the bot does what has come due."""
        await self.sleep(duration)
        await self.tick()

    async def wait_until(self, moment):
        await self.wait(moment - self.env.now())

    async def slash(self, member, command, /, **options):
        return reply_of(await member.slash(self.channel, command, **options))

    async def click(self, member, message, label):
        return reply_of(await member.click(message, label=label))

    async def start_daily(self, **options):
        """Sets the daily up and waits for the first, at 09:00 UTC unless told otherwise."""
        await self.slash(self.admin, "daily setup", channel=self.channel, **{"topic": "pot-odds", **options})
        await self.wait_until(self.env.now().replace(hour=9, minute=0, second=0, microsecond=0))
        return self.daily

    def posts(self, title_part="", channel=None):
        """The bot's public messages whose titles contain the text, oldest first."""
        return [
            message
            for message in (channel or self.channel).history()
            if message.embeds and not message.flags.ephemeral and title_part in message.embeds[0].title
        ]

    def challenges(self, channel=None):
        return [post for post in self.posts("Daily #", channel) if " · " in post.embeds[0].title]

    @property
    def daily(self):
        return self.challenges()[-1]

    async def scenario_of(self, message):
        """The scenario behind a message whose first button is an option."""
        posting_id = int(buttons_of(message)[0]["custom_id"].split(":")[1])
        return (await self.db.read(postings.get, posting_id)).scenario

    async def answer(self, member, message, right=True):
        options = (await self.scenario_of(message)).options
        wanted = (
            i for i, o in enumerate(options) if (o.grade is Grade.BEST if right else not o.grade.is_right)
        )
        return await self.click(member, message, labels_of(message)[next(wanted)])


@asynccontextmanager
async def open_server(location):
    placeholder = discord.Client(intents=discord.Intents(guilds=True))
    # In a fresh checkout, the first solve waits for numba to compile it. The simulator also sits out any
    # timer that is due within this time, so it must stay under asyncpg's 300 s for an idle connection.
    env = simcord.Env(placeholder, settle_timeout=150)
    await env.start()
    server = Server(env, location)
    try:
        await server.sleep(START - env.now())
        await server.restart()
        yield server
    finally:
        await env.shutdown()
        if server.db is not None:
            await server.db.close()
    # The simulator also notes the errors that we answered in private. Real failures are logged too.
    assert not [error for error in env.errors if not isinstance(error, app_commands.AppCommandError)]
    for request in env.http_requests:
        body = request.json if isinstance(request.json, dict) else {}
        if body.get("type") != discord.InteractionResponseType.modal.value:
            check_payload(body.get("data") or body)


def reply_of(result):
    """The last message that an interaction produced or changed."""
    assert result.acknowledged
    return result.followups[-1] if result.followups else result.response


def text_of(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description]
        parts += [text for field in embed.fields for text in (field.name, field.value)]
        parts.append(embed.footer.text)
    return "\n".join(filter(None, parts))


def buttons_of(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"] if control["type"] == 2]


def labels_of(message):
    return [button["label"] for button in buttons_of(message)]
