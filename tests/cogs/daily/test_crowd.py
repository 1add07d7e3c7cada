"""Answers that arrive together are recorded together. Nobody can tell."""

import asyncio
from dataclasses import replace
from random import Random

from core.errors import UserError
from core.features.daily.service.play import DailyPlay
from core.features.daily.store import dailies
from core.features.privacy.service.members import Privacy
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


async def test_a_crowd_gets_what_its_members_would_get_one_at_a_time(server):
    rng, sharks = Random(7), server.guild.create_role("Sharks")
    await server.start_daily()
    await server.slash(server.admin, "season-admin team-add", role=sharks)
    play = DailyPlay(server.bot.ports)
    crowd = [
        Actor(n, f"P{n}", server.guild.id, role_ids=frozenset([sharks.id][: n % 2])) for n in range(1, 21)
    ]

    posting_ids = []
    for _ in range(5):
        posting_ids.append((await server.db.read(dailies.latest, server.guild.id)).posting.id)
        # Some miss the day, some click twice, and some click on yesterday's.
        clicks = [(rng.choice(crowd), rng.choice(posting_ids[-2:]), rng.randrange(2)) for _ in range(40)]
        await asyncio.gather(*(play.answer(*click) for click in clicks))
        for actor, *click in clicks:
            await play.answer(replace(actor, id=actor.id + TWIN), *click)
        await server.wait(DAY)

    for table in TABLES:
        together = [await rows_of(server, table, actor.id) for actor in crowd]
        assert any(together), table
        assert together == [await rows_of(server, table, actor.id + TWIN) for actor in crowd], table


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
