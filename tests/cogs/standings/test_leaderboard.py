from datetime import timedelta

from core.answers import service as answers
from core.answers.rules import Posting
from core.answers.store import postings, scenarios
from core.drills.from_seed import deal
from core.drills.scenario import Level
from core.parsing.spreadsheet import read_rows
from tests.support.seasons import next_day, play
from tests.support.server import reply_of, text_of


async def board(server, member=None, **options):
    return text_of(await server.slash(member or server.cy, "leaderboard", **options))


async def rate(server, member, rating, deviation, answers):
    await server.run_sql(
        "UPDATE ratings SET rating = ?, deviation = ?, answers = ? WHERE member_id = ? AND topic = 'overall'",
        *(float(rating), float(deviation), answers, member.id),
    )


async def test_pages_keep_my_row_and_ties_across_a_restart(server):
    await server.start_daily()
    await play(server, right=[server.add_member(f"P{n}") for n in range(12)], wrong=[server.cy])
    await next_day(server)
    first = await server.slash(server.cy, "leaderboard")
    assert text_of(first).count("🥇") == 10
    assert "`13.` **Cy (you)" in text_of(first)
    await server.restart()
    second = await server.click(server.cy, first, "Next")
    assert text_of(second).count("🥇") == 2
    assert text_of(second).count("Cy") == 1
    accuracy = await server.click(server.cy, second, "Accuracy")
    assert "Accuracy · Daily #1\n🥇 P0 · 100%" in text_of(reply_of(await server.cy.select(accuracy, ["day"])))


async def test_accuracy_says_how_many_answers_it_needs(server):
    await server.start_daily()
    for day in range(3):
        await play(
            server, right=[server.ann] * (day > 0) + [server.cy] * (day == 0), wrong=[server.ann] * (day == 0)
        )
        await next_day(server)
    text = await board(server, by="accuracy")
    assert "🥇 Ann · 66.7% in 3 days" in text
    assert "You have 1 of the 3 answers" in text
    assert "no streak going" in await board(server, by="streak")


async def test_a_rating_is_not_won_by_a_lucky_few_answers_or_by_many(server):
    dee = server.add_member("Dee")
    await server.start_daily()
    await play(server, right=[server.ann, server.bob, server.cy, dee])
    await next_day(server)
    await rate(server, server.ann, 1700, 95, 30)
    await rate(server, server.bob, 1690, 60, 5000)
    await rate(server, dee, 1750, 150, 20)
    await rate(server, server.cy, 2100, 200, 5)
    text = await board(server, by="rating")
    assert "🥇 Ann · 1,700\n🥈 Bob · 1,690\n🥉 Dee · 1,650\n\nYou need 20 rated answers" in text


async def test_the_rating_board_does_not_tell_how_a_secret_answer_went(server):
    await server.start_daily()
    await play(server, right=[server.ann])
    await next_day(server)
    await rate(server, server.ann, 1700, 95, 30)
    before, now = await board(server, by="rating"), server.env.now()
    scenario = await server.db.write(scenarios.add, deal("m-ratio", Level.BEGINNER, 1))
    duel = Posting(7, "duel", scenario, now, server.guild.id, closes_at=now + timedelta(hours=1))
    await server.db.write(postings.add, duel)
    # A right answer to a beginner's spot would not move a rating this high.
    wrong = next(index for index, option in enumerate(scenario.options) if not option.grade.is_right)
    ann = server.actor_of(server.ann)
    await server.db.write(answers.record, server.bot.ports.events, ann, duel, wrong, now)
    assert await board(server, by="rating") == before
    await server.sleep(timedelta(hours=1))
    assert await board(server, by="rating") != before


async def test_the_hidden_and_the_departed_drop_off_and_presence_is_remembered(server):
    await server.start_daily()
    await play(server, right=[server.ann, server.bob, server.admin], wrong=[server.cy])
    await next_day(server)
    await server.run_sql("UPDATE members SET hidden = 1 WHERE id = ?", server.bob.id)
    server.guild.remove_member(server.ann)
    assert "You have hidden yourself" in await board(server, server.bob)
    await server.tick()
    for by in ("points", "accuracy", "streak"):
        text = await board(server, by=by)
        assert "Ann" not in text
        assert "Bob" not in text
    assert "🥈 **Cy" in await board(server)
    assert not await server.rows("SELECT 1 FROM memberships WHERE check_wanted = 1")


async def test_an_export_keeps_ids_whole_and_runs_no_formula(server):
    rogue = server.add_member("=SUM(A1) **@everyone")
    await server.start_daily()
    await play(server, right=[rogue])
    assert "@everyone" not in await board(server)
    await next_day(server)
    assert "@everyone" not in await board(server)
    reply = await server.slash(server.admin, "season-admin export", by="accuracy")
    [file] = reply.attachments
    content = await server.bot.http.get_from_cdn(file["url"] if isinstance(file, dict) else file.url)
    assert b",'=SUM" in content
    header, row = (row.cells for row in read_rows(content))
    assert header[-1] == "accuracy_percent"
    assert row == ("1", f"id:{rogue.id}", rogue.name, "100", "1", "1", "100.0")
