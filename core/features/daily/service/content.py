"""What the daily asks and what its reveal says. `cycle.py` decides when."""

from collections.abc import Sequence
from datetime import date

from core.answers.rules import fingerprint
from core.answers.store import scenarios
from core.db.database import Tx
from core.drills.scenario import Scenario
from core.drills.syllabus import TOPICS
from core.features.daily.messages import challenge as daily_reports
from core.features.daily.rules.challenge import Daily, Schedule, level_for, next_topic
from core.features.daily.service.events import CLOSED
from core.features.daily.store import dailies, queued_spots, results
from core.messages.message import Message
from core.runtime.ports import BOT_ITSELF
from core.runtime.service import Service

DEALS_FOR_A_NEW_SPOT = 50
DAYS_REMEMBERED = 4 * len(TOPICS)
"""Well over one round of the topics, since queued spots and seasons take days out of it."""


class DailyContent(Service):
    async def choose_spot(self, schedule: Schedule, day: date, topics: Sequence[str]) -> Scenario:
        """Deals a spot new to the server, but stores nothing: the claim may go to a queued spot instead."""
        recent = await self._db.read(dailies.recent_topics, schedule.guild_id, DAYS_REMEMBERED)
        topic, level = next_topic(topics, recent), schedule.level or level_for(day)
        for _ in range(DEALS_FOR_A_NEW_SPOT):
            scenario = await self._spots.deal(BOT_ITSELF, topic, level)
            if not await self._db.read(dailies.has_asked, schedule.guild_id, fingerprint(scenario)):
                break
        return scenario

    async def challenge(self, schedule: Schedule, daily: Daily) -> Message:
        picture = await self._spots.picture(daily.posting.scenario.figure)
        author = await self._db.read(queued_spots.author_of, daily.posting.scenario.id)
        return daily_reports.challenge_message(daily, picture, schedule.role_id, author)

    async def reveal(self, daily: Daily) -> Message:
        await self._db.write(self._ports.events.announce, CLOSED, daily)
        scenario = daily.posting.scenario
        result = await self._db.read(results.of_day, daily, self._clock())
        author = await self._db.read(queued_spots.author_of, scenario.id)
        picture = await self._spots.picture(scenario.answer_figure or scenario.figure)
        return daily_reports.reveal_message(daily, result, picture, author)


async def use_spot(tx: Tx, guild_id: int, scenario: Scenario) -> Scenario:
    """Part of the transaction that claims a day. Stores the first queued spot, or else this one."""
    if waiting := await queued_spots.waiting(tx, guild_id):
        return await queued_spots.take(tx, guild_id, waiting[0])
    return await scenarios.add(tx, scenario)
