import asyncio
from datetime import timedelta

import pytest

from tests.wire import faults
from tests.wire.audit import Answers, audit_posts, settle

pytestmark = pytest.mark.slow

MEMBERS = range(100, 105)


async def test_two_processes_on_one_shard_post_once_and_count_once(new_trial, postgres_url):
    trial = await new_trial(servers=6, database=postgres_url)
    trial.api.nonce_memory = timedelta(0)
    answers = Answers(trial)
    old, _new = await asyncio.gather(trial.start(), trial.start())
    await trial.set_up_dailies()
    for _ in range(2):
        # Requests stay in flight until both processes have seen that the day is due.
        release = asyncio.Event()
        held = trial.api.inject("^POST /channels/.*/messages$", faults.held_until(release), times=100)
        trial.next_day()
        await trial.until(lambda held=held: held.hits >= len(trial.guilds))
        await asyncio.sleep(1.5)
        release.set()
        await trial.until(trial.is_up_to_date)
        await settle(trial)
        await answers.insist(MEMBERS)
        trial.api.heal()

    old.terminate()
    assert await old.exit_code() == 0
    trial.next_day()
    await settle(trial)
    await answers.insist(MEMBERS)
    audit_posts(trial)
    await answers.audit()
    assert await answers.streaks() == {3: len(MEMBERS) * len(trial.guilds)}


async def test_each_process_serves_its_own_shard(new_trial, postgres_url):
    trial = await new_trial(servers=4, database=postgres_url)
    answers = Answers(trial)
    _, odd = await asyncio.gather(
        *(trial.start(RAILBIRD_SHARD_COUNT="2", RAILBIRD_SHARD_IDS=i) for i in "01")
    )
    await trial.open_first_daily()
    await answers.insist(MEMBERS)

    odd.kill()
    await odd.exit_code()
    trial.next_day()
    await settle(trial, trial.guilds[::2])
    assert [len(guild.challenges()) for guild in trial.guilds] == [2, 1, 2, 1]

    await trial.start(RAILBIRD_SHARD_COUNT="2", RAILBIRD_SHARD_IDS="1")
    await settle(trial)
    await answers.insist(MEMBERS)
    audit_posts(trial)
    await answers.audit()
