"""Uses every feature that stores anything, and dumps the database, to hold later releases to it.

Run it with a release's own checkout on the path: `PYTHONPATH=<checkout> python freezing.py <dump.sql>`.
Beside the dump it writes a JSON list of the controls under the calculators' replies, and where each led.
"""

import asyncio
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import discord

from core.drills.scenario import Level
from core.drills.syllabus import TOPICS
from tests.support.busy_member import busy_member
from tests.support.daily import void, write_question
from tests.support.histories import STARS_CASH, folded_around
from tests.support.server import DAY, buttons_of, open_server, reply_of

CALCULATIONS = (
    ("icm", {"payouts": "50/30/20", "stacks": "Łukasz 5000, O'Neil 3000, Bo 2000", "hero": "1"}),
    (
        "icm",
        {"payouts": "$65/$35", "file": ("stacks.csv", "name,stack\nZoë,5000\nBo,3000\nCy,900\n".encode())},
    ),
    ("mratio", {"stack": "8500", "blinds": "200/400/25", "players": 6}),
    ("potodds", {"pot": "100", "bet": "70", "outs": 9, "street": "turn"}),
    ("bluffbounds", {"bluffs": 4, "value": 6, "unknown": 10}),
    ("equity", {"hands": "AsKs vs QQ+,AK", "board": "Js7s2d", "dead": "3c"}),
    ("range", {"hands": "22+, A2s+, KTo+"}),
    ("outs", {"hand": "8d7d", "board": "9d6d2c", "against": "AsAh"}),
    ("showdown", {"hands": "AsKd vs AhQc", "board": "Ac7d4s9h2c"}),
    ("pushfold", {"stacks": "10 12 8", "hand": "K9s", "payouts": "65/35"}),
)


async def choose(member, message, route, index=0):
    controls = (control for row in message.components for control in row["components"])
    menu = next(c for c in controls if c["type"] == 3 and c["custom_id"].startswith(route))
    value = menu["options"][index]["value"]
    return reply_of(await member.select(message, [value], custom_id=menu["custom_id"]))


async def follow_ups(server, member, message):
    """Uses each control that leads to another calculation."""
    for control in (control for row in message.components for control in row["components"]):
        custom_id = control["custom_id"]
        if not custom_id.startswith("calc:") or control["disabled"]:
            continue
        for value in [option["value"] for option in control.get("options", [])] or [None]:
            reply = await press(server, member, custom_id, value)
            yield {"custom_id": custom_id, "value": value, "led_to": buttons_of(reply)[-1]["custom_id"]}


async def press(server, member, custom_id, value=None):
    """Uses a button, or with a value a menu, as if it were under an old message."""
    view = discord.ui.View()
    if value is None:
        view.add_item(discord.ui.Button(label="Old", custom_id=custom_id))
    else:
        view.add_item(discord.ui.Select(custom_id=custom_id, options=[discord.SelectOption(label=value)]))
    view.stop()
    message = await server.bot.get_channel(server.channel.id).send(view=view)
    return reply_of(
        await (member.click(message, label="Old") if value is None else member.select(message, [value]))
    )


async def use_everything(server):
    """Returns the follow-ups of the calculations."""
    ann, bob, guild = server.ann, server.bob, server.guild
    powers = discord.Permissions(manage_guild=True, manage_roles=True)
    boss = server.add_member("Boss", roles=[guild.create_role("Bosses", permissions=powers)])
    await server.slash(boss, "season-admin role-add", role=guild.create_role("Champion"))
    await busy_member(server)

    await server.wait(DAY)
    await server.answer(ann, server.daily)
    await server.wait(DAY)
    for member in (ann, bob, server.cy):
        await server.answer(member, server.daily, right=member is ann)
    await server.click(server.cy, await server.slash(server.cy, "privacy delete"), "Delete everything")
    await write_question(server, "Who's first; -- the small blind?")

    for number, topic in enumerate(TOPICS):
        for level in Level:
            drill = await server.slash(ann, "drill", topic=topic, level=level.value)
            if level is not Level.ADVANCED:
                await server.answer(ann, drill, right=number % 2 == 0)
    night = folded_around([2000, 2000], number=7) + folded_around([3600, 3600], "7c 2d", True, 8) + STARS_CASH
    review = await server.slash(ann, "review", file=("night.txt", night.encode()))
    await server.click(ann, review, "Drill my mistakes")
    await server.click(bob, await choose(ann, review, "review-ask"), "Fold")
    await choose(ann, review, "review-log")
    await server.slash(ann, "duel", member=bob, topic="outs")

    controls = []
    for name, options in CALCULATIONS:
        reply = await server.slash(ann, name, **options)
        controls += [control async for control in follow_ups(server, ann, reply)]
    for name, options in (("pushfold", {"stacks": "9 9", "hand": "AKs"}), CALCULATIONS[3]):
        await server.click(
            server.admin, await server.slash(server.admin, name, **options), "Queue as a daily"
        )
    await server.wait(timedelta(minutes=20))
    await void(server, (await server.rows("SELECT MAX(number) FROM dailies"))[0][0])
    await server.tick()
    return controls


async def freeze(dump):
    with tempfile.TemporaryDirectory() as folder:
        async with open_server(f"{folder}/frozen.db") as server:
            controls = await use_everything(server)
            heading = (
                f"-- From tests/support/freezing.py. Never edit it. Its clock stood at {server.env.now()}"
            )
        with closing(sqlite3.connect(f"{folder}/frozen.db")) as connection:
            dump.write_text("\n".join([heading, *connection.iterdump(), ""]), "utf-8")
    dump.with_suffix(".json").write_text(json.dumps(controls, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    asyncio.run(freeze(Path(sys.argv[1])))
