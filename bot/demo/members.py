"""The simulated members, who play through the same services as anyone else."""

from dataclasses import dataclass
from random import Random

from core.drills.scenario import Scenario
from core.features.daily.service.play import DailyPlay
from core.features.daily.store import dailies
from core.runtime.actor import Actor
from core.runtime.ports import Ports

SKILLS = {"Ann (demo)": 0.85, "Bob (demo)": 0.65, "Cy (demo)": 0.5, "Dee (demo)": 0.3}
"""How often each knows the answer; otherwise they guess."""


@dataclass(frozen=True)
class DemoMember:
    actor: Actor
    skill: float

    def choose(self, scenario: Scenario, luck: Random) -> int:
        if luck.random() < self.skill:
            return scenario.options.index(scenario.best)
        return luck.randrange(len(scenario.options))


async def answer_the_daily(ports: Ports, guild_id: int, members: list[DemoMember]) -> None:
    daily = await ports.db.read(dailies.latest, guild_id)
    assert daily is not None
    for member in members:
        choice = member.choose(daily.posting.scenario, ports.entropy)
        await DailyPlay(ports).answer(member.actor, daily.posting.id, choice)
