from datetime import timedelta
from random import Random

import pytest

from tests.wire.kills import kill_while_migrating, kill_while_running


@pytest.mark.slow
async def test_kills_during_answers_posts_and_reveals_lose_and_double_nothing(tmp_path):
    past_the_nonce = [timedelta(minutes=20)]
    tally = await kill_while_running(tmp_path, ["answer", "post", "reveal"], Random(1), past_the_nonce)
    assert tally["challenges and reveals"] == 3 * (4 + 3)


@pytest.mark.parametrize("seed", [1, 2])
async def test_a_killed_migration_is_all_or_nothing(tmp_path, seed):
    assert (await kill_while_migrating(tmp_path, Random(seed)))["kills during migrations"] == 1
