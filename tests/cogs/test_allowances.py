"""What one member can make the bot store."""

import base64
import json

import pytest

from core.answers.store import allowances
from core.db import catalogue
from core.errors import UserError
from core.features.calculations import store as calculations
from core.features.calculations.service import Calculators
from core.features.coach.service.coaching import queue_spots
from core.features.privacy.store import member_columns
from tests.support.daily import HOUR, MINUTE, flag
from tests.support.server import DAY, text_of

SHEET = b"Name,Chips,Notes\n" + b"".join(b"P%d,%d,%s\n" % (n, 900 + n, b"x" * 9000) for n in range(12))


async def count(server, table):
    return (await server.rows(f"SELECT COUNT(*) FROM {table}"))[0][0]


async def drill(server, member):
    await server.sleep(MINUTE)
    return await server.slash(member, "drill", topic="m-ratio")


async def test_only_the_stacks_of_a_file_are_kept_and_a_whole_file_from_the_release_still_opens(server):
    service, ann = Calculators(server.bot.ports), server.actor_of(server.ann)
    first = await service.calculate(ann, "icm", {"payouts": "50/30/20", "file": SHEET})
    ((kept_id, kept),) = await server.rows("SELECT id, options FROM calculations")
    assert len(kept) < 500
    assert (await service.shared(ann, kept_id)).report == first.report

    whole = json.dumps({"payouts": "50/30/20", "file": {"base64": base64.b64encode(SHEET).decode()}})
    await server.run_sql("UPDATE calculations SET options = ?", whole)
    assert (await service.shared(ann, kept_id)).report == first.report
    await service.correct(ann, kept_id, {"hero": "P3"})
    assert await server.rows("SELECT id FROM calculations WHERE LENGTH(options) > 500") == [(kept_id,)]


@pytest.mark.parametrize(("limit", "value"), [("MOST_KEPT", 3), ("MOST_CHARACTERS", 100)])
async def test_a_members_oldest_calculations_make_way(server, monkeypatch, limit, value):
    monkeypatch.setattr(calculations, limit, value)
    service = Calculators(server.bot.ports)
    for member, pot in [(server.bob, 900), *((server.ann, 100 + n) for n in range(5))]:
        await server.sleep(MINUTE)
        await service.calculate(server.actor_of(member), "potodds", {"pot": str(pot), "bet": "50"})
    kept = await server.rows("SELECT options FROM calculations ORDER BY created_at")
    assert [json.loads(options)["pot"] for (options,) in kept] == ["900", "102", "103", "104"]


async def test_unanswered_drills_make_way_and_what_is_in_use_stays(server, monkeypatch):
    monkeypatch.setattr(allowances, "MOST_UNANSWERED", 2)
    flagged = await server.answer(server.ann, await drill(server, server.ann))
    dealt = [await drill(server, server.ann) for _ in range(5)]
    assert [await count(server, table) for table in ("postings", "drills", "scenarios")] == [3, 3, 3]
    await server.answer(server.ann, dealt[-2])
    assert await count(server, "attempts") == 2

    await flag(server.ann, flagged)
    await drill(server, server.bob)
    await server.run_sql("DELETE FROM postings WHERE member_id = ?", server.ann.id)
    monkeypatch.setattr(allowances, "SWEPT_AT_ONCE", 1)
    await server.wait(HOUR)
    assert await count(server, "scenarios") == 2
    assert await count(server, "flags") == await count(server, "postings") == 1


def test_the_sweep_knows_every_table_that_refers_to_a_spot():
    tables = catalogue.tables().values()
    users = {table.name for table in tables if any(key.parent == "scenarios" for key in table.foreign_keys)}
    assert users == set(allowances.SPOT_USERS)


async def test_answers_flags_and_saved_spots_stop_at_their_limits(server, monkeypatch):
    for limit, value in {"ANSWERS_A_DAY": 1, "MOST_ANSWERS": 2, "MOST_FLAGS": 1, "MOST_OWN_SPOTS": 1}.items():
        monkeypatch.setattr(allowances, limit, value)
    await flag(server.ann, await server.answer(server.ann, first := await drill(server, server.ann)))
    assert "Come back tomorrow" in text_of(await drill(server, server.ann))
    await server.sleep(DAY)
    answered = await server.answer(server.ann, second := await drill(server, server.ann))
    assert "all that I keep" in text_of(await flag(server.ann, answered))
    assert "start afresh" in text_of(await drill(server, server.ann))
    assert await count(server, "postings") == 2

    spots = [await server.scenario_of(each) for each in (first, second)]
    with pytest.raises(UserError, match="your own hands"):
        await server.db.write(queue_spots, server.actor_of(server.ann), spots, server.env.now())
    assert await count(server, "scenarios") == 2


def test_the_manual_gives_a_limit_for_every_table_that_holds_members_rows(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "operations.md").read_text("utf-8")
    limits = manual.partition("## What a member can store")[2].partition("\n## ")[0]
    theirs = [table.name for table in catalogue.tables().values() if member_columns(table)]
    assert not [name for name in theirs if f"`{name}`" not in limits]
