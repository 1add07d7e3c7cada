"""What one feature does must not break, or give away, another's."""

from core.answers.departures import Departures
from core.drills.syllabus import TOPICS
from core.features.standings.rules.seasons import MOST_REWARDS, MOST_TEAMS, Reward
from core.features.standings.service.closing import RewardRoles, SeasonClosing
from core.features.standings.service.season_admin import MOST_PLANNED, Plan, SeasonAdmin
from core.features.standings.store import rewards
from tests.support.daily import choose, hide, points, void, write_question
from tests.support.server import DAY, reply_of, text_of


async def erase(server, member):
    await server.click(member, await server.slash(member, "privacy delete"), "Delete everything")


async def admin_who_looked(server):
    curious = server.add_admin(server.guild)
    preview = await choose(curious, await server.slash(curious, "daily queue"))
    await server.click(curious, preview, "Show the answer")
    return curious


async def test_a_rating_board_does_not_tell_how_a_duel_in_another_server_is_going(server):
    await server.answer(server.ann, await server.start_daily())
    await server.wait(DAY)
    await server.run_sql("UPDATE ratings SET answers = 30")
    before = text_of(await server.slash(server.ann, "leaderboard", by="rating"))
    assert "Ann" in before

    elsewhere = server.env.create_guild("Elsewhere")
    channel = elsewhere.create_text_channel("duels")
    ann, dee = elsewhere.add_member(server.ann.user), server.add_member("Dee", elsewhere)
    await server.env.settle()
    sent = reply_of(await ann.slash(channel, "duel", member=dee, topic="m-ratio"))
    await server.answer(ann, await server.click(ann, sent, "Play"), right=False)
    assert text_of(await server.slash(server.ann, "leaderboard", by="rating")) == before

    await server.tick()
    await server.click(dee, server.posts("Challenge", channel)[0], "Decline")
    assert text_of(await server.slash(server.ann, "leaderboard", by="rating")) != before


async def test_an_answer_that_its_author_knew_is_on_no_board_and_moves_nobody(server):
    await server.answer(server.admin, await server.start_daily())
    await write_question(server)
    await server.wait(DAY)
    for member in (server.admin, server.ann):
        await server.answer(member, server.daily)
    await server.wait(DAY)
    for by in ("points", "accuracy"):
        board = text_of(await server.slash(server.ann, "leaderboard", period="day", by=by))
        assert "Ann" in board
        assert "Admin" not in board
    assert "🥇 Admin · 100 in 1 day\n" in text_of(await server.slash(server.ann, "season standings"))


async def test_erasing_a_questions_author_changes_nobody_elses_score(server):
    await server.start_daily()
    await write_question(server)
    early, late = await admin_who_looked(server), await admin_who_looked(server)
    await server.answer(early, server.daily)
    await server.wait(DAY)
    await write_question(server, "Still waiting?")
    await server.answer(early, server.daily)

    await erase(server, server.admin)
    assert "No spots are queued" in text_of(await server.slash(early, "daily queue"))
    assert "Written by an admin" in text_of(await server.slash(server.ann, "today"))
    assert "scores no points" in text_of(await server.answer(late, server.daily))
    await void(server, 2)
    assert await points(server) == {"Admin": 100}


async def test_a_hidden_member_is_not_named_by_a_shared_calculation(server):
    await hide(server, server.ann)
    result = await server.slash(server.ann, "potodds", pot="100", bet="50")
    assert (await server.click(server.ann, result, "Share in channel")).content.startswith("A member shared")


async def test_a_hidden_member_is_told_the_command_that_shows_them_again(server):
    answer = await server.answer(server.ann, await server.start_daily())
    await hide(server, server.ann)
    for reply in (
        await server.slash(server.ann, "leaderboard"),
        await server.slash(server.ann, "duel", member=server.bob),
        await server.click(server.ann, answer, "Post without spoilers"),
    ):
        assert "`/privacy show`" in text_of(reply)


async def test_podiums_roles_and_presence_checks_wait_behind_dailies(server):
    await server.answer(server.ann, await server.start_daily())
    await server.slash(server.admin, "daily pause")
    await server.wait(DAY)
    await server.slash(server.bob, "leaderboard")
    await server.db.write(rewards.add, server.guild.id, Reward(1, None))
    await server.sleep(31 * DAY)
    for source in (SeasonClosing, RewardRoles, Departures):
        [chore] = await source(server.bot.ports).chores()
        assert chore.can_wait


async def test_the_fullest_season_settings_fit_one_message(server):
    admin, seasons = server.actor_of(server.admin, is_admin=True), SeasonAdmin(server.bot.ports)
    for n in range(MOST_PLANNED):
        plan = Plan("_" * 39 + str(n), f"{2027 + n}-12-20", f"{2028 + n}-01-20", ",".join(list(TOPICS)[1:]))
        await seasons.plan(admin, None, plan)
    for n in range(MOST_TEAMS):
        await seasons.add_team(admin, 2**62 + n, f"{n:_<40}")
    for n in range(MOST_REWARDS):
        role = server.guild.create_role(f"{n:_<100}")
        await server.db.write(rewards.add, server.guild.id, Reward(role.id, 1000 + n))
    await server.env.settle()
    refusal = "**" + "\\_" * 100 + "** is not below my highest role. In Server Settings, drag mine above it."
    await server.run_sql("UPDATE reward_roles SET problem = ?", refusal)
    assert "on hold" in text_of(await server.slash(server.admin, "season-admin status"))
