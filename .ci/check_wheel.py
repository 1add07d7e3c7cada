"""Runs the installed `railbird`, so that data missing from the wheel, or an undeclared dependency, fails."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import bot.run
from bot.workers.pool import WorkerPool
from core.db.connect import connect
from core.db.schema import migrate, table_names
from core.drills.from_seed import deal
from core.drills.scenario import Level
from core.lessons.glossary import find_term
from core.lessons.lesson import work_page
from core.pictures.figures import draw


def railbird(*arguments):
    command = [Path(sys.executable).with_name("railbird"), *arguments, "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


async def start_up():
    db = await connect("wheel.db")
    await migrate(db)
    assert "attempts" in await db.read(table_names)
    async with bot.run.Railbird(db, WorkerPool(), bot.run.system_clock) as client:
        assert "daily" in client.router.routes
    await db.close()


assert "site-packages" in bot.run.__file__
assert round(railbird("icm", "--stacks", "5000 3000 2000", "--payouts", "sng")["equities"][1], 2) == 32.75
assert round(railbird("equity", "--hands", "AA vs KK")["equities"][0], 6) == 0.819461
assert abs(railbird("pushfold", "--stacks", "10 10 10")["shove"][0] - 0.327) < 0.015
river = "--board Ks8d3c2h7s --oop AA,QJ --ip TT,99 --pot 1000 --stack 1000 --bets 100% --raises 2.5x"
assert abs(railbird("postflop", *river.split())["ev"][0] - 1000 * 9 / 22) < 1
for topic in railbird("topics"):
    assert railbird("drill", "--topic", topic["name"])["options"]
assert draw(deal("semi-bluff", Level.BEGINNER, 1).figure).png.startswith(b"\x89PNG")
assert work_page("icm", 0)
assert find_term("kicker")
asyncio.run(start_up())
print("The wheel works.")
