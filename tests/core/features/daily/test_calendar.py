from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise

import pytest

from core.drills.scenario import Level
from core.drills.syllabus import TOPICS
from core.features.daily.rules.calendar import DAY, Calendar
from core.features.daily.rules.challenge import level_for, next_topic


@pytest.mark.parametrize(
    "zone", ["America/New_York", "America/Havana", "Australia/Lord_Howe", "Europe/London"]
)
@pytest.mark.parametrize("post_time", [time(0), time(0, 30), time(1, 30), time(2, 30), time(23, 59)])
def test_every_day_of_a_year_comes_due_once_and_in_order(zone, post_time):
    calendar = Calendar(post_time, zone)
    start = datetime(2026, 1, 1, tzinfo=UTC)
    days = [calendar.current_day(start + timedelta(minutes=30 * step)) for step in range(365 * 48)]
    assert {later - earlier for earlier, later in pairwise(days)} == {timedelta(0), DAY}


def test_a_skipped_time_is_due_an_hour_later_and_a_repeated_one_at_its_first_coming():
    spring, autumn = date(2026, 3, 8), date(2026, 11, 1)
    assert Calendar(time(2, 30), "America/New_York").due(spring) == datetime(2026, 3, 8, 7, 30, tzinfo=UTC)
    assert Calendar(time(1, 30), "America/New_York").due(autumn) == datetime(2026, 11, 1, 5, 30, tzinfo=UTC)


@pytest.mark.parametrize("allowed", [tuple(TOPICS), ("icm", "outs", "steal"), ("icm",)])
def test_the_rotation_gives_each_allowed_topic_its_turn(allowed):
    recent = []
    for _ in range(3 * len(allowed)):
        recent.insert(0, next_topic(allowed, recent[: len(TOPICS)]))
    assert Counter(recent) == dict.fromkeys(allowed, 3)


def test_the_week_gets_harder():
    levels = [list(Level).index(level_for(date(2026, 3, 2) + n * DAY)) for n in range(7)]
    assert levels == sorted(levels)
    assert set(levels) == {0, 1, 2}
