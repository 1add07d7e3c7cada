import json
from datetime import timedelta

import discord
import pytest

from core.db import catalogue
from core.errors import UserError
from core.features.privacy.service import Privacy
from core.features.privacy.store import member_columns
from core.runtime.actor import Actor
from tests.support.busy_member import NAME, busy_member
from tests.support.databases import every_row
from tests.support.server import DAY, reply_of, text_of


async def exported(reply):
    return json.loads(await reply.attachments[0].read())["tables"]


async def delete(server, member):
    return await server.click(member, await server.slash(member, "privacy delete"), "Delete everything")


def rows_with(database, *traces):
    found = {
        table: [row for row in rows if any(str(trace) in repr(row) for trace in traces)]
        for table, rows in database.items()
    }
    return {table: rows for table, rows in found.items() if rows}


async def test_the_export_holds_all_of_a_member_and_erasure_leaves_no_trace(server):
    member = await busy_member(server)
    before = await server.db.read(every_row)
    theirs = rows_with(before, member.id, NAME)
    assert {"attempts", "ratings", "flags", "duels", "quizzes", "placings", "queued_spots"} <= set(theirs)

    reply = await server.slash(member, "privacy export")
    tables = await exported(reply)
    assert reply.ephemeral
    assert {table: len(rows) for table, rows in theirs.items()} == {t: len(tables[t]) for t in theirs}
    assert tables["attempts"][0]["answered_at"].startswith("2026-03-02T09:00")
    assert {attempt["kind"] for attempt in tables["attempts"]} == {"daily", "drill", "quiz", "duel"}
    assert tables["logged_bets"][0]["note"] == "Tanked first"
    assert len(tables["hand_review_spots"]) == len(before["hand_review_spots"]) > 0
    assert tables["duels"][0]["opponent_id"] == "another member"
    assert not rows_with(tables, server.ann.id, "'Ann'")

    assert "is deleted" in text_of(await delete(server, member))
    await server.tick()
    after = await server.db.read(every_row)
    assert not rows_with(after, member.id, NAME, "Tanked first", "The pot is wrong")
    for table in ("attempts", "streaks", "scores", "ratings"):
        assert rows_with(after, server.ann.id)[table] == rows_with(before, server.ann.id)[table]
    assert "nothing on you" in text_of(await server.slash(member, "privacy export"))

    await server.wait(DAY)
    await server.answer(member, server.daily)
    assert "Streak: **1" in text_of(await server.slash(member, "streak"))


async def test_only_columns_that_reference_members_ever_hold_a_member(server):
    member = await busy_member(server)
    for table, rows in (await server.db.read(every_row)).items():
        holding = {column for row in rows for column, value in row.items() if str(member.id) in str(value)}
        assert not holding or holding <= set(member_columns(catalogue.tables()[table])), table


async def test_nothing_is_deleted_until_the_member_confirms(server):
    await server.answer(server.ann, await server.start_daily())
    question = await server.slash(server.ann, "privacy delete")
    assert "within 30 days" in text_of(question)
    with pytest.raises(UserError, match="someone else's"):
        await Privacy(server.bot.ports).erase(Actor(server.bob.id, "Bob"), server.ann.id)
    await server.restart()
    assert "Nothing was deleted" in text_of(await server.click(server.ann, question, "Keep my data"))
    assert len((await exported(await server.slash(server.ann, "privacy export")))["attempts"]) == 1


async def test_deleting_gives_no_second_try_at_a_live_daily(server):
    daily = await server.start_daily()
    await server.answer(server.ann, daily, right=False)
    assert "1 question still open" in text_of(await delete(server, server.ann))
    await server.wait(timedelta(hours=2))

    assert "only a first answer counts" in (await server.answer(server.ann, daily)).content
    assert not rows_with(await server.db.read(every_row), server.ann.id)
    assert "Streak: **1" in text_of(await server.answer(server.bob, daily))

    await server.wait(DAY)
    assert (await server.db.read(every_row))["spent_turns"] == []
    assert "Streak: **1" in text_of(await server.answer(server.ann, server.daily))


async def test_a_live_quiz_is_neither_spoiled_by_an_export_nor_replayed_after_deleting(server):
    await server.slash(server.bob, "quiz start", topics="pot-odds", seconds=30, length=2)
    await server.tick()
    await server.wait(timedelta(seconds=10))
    question = server.posts("Quiz #")[-1]
    await server.answer(server.ann, question, right=False)

    refusal = await server.slash(server.ann, "privacy export")
    assert "still open" in refusal.content
    assert not refusal.attachments
    await delete(server, server.ann)
    assert "only a first answer counts" in (await server.answer(server.ann, question)).content


async def test_hiding_takes_a_name_off_the_board_until_the_member_comes_back(server):
    async def board():
        return text_of(await server.slash(server.bob, "leaderboard"))

    await server.answer(server.ann, await server.start_daily())
    await server.wait(DAY)
    hidden = await server.slash(server.ann, "privacy hide")
    assert "Ann" not in await board()
    await server.click(server.ann, hidden, "Show me again")
    assert "Ann" in await board()

    await server.slash(server.cy, "privacy hide")
    await server.answer(server.cy, server.daily)
    await server.wait(DAY)
    assert "Cy" not in await board()
    await server.slash(server.cy, "privacy show")
    assert "Cy" in await board()


async def test_deleting_takes_back_the_roles_that_the_bot_gave(server):
    powers = server.guild.create_role("Bosses", permissions=discord.Permissions(administrator=True))
    boss, role = server.add_member("Boss", roles=[powers]), server.guild.create_role("Regular")
    await server.slash(boss, "season-admin role-add", role=role, streak=2)
    await server.answer(server.ann, await server.start_daily())
    await server.wait(DAY)
    await server.answer(server.ann, server.daily)
    await server.wait(DAY)
    held = server.env.backend.get_member(server.guild.id, server.ann.id)
    assert role.id in held.role_ids
    await delete(server, server.ann)
    assert role.id not in held.role_ids


async def test_it_all_works_in_a_dm(server):
    await server.answer(server.ann, await server.start_daily())
    user = server.ann.user
    assert "hidden" in text_of(reply_of(await user.slash("privacy hide")))
    assert (await exported(reply_of(await user.slash("privacy export"))))["members"][0]["hidden"] == 1
    await user.click(reply_of(await user.slash("privacy delete")), label="Delete everything")
    assert not rows_with(await server.db.read(every_row), user.id)
