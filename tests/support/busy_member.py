"""A member who has used every feature that stores anything."""

from datetime import timedelta

import discord

from core.features.betlog.rules.bets import FINDINGS
from tests.support.daily import flag, write_question
from tests.support.histories import folded_around
from tests.support.server import DAY, reply_of

NAME = "Zanzibar"


async def busy_member(server):
    """They are an admin, and Ann plays beside them."""
    admins = server.guild.create_role("Hosts", permissions=discord.Permissions(manage_guild=True))
    team = server.guild.create_role("Sharks")
    member = server.add_member(NAME, roles=[admins, team])
    await server.slash(member, "season-admin team-add", role=team)
    daily = await server.start_daily()
    await flag(member, await server.answer(member, daily, right=False), "The pot is wrong")
    await server.answer(server.ann, daily)
    await server.slash(member, "remind", hours=3)
    await server.slash(member, "mratio", stack="5000", blinds="100/200")
    await server.answer(member, await server.slash(member, "drill", topic="m-ratio"))
    await server.slash(member, "play", track="cash")

    await server.slash(member, "quiz start", topics="pot-odds", seconds=30, length=2)
    await server.tick()
    await server.wait(timedelta(seconds=10))
    question = server.posts("Quiz #")[-1]
    for player in (member, server.ann):
        await server.answer(player, question)
    await server.slash(member, "quiz stop")
    await server.tick()

    sent = await server.slash(member, "duel", member=server.ann, topic="m-ratio")
    await server.answer(member, reply_of(await member.click(sent, label="Play")))
    # The duel expires, and the month's season closes.
    await server.wait(31 * DAY)
    await server.tick()
    await server.answer(member, server.daily)
    context = dict.fromkeys(("format", "positions", "stacks", "action", "sizing", "period"), "any")
    await server.slash(member, "betlog new", bettor="moss", complete=True, **context)
    await server.slash(member, "betlog add", record="moss", label=next(iter(FINDINGS)), note="Tanked first")
    await server.slash(member, "review", file=("hands.txt", folded_around([1000] * 6).encode()))
    server.admin, first_admin = member, server.admin
    await write_question(server)
    server.admin = first_admin
    return member
