"""A database that release c5c1155 wrote, through its own commands, opens whole."""

import json
from datetime import datetime
from pathlib import Path

import pytest

from bot.operations.lifecycle import migrated_database
from bot.operations.restore import restore
from core.answers import messages
from core.answers.rules import Posting
from core.answers.store import scenarios
from core.answers.store.public_posts import WINDOW
from core.messages.layout import terminal_text
from core.pictures.figures import draw
from core.pictures.picture import Picture
from core.text import plain
from tests.support.databases import contents, run_sql, settings_for
from tests.support.freezing import press
from tests.support.server import DAY, START, text_of

DUMP = Path(__file__).parents[2] / "data" / "release_c5c1155.sql"
TABLES, TOPICS, CALCULATORS = 41, 16, 9


@pytest.fixture
def released(tmp_path):
    return run_sql(tmp_path / "released.db", DUMP.read_text("utf-8"))


@pytest.fixture
async def upgraded(server, released, tmp_path):
    """Today's bot on that database, at the moment when it was frozen."""
    frozen_at = datetime.fromisoformat(DUMP.read_text("utf-8").partition("\n")[0].rpartition(" at ")[2])
    await server.db.close()
    await restore(settings_for(server.location, tmp_path), released, force=True)
    await server.sleep(frozen_at - server.env.now())
    await server.restart()
    server.entropy.seed("not the one that wrote the dump")
    known = await server.rows("SELECT name FROM memberships WHERE member_id = ?", server.ann.id)
    assert known == [("Ann",)], "the simulator's ids have changed"
    return server


async def test_every_row_of_every_table_is_kept(released, location, tmp_path):
    before, settings = await contents(released), settings_for(location, tmp_path)
    assert len(before) == TABLES and all(before.values())
    await restore(settings, released)
    async with migrated_database(settings):
        after = await contents(location)
    for table, rows in before.items():
        kept = [{column: row[column] for column in rows[0]} for row in after[table]]
        assert [row for row in rows if row not in kept] == [], table


def holds(now, stored):
    """Whether all that was stored is still there. A later release may add fields."""
    if isinstance(stored, dict):
        return all(key in now and holds(now[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == stored


async def test_every_stored_scenario_loads_whole_and_is_explained_and_drawn(released):
    tables = await contents(released)
    bodies = [
        row["body"] for name in ("scenarios", "queued_spots", "hand_review_spots") for row in tables[name]
    ]
    assert len({row["topic"] for row in tables["scenarios"]} - {"own-question"}) == TOPICS
    figures = {}
    for body in bodies:
        scenario = scenarios.from_body(body)
        assert holds(scenario.model_dump(mode="json"), json.loads(body)), scenario.id
        posting = Posting(1, "drill", scenario, START)
        asked = messages.question_message(posting, "Title", Picture(b"", "")).report
        shown = terminal_text(asked) + terminal_text(messages.working_message(scenario).report)
        explanations = (option.explanation for option in scenario.options)
        for text in (scenario.question, *scenario.assumptions, *explanations, *scenario.working):
            assert plain(text).replace("\ufe0e", "") in shown, scenario.id
        assert all(
            messages.answer_message(scenario, choice, None).report for choice in range(len(scenario.options))
        )
        figures |= {repr(figure): figure for figure in (scenario.figure, scenario.answer_figure) if figure}
    assert figures and all(draw(figure).png.startswith(b"\x89PNG") for figure in figures.values())


async def test_a_drill_of_every_topic_that_was_left_open_can_be_answered(upgraded):
    left_open = await upgraded.rows("SELECT posting_id, topic FROM drills WHERE turn IS NULL")
    assert len({topic for _, topic in left_open}) == TOPICS
    for posting_id, _ in left_open:
        assert (await press(upgraded, upgraded.ann, f"drill:{posting_id}:0")).embeds
    assert await upgraded.rows("SELECT posting_id FROM drills WHERE turn IS NULL") == []


async def test_the_buttons_under_every_calculation_do_what_they_did(upgraded):
    ann, admin = upgraded.ann, upgraded.admin
    stored = await upgraded.rows("SELECT id, calculator FROM calculations WHERE member_id = ?", ann.id)
    assert len({calculator for _, calculator in stored}) == CALCULATORS
    shared = {}
    for calculation_id, calculator in stored:
        await upgraded.sleep(WINDOW)
        reply = await press(upgraded, ann, f"calc-share:{calculation_id}")
        assert f"shared `/{calculator}`" in reply.content
        shared[f"calc-share:{calculation_id}"] = reply.embeds[0].description

    for control in json.loads(DUMP.with_suffix(".json").read_text("utf-8")):
        reply = await press(upgraded, ann, control["custom_id"], control["value"])
        assert reply.embeds[0].description == shared[control["led_to"]], control

    await upgraded.run_sql("DELETE FROM queued_spots WHERE scenario_id IS NULL")
    for (calculation_id,) in await upgraded.rows("SELECT id FROM calculations WHERE member_id = ?", admin.id):
        await press(upgraded, admin, f"calc-queue:{calculation_id}")
    assert await upgraded.rows("SELECT COUNT(*) FROM queued_spots WHERE scenario_id IS NULL") == [(2,)]


async def test_the_server_plays_on(upgraded):
    ann = upgraded.ann
    await upgraded.wait(DAY)
    assert "Daily #5" in upgraded.daily.embeds[0].title
    assert "Who's first; -- the small blind?" in text_of(upgraded.daily)
    assert "Streak: **3" in text_of(await upgraded.answer(ann, upgraded.daily))
    assert "Ann" in text_of(await upgraded.slash(ann, "leaderboard", period="all"))
    assert "Ann" in text_of(await upgraded.slash(ann, "season hall-of-fame"))
    assert "rating" in text_of(await upgraded.slash(ann, "profile")).lower()
    exported = await upgraded.slash(ann, "betlog export", record="moss rivers (PokerStars)")
    assert b"PokerStars-9002" in await exported.attachments[0].read()


async def test_a_closed_season_gains_the_totals_that_outlive_an_erasure(upgraded):
    steps = await upgraded.rows("SELECT first_day, place, size FROM podium_steps ORDER BY 1, 2")
    assert steps
    assert steps == await upgraded.rows(
        "SELECT first_day, place, COUNT(*) FROM placings WHERE place <= 3 GROUP BY 1, 2 ORDER BY 1, 2"
    )
    totals = "SELECT role_id, SUM(points), SUM(answers) FROM {} WHERE answers > 0 GROUP BY 1 ORDER BY 1"
    assert (
        await upgraded.rows(totals.format("team_days"))
        == await upgraded.rows(totals.format("team_results"))
        != []
    )
