import asyncio
import socket

import aiohttp
import pytest

from tests.support.middlemen import link_to
from tests.wire.audit import Answers, audit_posts, settle
from tests.wire.world import text_of

ANN = 100
CROWD = range(200, 400)


@pytest.mark.slow
async def test_a_frozen_database_is_admitted_to_everyone_and_then_caught_up_with(new_trial, postgres_url):
    async def health():
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/health") as response:
            return response.status, (await response.json())["database"]

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    async with link_to(postgres_url) as link:
        trial = await new_trial(database=postgres_url)
        (guild,), answers = trial.guilds, Answers(trial)
        bot = await trial.start(RAILBIRD_DATABASE=link.url, RAILBIRD_HEALTH_PORT=str(port))
        await trial.open_first_daily()
        await answers.insist([ANN])
        assert await health() == (200, True)

        link.freeze()
        trial.next_day()
        clicks = [(await answers.click(guild, member)).interaction for member in CROWD]
        clicks.append(await trial.slash(guild, ANN, "streak"))
        assert await health() == (503, False)
        for reply in await asyncio.gather(*(click.reply(30) for click in clicks)):
            assert "may not have been saved" in text_of(reply)
        assert len(guild.challenges()) == 1

        link.thaw()
        await settle(trial)
        await answers.insist([ANN, CROWD[0]])
        await answers.audit()
        audit_posts(trial)
        assert await health() == (200, True)

        link.freeze()
        bot.terminate()
        assert await bot.exit_code(15) == 0
