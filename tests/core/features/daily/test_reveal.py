from datetime import UTC, datetime

import pytest

from core.answers.rules import Posting
from core.drills.from_seed import deal
from core.drills.scenario import Level
from core.drills.syllabus import TOPICS
from core.features.daily.messages.challenge import reveal_message
from core.features.daily.rules.challenge import Daily, DayResult
from tests.support.limits import check_message


@pytest.mark.parametrize("topic", TOPICS)
async def test_a_reveal_with_the_longest_names_fits_a_message(topic):
    scenario, now = deal(topic, Level.ADVANCED, 1), datetime(2026, 3, 2, tzinfo=UTC)
    posting = Posting(1, "daily", scenario, now, 2**62, closes_at=now)
    daily = Daily(2**62, now.date(), 1000, posting, channel_id=2**62, message_id=2**62)
    result = DayResult((10_000,) * len(scenario.options), 10_000, ("_" * 32,) * 50, 1000)
    check_message(reveal_message(daily, result, None, "_" * 32))
