import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from bot.settings import EXIT_BAD_SETTING
from core.db.connect import connect
from core.db.schema import migrate
from tests.wire import faults
from tests.wire.audit import Answers, audit_posts
from tests.wire.gateway import AUTHENTICATION_FAILED
from tests.wire.world import TOKEN, text_of

ANN = 100
DOCKERS_PATIENCE = 10


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def deferred_click(trial, answers):
    """With the database locked, the bot can only defer. A click that expired is tried again."""
    for _ in range(5):
        click = await answers.click(trial.guilds[0], ANN)
        await asyncio.sleep(1.7)
        if click.interaction.acknowledged_after:
            return click
    pytest.fail("The click was never deferred.")


@pytest.mark.slow
async def test_sigterm_finishes_the_work_in_hand_and_leaves_no_worker(new_trial):
    trial = await new_trial()
    answers, release = Answers(trial), asyncio.Event()
    bot = await trial.start()
    await trial.set_up_dailies()
    await trial.until(lambda: "workers are warm" in bot.log)
    workers = bot.process.children()
    trial.api.inject("^POST /channels/", faults.held_until(release, after_serving=True))
    trial.next_day()
    await trial.until(trial.is_up_to_date)

    with closing(sqlite3.connect(trial.database, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        click = await deferred_click(trial, answers)
        bot.terminate()
        await trial.until(lambda: "Stopping" in bot.log)
    release.set()

    assert await bot.exit_code(DOCKERS_PATIENCE) == 0, bot.log
    assert click.is_acknowledged
    assert [row[0] for row in await trial.rows("SELECT state FROM dailies")] == ["posted"]
    await answers.audit()
    audit_posts(trial)
    assert len(workers) >= 2
    await trial.until(lambda: not any(map(is_alive, workers)), seconds=5)
    assert "Traceback" not in bot.log


@pytest.mark.slow
async def test_sigterm_exits_in_time_when_nothing_can_finish_and_tells_the_member(new_trial):
    trial = await new_trial()
    answers = Answers(trial)
    bot = await trial.start()
    await trial.set_up_dailies()
    trial.api.inject("^POST /channels/", faults.held_until(asyncio.Event(), after_serving=True))
    trial.next_day()
    await trial.until(trial.is_up_to_date)

    with closing(sqlite3.connect(trial.database, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        # The second click's write queues behind the first's five seconds of waiting.
        await deferred_click(trial, answers)
        click = await deferred_click(trial, answers)
        signalled = time.monotonic()
        bot.terminate()
        await trial.until(lambda: not bot.is_running)
        assert time.monotonic() - signalled < DOCKERS_PATIENCE
    await bot.exit_code()
    assert "try again" in text_of(click.interaction.replies[-1])


@pytest.mark.parametrize(
    ("token", "is_newer", "complaint"),
    [
        ("not-a-token", False, "not a bot token"),
        (TOKEN + "x", False, "refused DISCORD_TOKEN"),
        (TOKEN, True, "newer Railbird"),
    ],
    ids=["malformed token", "refused token", "newer database"],
)
async def test_a_bad_start_exits_78_with_no_login_and_the_file_untouched(
    new_trial, token, is_newer, complaint
):
    trial = await new_trial()
    db = await connect(trial.database)
    await migrate(db)
    if is_newer:
        await db.write(lambda tx: tx.run("INSERT INTO schema_migrations (version) VALUES (999)"))
    await db.close()
    before = await asyncio.to_thread(Path(trial.database).read_bytes)

    bot = await trial.launch(DISCORD_TOKEN=token)
    assert await bot.exit_code() == EXIT_BAD_SETTING, bot.log
    assert complaint in bot.log
    assert "Traceback" not in bot.log
    assert token not in bot.log
    assert trial.gateway.logins == 0
    assert trial.api.statuses.total() <= 1
    assert await asyncio.to_thread(Path(trial.database).read_bytes) == before


async def test_a_token_reset_while_running_exits_78(new_trial):
    trial = await new_trial()
    bot = await trial.start()
    await trial.gateway.close(AUTHENTICATION_FAILED)
    assert await bot.exit_code() == EXIT_BAD_SETTING, bot.log
    assert trial.gateway.logins == 1


async def test_an_outage_at_the_start_is_named_and_may_be_retried(new_trial):
    trial = await new_trial()
    trial.api.inject("/users/@me", faults.failing(503))
    bot = await trial.launch()
    assert await bot.exit_code() == 1
    assert "Could not reach Discord" in bot.log
    assert "Traceback" not in bot.log
