"""What the daily asks and what its reveal says. `daily_cycle` decides when."""

from datetime import date

from core.drills.scenario import Scenario
from core.drills.syllabus import TOPICS
from core.reports import daily as daily_reports
from core.reports.message import Message
from core.services.ports import BOT_ITSELF, Ports
from core.services.spots import Spots
from core.store import attempts, dailies, scenarios
from core.store.database import Tx
from core.study.daily import Daily, Schedule, fingerprint, level_for, next_topic

DEALS_FOR_A_NEW_SPOT = 50


class DailyContent:
    def __init__(self, ports: Ports) -> None:
        self._db = ports.db
        self._spots = Spots(ports)

    async def choose_spot(self, schedule: Schedule, day: date) -> Scenario:
        """It changes nothing: another process may claim the day first."""
        recent = await self._db.read(dailies.recent_topics, schedule.guild_id, len(TOPICS))
        topic, level = next_topic(schedule.topics, recent), schedule.level or level_for(day)
        for _ in range(DEALS_FOR_A_NEW_SPOT):
            scenario = await self._spots.deal(BOT_ITSELF, topic, level)
            if not await self._db.read(dailies.has_asked, schedule.guild_id, fingerprint(scenario)):
                break
        return scenario

    async def challenge(self, schedule: Schedule, daily: Daily) -> Message:
        picture = await self._spots.picture(daily.posting.scenario.figure)
        return daily_reports.challenge_message(daily, picture, schedule.role_id)

    async def reveal(self, daily: Daily) -> Message:
        scenario = daily.posting.scenario
        votes = await self._db.read(attempts.votes, daily.posting)
        picture = await self._spots.picture(scenario.answer_figure or scenario.figure)
        return daily_reports.reveal_message(daily, votes, picture)


async def use_spot(tx: Tx, guild_id: int, scenario: Scenario) -> Scenario:
    """Part of the transaction that claims a day. Returns the chosen spot as stored."""
    return await scenarios.add(tx, scenario)
