"""What a server's dailies and a member's drills ask on each track."""

from collections import Counter
from datetime import date

import pytest

from core.answers.store import scenarios
from core.drills.scenario import Level
from core.drills.syllabus import TOPICS
from core.drills.tracks import DECISION_TOPICS, Track
from core.features.daily.rules.challenge import level_for, next_topic, topics_for
from core.features.daily.service import cycle
from tests.support.server import DAY, text_of


async def dailies_of(server, days, **options):
    await server.slash(server.admin, "daily setup", channel=server.channel, time="08:00", **options)
    await server.tick()
    for _ in range(days - 1):
        await server.wait(DAY)
    rows = await server.rows(
        """SELECT s.body FROM postings p JOIN scenarios s ON s.id = p.scenario_id
           WHERE p.kind = 'daily' ORDER BY p.created_at"""
    )
    assert len(rows) == days
    return [scenarios.from_body(body) for (body,) in rows]


@pytest.mark.parametrize("track", Track)
@pytest.mark.parametrize("weekday", range(7))
def test_a_track_asks_all_of_its_topics_and_decisions_on_advanced_days(track, weekday):
    recent = []
    for day in (date(2026, 3, 2) + (weekday + n) * DAY for n in range(120)):
        topic = next_topic(topics_for(track, day, level_for(day), not recent), recent[: 4 * len(TOPICS)])
        assert topic in DECISION_TOPICS or level_for(day) is not Level.ADVANCED
        recent.insert(0, topic)
    assert set(recent) == set(track.topics)
    if track is not Track.FOUNDATIONS:
        assert recent[-1] in DECISION_TOPICS
        assert all(sum(t in DECISION_TOPICS for t in recent[n : n + 30]) >= 24 for n in range(90))


@pytest.mark.slow
async def test_of_thirty_default_dailies_at_least_24_are_priced_decisions(server):
    asked = await dailies_of(server, 30)
    decisions = [spot for spot in asked if spot.topic in DECISION_TOPICS and spot.is_priced]
    assert len(decisions) >= 24
    assert all(spot in decisions for spot in asked if spot.level is Level.ADVANCED or spot is asked[0])


async def test_a_servers_own_topics_hold_when_it_picks_a_track(server):
    await server.slash(server.admin, "daily setup", channel=server.channel, topic="bubble, outs")
    assert {spot.topic for spot in await dailies_of(server, 2, track="cash")} == {"bubble", "outs"}
    status = text_of(await server.slash(server.admin, "daily setup", channel=server.channel, topic="all"))
    assert "**Track:** cash" in status
    assert "the track's, in rotation" in status


async def test_in_a_rush_a_few_servers_share_each_deal_under_ids_of_their_own(server, monkeypatch):
    monkeypatch.setattr(cycle, "RUSH", 5)
    for number in range(6):
        guild = server.env.create_guild(f"Club {number}")
        channel = guild.create_text_channel("poker")
        await server.add_admin(guild).slash(channel, "daily setup", channel=channel, topic="pot-odds")
    await server.wait(DAY / 24)
    spots = [scenarios.from_body(body) for (body,) in await server.rows("SELECT body FROM scenarios")]
    assert sorted(Counter(spot.question for spot in spots).values()) == [2, 4]
    assert len({spot.id for spot in spots}) == 6


async def test_next_keeps_a_drill_on_its_track(server):
    question = await server.slash(server.ann, "drill", track="cash")
    for _ in range(4):
        assert (await server.scenario_of(question)).topic in Track.CASH.topics
        question = await server.click(server.ann, await server.answer(server.ann, question), "Next")
    assert "5 of 10" in text_of(question)


async def test_a_topic_from_another_track_is_refused(server):
    refusal = await server.slash(server.ann, "drill", track="cash", topic="bubble")
    assert "The cash track has no" in refusal.content
