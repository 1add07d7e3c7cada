import pytest

from core.answers.store import members, scenarios
from core.drills.from_seed import deal
from core.drills.scenario import Level
from core.errors import UserError
from core.features.flags.service import Flags
from tests.support.daily import MINUTE, choose, flag
from tests.support.server import DAY, labels_of, reply_of, text_of


async def test_a_flag_is_raised_once_and_its_reason_stays_text(server):
    answer = await server.answer(server.ann, await server.start_daily())
    first_form, second_form = [await server.ann.click(answer, label="This looks wrong") for _ in range(2)]
    await server.restart()
    thanks = reply_of(
        await server.ann.submit_modal(first_form, {"reason": "**no** @everyone [x](http://a.b)"})
    )
    assert thanks.ephemeral
    assert "admins can see it" in thanks.content
    assert "already flagged" in reply_of(await server.ann.submit_modal(second_form, {"reason": "2"})).content
    assert "already flagged" in (await flag(server.ann, answer)).content

    await server.wait(DAY)
    assert "**Flagged:** 1 spot" in text_of(await server.slash(server.admin, "daily status"))
    page = text_of(await choose(server.admin, await server.slash(server.admin, "daily flags")))
    assert "Daily #1: 1 flag" in page
    assert "Ann\n\\*\\*no\\*\\* @\u200beveryone \\[x\\](http:\u200b//a.b)" in page


async def test_a_live_spots_flags_are_hidden_until_the_admin_has_answered(server):
    daily = await server.start_daily()
    await flag(server.ann, await server.answer(server.ann, daily), "the first is right")
    listed = await server.slash(server.admin, "daily flags")
    shown = text_of(listed) + text_of(await choose(server.admin, listed))
    assert "still being played" in shown
    assert "first is right" not in shown
    assert "Marked best" not in shown

    await server.answer(server.admin, daily)
    page = await choose(server.admin, await server.slash(server.admin, "daily flags"))
    assert "first is right" in text_of(page)
    assert "Void Daily #1?" in text_of(await server.click(server.admin, page, "Void…"))


async def test_dismissing_leaves_a_flag_that_the_admin_has_not_seen(server):
    await server.start_daily()
    await server.wait(DAY)
    reveal = server.posts("the answer")[0]
    await flag(server.ann, reveal)
    page = await choose(server.admin, await server.slash(server.admin, "daily flags"))
    assert "No reason given" in text_of(page)
    await server.wait(MINUTE)
    await flag(server.bob, reveal, "later")

    left = await server.click(server.admin, page, "Dismiss")
    assert "Dismissed 1 flag" in left.content
    page = await choose(server.admin, left)
    assert "later" in text_of(page)
    assert "No open flags" in text_of(await server.click(server.admin, page, "Dismiss"))
    assert "already flagged" in (await flag(server.ann, reveal)).content


async def test_long_reasons_are_paged_and_none_is_lost(server):
    await server.start_daily()
    await server.wait(DAY)
    for n in range(7):
        await flag(server.add_member(f"Member{n}"), server.posts("the answer")[0], "*" * 300)
    page = await choose(server.admin, await server.slash(server.admin, "daily flags"))
    shown = text_of(page) + text_of(await server.click(server.admin, page, "More (1/2)"))
    assert all(f"Member{n}" in shown for n in range(7))


async def test_a_flag_in_a_dm_reaches_no_admin_and_says_so(server, caplog):
    await server.start_daily()
    user = server.ann.user
    drill = reply_of(await user.slash("drill", topic="pot-odds"))
    answer = reply_of(await user.click(drill, label=labels_of(drill)[0]))
    assert "reaches no server's admins" in (await flag(user, answer, "odd")).content
    assert "was flagged" in caplog.text
    assert "No open flags" in text_of(await server.slash(server.admin, "daily flags"))

    again = await server.slash(server.ann, "drill", id=(await server.scenario_of(drill)).id)
    assert "admins can see it" in (await flag(server.ann, await server.answer(server.ann, again))).content


async def test_flags_stay_within_their_server_and_with_its_admins(server):
    daily = await server.start_daily()
    spot = (await server.scenario_of(daily)).id
    await flag(server.ann, await server.answer(server.ann, daily), "ours")
    await server.wait(DAY)
    flags, elsewhere = Flags(server.bot.ports), server.env.create_guild("Elsewhere")
    stranger = server.actor_of(server.bob, is_admin=True, guild=elsewhere)

    assert (await flags.page(stranger, spot, 0)).report.title == "No open flags"
    await flags.dismiss(stranger, spot, 2**42)
    for refused in (flags.page, flags.dismiss):
        with pytest.raises(UserError, match="Manage Server"):
            await refused(server.actor_of(server.bob), spot, 2**42)
    assert await server.rows("SELECT dismissed FROM flags") == [(0,)]


async def test_a_spot_from_a_members_own_hands_is_theirs_alone_to_flag_and_no_admin_sees_it(server):
    ann, flags = server.actor_of(server.ann), Flags(server.bot.ports)
    await server.db.write(members.remember, ann)
    spot = await server.db.write(scenarios.add, deal("pot-odds", Level.BEGINNER, 1), member_id=ann.id)

    with pytest.raises(UserError, match="not one that you can see"):
        await flags.flag(server.actor_of(server.bob), spot.id, "")
    assert "your own hands" in (await flags.flag(ann, spot.id, "")).text
    assert "No open flags" in text_of(await server.slash(server.admin, "daily flags"))
