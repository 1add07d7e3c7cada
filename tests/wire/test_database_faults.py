import sqlite3
from contextlib import closing
from datetime import timedelta

import psutil
import pytest

from tests.wire.audit import Answers, audit_posts, settle
from tests.wire.world import text_of

ANN, BOB = 100, 101


async def apology_for(answers, guild, member):
    """A click that a busy machine let expire is tried again."""
    for _ in range(5):
        click = await answers.click(guild, member)
        try:
            reply = await click.interaction.reply(20)
        except TimeoutError:
            continue
        assert "may not have been saved" in text_of(reply)
        return
    pytest.fail("The member was never told.")


@pytest.mark.slow
async def test_a_locked_database_is_admitted_and_then_caught_up_with(new_trial):
    trial = await new_trial()
    (guild,) = trial.guilds
    answers = Answers(trial)
    bot = await trial.start()
    await trial.open_first_daily()
    await answers.insist([ANN])

    with closing(sqlite3.connect(trial.database, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        trial.next_day()
        # An interaction's token lasts 15 minutes, and this reply comes after that.
        late = await answers.click(guild, BOB)
        await trial.until(lambda: late.interaction.acknowledged_after or "Could not defer" in bot.log)
        trial.clock.advance(timedelta(minutes=16))
        await trial.until(lambda: "Could not tell the member" in bot.log)
        await apology_for(answers, guild, BOB)
        assert len(guild.challenges()) == 1

    await settle(trial)
    await answers.insist([ANN, BOB])
    await answers.audit()
    audit_posts(trial)
    assert await answers.streaks() == {2: 1, 1: 1}


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs Linux's prlimit")
@pytest.mark.slow
async def test_a_full_disk_acknowledges_nothing_and_costs_no_streak(new_trial):
    trial = await new_trial()
    (guild,) = trial.guilds
    answers = Answers(trial)
    bot = await trial.start()
    await trial.open_first_daily()
    await answers.insist([ANN])
    room = bot.process.rlimit(psutil.RLIMIT_FSIZE)

    async def fill_the_disk_as_the_challenge_goes_out(request, serve):
        if b'"daily:' in await request.read():
            bot.process.rlimit(psutil.RLIMIT_FSIZE, (0, room[1]))
        return await serve()

    trial.api.inject("^POST /channels/", fill_the_disk_as_the_challenge_goes_out, times=3)
    trial.next_day()
    await trial.until(lambda: "Chore daily" in bot.log)
    await apology_for(answers, guild, ANN)
    trial.clock.advance(timedelta(hours=11))
    await trial.until(lambda: "Could not look for due work" in bot.log)
    trial.clock.advance(timedelta(hours=12))

    bot.process.rlimit(psutil.RLIMIT_FSIZE, room)
    await settle(trial)
    trial.next_day()
    await settle(trial)
    await answers.insist([ANN])
    await answers.audit()
    audit_posts(trial)
    assert await answers.streaks() == {2: 1}
    assert (await trial.rows("PRAGMA integrity_check"))[0][0] == "ok"
