"""Answers that arrive together are recorded together. Nobody can tell."""

import asyncio
from dataclasses import replace
from itertools import cycle
from random import Random
from unittest.mock import Mock

from core.db.connect import is_postgres
from core.errors import UserError
from core.features.daily.service import answers
from core.features.daily.service.play import DailyPlay
from core.features.daily.store import dailies
from core.features.privacy.service import Privacy
from core.runtime.actor import Actor
from tests.support.server import DAY

TWIN = 1000
TABLES = [
    "memberships",
    "attempts",
    "streaks",
    "scores",
    "team_answers",
    "ratings",
    "rated_answers",
    "review_cards",
]


async def rows_of(server, table, member_id):
    rows = await server.db.read(lambda tx: tx.all(f"SELECT * FROM {table} WHERE member_id = ?", member_id))
    return {tuple(row[column] for column in list(row.keys()) if column != "member_id") for row in rows}


async def start_dailies(server, topics):
    """A server for each topic, with a team of its own. Returns the team's role by server."""
    teams = {}
    for topic in topics:
        guild = server.env.create_guild(topic)
        channel, admin = guild.create_text_channel("poker"), server.add_admin(guild)
        sharks = guild.create_role("Sharks")
        await server.env.settle()
        await admin.slash(channel, "daily setup", channel=channel, topic=topic)
        await admin.slash(channel, "season-admin team-add", role=sharks)
        teams[guild.id] = sharks.id
    await server.wait(DAY / 24)
    return teams


async def open_posting(server, guild_id):
    return (await server.db.read(dailies.latest, guild_id)).posting.id


async def test_a_crowd_across_servers_gets_what_its_members_would_get_one_at_a_time(server):
    rng, teams = Random(7), await start_dailies(server, ["pot-odds", "m-ratio", "rules"])
    play = DailyPlay(server.bot.ports)
    crowd = [Actor(n, f"P{n}") for n in range(1, 13)]

    posting_ids = {guild_id: [] for guild_id in teams}
    for _ in range(4):
        for guild_id, so_far in posting_ids.items():
            so_far.append(await open_posting(server, guild_id))
        # Some miss the day, some click twice, some play in several servers, and some click on yesterday's.
        clicks = [
            (
                replace(actor, guild_id=guild_id, role_ids=frozenset([teams[guild_id]][: actor.id % 2])),
                rng.choice(posting_ids[guild_id][-2:]),
                rng.randrange(2),
            )
            for actor, guild_id in zip(rng.choices(crowd, k=50), rng.choices(list(teams), k=50), strict=True)
        ]
        await asyncio.gather(*(play.answer(*click) for click in clicks))
        for actor, *click in clicks:
            await play.answer(replace(actor, id=actor.id + TWIN), *click)
        await server.wait(DAY)

    for table in TABLES:
        together = [await rows_of(server, table, actor.id) for actor in crowd]
        assert any(together), table
        assert together == [await rows_of(server, table, actor.id + TWIN) for actor in crowd], table


async def test_a_batch_takes_as_many_statements_for_many_members_and_servers_as_for_one(server):
    teams = await start_dailies(server, ["pot-odds", "m-ratio", "rules"])
    places = [(guild_id, await open_posting(server, guild_id)) for guild_id in teams]

    async def statements_for(tx, member_ids):
        clicks = [
            answers.Click(Actor(n, "P", guild_id), guild_id, posting_id, n % 2, server.env.now())
            for n, (guild_id, posting_id) in zip(member_ids, cycle(places))
        ]
        spy = Mock(wraps=tx, engine=tx.engine)
        await answers.record(spy, server.bot.ports.events, clicks, server.env.now())
        return len(spy.method_calls)

    # A season's first answer also stores the season.
    await server.db.write(statements_for, range(1, 4))
    assert await server.db.write(statements_for, range(10, 60)) == await server.db.write(statements_for, [9])


async def test_processes_that_meet_the_same_servers_and_members_in_other_orders_never_deadlock(
    server, monkeypatch
):
    if is_postgres(server.location):
        monkeypatch.setattr("core.db.postgres.DEADLOCK_RETRIES", 1)
    rng, teams = Random(3), await start_dailies(server, ["m-ratio"] * 4)
    places = [(guild_id, await open_posting(server, guild_id)) for guild_id in teams]

    def batch():
        clicks = [
            answers.Click(Actor(n, "P", guild_id), guild_id, posting_id, 0, server.env.now())
            for n in rng.sample(range(1, 40), 6)
            for guild_id, posting_id in [rng.choice(places)]
        ]
        return server.db.write(answers.record, server.bot.ports.events, clicks, server.env.now())

    def admin():
        return server.db.write(lambda tx, guild_id: tx.lock(guild_id), rng.choice(list(teams)))

    await asyncio.gather(*(batch() if n % 4 else admin() for n in range(60)))
    stored = await server.rows("SELECT COUNT(*) FROM attempts")
    assert stored == await server.rows("SELECT SUM(answers) FROM scores WHERE period = 'all'")


async def test_a_refusal_in_a_crowd_costs_nobody_else_their_answer(server):
    await server.answer(server.ann, await server.start_daily())
    posting_id = (await server.db.read(dailies.latest, server.guild.id)).posting.id
    ann, bob, cy = map(server.actor_of, (server.ann, server.bob, server.cy))
    await Privacy(server.bot.ports).erase(ann, ann.id)

    play = DailyPlay(server.bot.ports)
    clicks = [(ann, posting_id, 0), (bob, posting_id, 0), (cy, posting_id, 99)]
    replies = await asyncio.gather(*(play.answer(*click) for click in clicks), return_exceptions=True)
    assert [isinstance(reply, UserError) for reply in replies] == [True, False, True]
    assert await server.rows("SELECT member_id, played FROM streaks") == [(bob.id, 1)]
