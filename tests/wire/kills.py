"""SIGKILL at random moments. The long run: `python -m tests.wire.kills --kills 200`."""

import argparse
import asyncio
import secrets
import sqlite3
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from random import Random

from aiohttp import web

from core.db import schema
from core.db.connect import connect
from tests.wire.audit import Answers, audit_posts, settle
from tests.wire.faults import Serve
from tests.wire.trial import Trial, open_trial

MOMENTS = ("answer", "post", "reveal", "migration")
SERVERS = 3
MEMBERS = range(100, 112)
DOWNTIMES = (timedelta(0), timedelta(minutes=1), timedelta(minutes=20))
"""Inside the lease, past it but inside the nonce's life, and past both."""
_OLD_MEMBERS = 500


async def kill_while_running(
    folder: Path, moments: Sequence[str], rng: Random, downtimes: Sequence[timedelta] = DOWNTIMES
) -> Counter[str]:
    """Each day has one kill, at a request of that kind. Every member answers every day."""
    tally: Counter[str] = Counter()
    async with open_trial(folder, SERVERS) as trial:
        await trial.start()
        await trial.open_first_daily()
        answers = Answers(trial)
        await answers.insist(MEMBERS)
        for moment in moments:
            await _kill_during(moment, trial, answers, rng)
            tally[f"kills during {moment}s"] += 1
            trial.clock.advance(rng.choice(downtimes))
            await answers.audit()
            await trial.start()
            await settle(trial)
            await answers.insist(MEMBERS)
            audit_posts(trial)
        await answers.audit()
        assert await answers.streaks() == {trial.days: SERVERS * len(MEMBERS)}, "A streak was broken"
        tally["acknowledged clicks"] = sum(click.is_acknowledged for click in answers.clicks)
        tally["clicks cut off"] = len(answers.clicks) - tally["acknowledged clicks"]
        tally["challenges and reveals"] = sum(len(g.challenges() + g.reveals()) for g in trial.guilds)
    return tally


async def _kill_during(moment: str, trial: Trial, answers: Answers, rng: Random) -> None:
    bot = trial.bots[-1]
    if moment == "answer":
        trial.next_day()
        await settle(trial)
    requests = {"answer": SERVERS * len(MEMBERS), "post": SERVERS, "reveal": 3 * SERVERS}[moment]
    remaining = rng.randint(1, requests)
    timing, delay = rng.choice(("before serving", "before replying", "later")), rng.uniform(0, 0.05)

    async def kill_on_cue(request: web.Request, serve: Serve) -> web.StreamResponse:
        nonlocal remaining
        is_challenge = b'"daily:' in await request.read()
        if moment == "answer" or is_challenge == (moment == "post"):
            remaining -= 1
            if remaining == 0 and timing == "later":
                asyncio.get_running_loop().call_later(delay, bot.kill)
            elif remaining == 0:
                bot.kill()
                if timing == "before serving":
                    return web.Response(status=503)
        return await serve()

    trial.api.inject("/callback" if moment == "answer" else "/channels/", kill_on_cue, times=1000)
    if moment == "answer":
        clicks = [
            (guild, member, choice) for guild in trial.guilds for member in MEMBERS for choice in (0, 1)
        ]
        for click in rng.sample(clicks, len(clicks)):
            await answers.click(*click)
            await asyncio.sleep(rng.uniform(0, 0.002))
    else:
        trial.next_day()
    await trial.until(lambda: not bot.is_running)
    assert await bot.exit_code() == -9, bot.log
    trial.api.heal()


async def kill_while_migrating(folder: Path, rng: Random) -> Counter[str]:
    """The bot is killed just after it takes the write lock on a database in the first format."""
    async with open_trial(folder) as trial:
        db = await connect(trial.database)
        await db.write(schema.apply, frozenset({1}))
        await db.write(
            lambda tx: tx.run_many("INSERT INTO members (id) VALUES (?)", zip(range(_OLD_MEMBERS)))
        )
        old_tables = await db.read(schema.table_names)
        await db.close()

        bot = await trial.launch()
        pause = rng.uniform(0, 0.008)

        def kill_once_writing() -> None:
            deadline = time.monotonic() + 60
            with closing(sqlite3.connect(trial.database, timeout=0, isolation_level=None)) as probe:
                while time.monotonic() < deadline and not trial.gateway.logins and not _is_locked(probe):
                    time.sleep(0.0005)
            time.sleep(pause)
            bot.kill()

        await asyncio.to_thread(kill_once_writing)
        assert await bot.exit_code() == -9, bot.log

        db = await connect(trial.database)
        try:
            versions, tables = await db.read(schema.applied), await db.read(schema.table_names)
            committed = versions == schema.known_versions()
            assert committed or (versions, tables) == (frozenset({1}), old_tables), (
                f"Half migrated: {versions}, {tables}"
            )
            await schema.migrate(db)
            assert await db.read(lambda tx: tx.value("PRAGMA integrity_check")) == "ok"
            assert await db.read(lambda tx: tx.value("SELECT COUNT(*) FROM members")) == _OLD_MEMBERS
        finally:
            await db.close()
    return Counter(
        ["kills during migrations", f"migrations killed {'after' if committed else 'before'} commit"]
    )


def _is_locked(probe: sqlite3.Connection) -> bool:
    try:
        probe.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError:
        return True
    probe.rollback()
    return False


async def long_run(kills: int, seed: int, side_by_side: int) -> Counter[str]:
    async def share(number: int) -> Counter[str]:
        rng = Random(f"{seed}:{number}")
        moments = [MOMENTS[kill % len(MOMENTS)] for kill in range(kills)]
        moments = sorted(moments)[number::side_by_side]
        running = [moment for moment in rng.sample(moments, len(moments)) if moment != "migration"]
        with tempfile.TemporaryDirectory() as folder:
            tally = await kill_while_running(Path(folder), running, rng)
        for _ in range(moments.count("migration")):
            with tempfile.TemporaryDirectory() as folder:
                tally += await kill_while_migrating(Path(folder), rng)
        return tally

    return sum(await asyncio.gather(*map(share, range(side_by_side))), Counter[str]())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.wire.kills")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--side-by-side", type=int, default=3, help="how many bots run at once")
    options = parser.parse_args()
    print(f"Seed {options.seed}", flush=True)
    tally = asyncio.run(long_run(options.kills, options.seed, options.side_by_side))
    for name, number in sorted(tally.items()):
        print(f"{number:>7,} {name}")
    print("No acknowledged answer was lost or counted twice, and no daily was doubled or skipped.")


if __name__ == "__main__":
    main()
