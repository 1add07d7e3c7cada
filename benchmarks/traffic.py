"""Members' traffic for the suites that run the real process against the loopback stand-in for Discord."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path

from tests.wire.trial import Trial, open_trial
from tests.wire.world import Interaction, title_of

IN_FLIGHT = 100

new_member = count(1000).__next__


@asynccontextmanager
async def running(servers: int = 1, module: str = "tests.wire.launcher") -> AsyncIterator[Trial]:
    with tempfile.TemporaryDirectory() as folder:
        async with open_trial(Path(folder), servers) as trial:
            await trial.start(module)
            yield trial


async def sustain(trial: Trial, interactions: int, send: Callable[[int], Awaitable[Interaction]]) -> None:
    """Each reply makes room for the next interaction. Every one must get a real answer, not an apology."""
    numbers = iter(range(interactions))

    async def one_after_another() -> None:
        for number in numbers:
            interaction = await send(number)
            reply = await interaction.reply()
            assert reply["embeds"] or reply["content"] == "Recorded", reply
            del trial.world.interactions[interaction.id]

    await asyncio.gather(*(one_after_another() for _ in range(IN_FLIGHT)))


async def solve(trial: Trial) -> None:
    """A nine-seat push/fold solve by ICM, with stacks that no cache has seen."""
    member = new_member()
    stacks = " ".join(
        f"{6 + (member * prime) % 1700 / 100:.2f}" for prime in (3, 7, 11, 13, 19, 23, 29, 31, 37)
    )
    reply = await trial.ask(trial.guilds[0], "pushfold", member, stacks=stacks, payouts="50/30/20")
    assert title_of(reply), reply
