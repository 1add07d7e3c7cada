import asyncio
from datetime import date

import pytest

from core.answers.store import scenarios
from core.errors import UserError
from core.features.daily.rules.calendar import ALL_TIME, Span
from core.features.daily.rules.queued_spots import MAX_QUEUED, Draft
from core.features.daily.service.cycle import DailyCycle
from core.features.daily.service.spot_queue import SpotQueue
from core.features.standings.rules.seasons import Season
from core.features.standings.store import seasons
from tests.support.daily import choose, points, streak_of, void, write_question
from tests.support.recount import check_totals
from tests.support.server import DAY, buttons_of, labels_of, text_of

QUEUE = "Queue as a daily"


async def queue_result(server, command, **options):
    return await server.click(server.admin, await server.slash(server.admin, command, **options), QUEUE)


async def test_queued_spots_go_first_in_order_and_once_each(server):
    await server.start_daily(topic="m-ratio")
    await queue_result(server, "potodds", pot="100", bet="pot", outs=4, street="turn")
    await write_question(server)
    await queue_result(server, "pushfold", stacks="10 10", hand="AKs")
    assert "3 queued spots" in text_of(await server.slash(server.admin, "daily queue"))

    asked = []
    for _ in range(4):
        await server.sleep(DAY)
        await server.restart()
        await asyncio.gather(
            *(DailyCycle(server.bot.ports, seasons.topics_on).advance(server.guild.id) for _ in range(3))
        )
        asked.append(await server.scenario_of(server.daily))
    assert [scenario.topic for scenario in asked] == ["pot-odds", "own-question", "push-fold", "m-ratio"]
    assert [scenario.best.label for scenario in asked[:3]] == ["Fold", "Small blind", "Shove"]
    assert asked[0].options[1].ev == pytest.approx(4 / 46 * 300 - 100)
    assert "Set by Admin" in text_of(server.challenges()[1])
    assert "No spots are queued" in text_of(await server.slash(server.admin, "daily queue"))


async def test_a_spot_whose_day_was_never_posted_is_not_lost(server):
    await server.start_daily()
    await write_question(server)
    await server.bot.get_channel(server.channel.id).delete()
    server.channel = server.guild.create_text_channel("elsewhere")
    await server.wait(DAY)
    await server.wait(DAY)
    await server.slash(server.admin, "daily setup", channel=server.channel)
    await server.tick()
    await server.wait(DAY)
    assert ["Who posts first?" in text_of(post) for post in server.challenges()] == [True, False]
    assert "Written by Admin" in text_of(server.posts("#2: the answer")[0])


async def test_the_author_keeps_the_streak_and_gets_no_points_even_after_a_recount(server):
    await server.answer(server.admin, await server.start_daily())
    await queue_result(server, "potodds", pot="100", bet="100", outs=4, street="turn")
    await server.wait(DAY)
    answer = await server.answer(server.admin, server.daily)
    assert "scores no points" in text_of(answer)
    assert "points" not in answer.embeds[0].title
    await server.answer(server.ann, server.daily)
    await server.wait(DAY)
    reveal = text_of(server.posts("#2: the answer")[0])
    assert "Top player: Ann" in reveal
    assert "100% (1)" in reveal

    await void(server, 3)
    assert await points(server) == {"Admin": 100, "Ann": 100}
    assert await streak_of(server, server.admin) == 2
    counted = f"SELECT answers FROM scores WHERE period = '{ALL_TIME.key}'"
    assert await server.rows(counted) == [(1,), (1,)]
    planned = await server.slash(server.admin, "season-admin create", name="Cup", start="2 March")
    assert "**Cup** runs" in text_of(planned)
    await server.db.read(check_totals, server.guild.id)


async def test_another_admin_scores_unless_they_look_at_the_answer(server):
    await server.start_daily()
    await write_question(server, explanation="It is forced.")
    careful, curious = server.add_admin(server.guild), server.add_admin(server.guild)
    for admin in (careful, curious):
        preview = await choose(admin, await server.slash(admin, "daily queue"))
        assert not any(hint in text_of(preview) for hint in ("forced", "✅", "CQ-"))
    assert "It is forced." in text_of(await server.click(curious, preview, "Show the answer"))

    await server.wait(DAY)
    assert "100 points" in text_of(await server.answer(careful, server.daily))
    assert "scores no points" in text_of(await server.answer(curious, server.daily))


async def test_an_own_question_is_marked_private_to_the_server_and_unrated(server):
    await server.start_daily()
    await write_question(server)
    await server.wait(DAY)
    assert "Written by Admin" in text_of(server.daily)
    answer = await server.answer(server.ann, server.daily, right=False)
    assert "not computed" in text_of(answer)
    assert "Read the lesson" not in labels_of(answer)
    assert not await server.rows("SELECT * FROM rated_answers")
    assert not await server.rows("SELECT * FROM review_cards")
    assert text_of(await server.slash(server.ann, "profile"))

    spot = (await server.scenario_of(server.daily)).id
    await server.wait(DAY)
    stranger = server.actor_of(server.bob, guild=server.env.create_guild("Elsewhere"))
    assert await server.db.read(scenarios.find, spot, stranger) is None
    reopened = await server.slash(server.bob, "drill", id=spot)
    assert "Small blind** is right" in text_of(await server.answer(server.bob, reopened))


async def test_the_longest_question_stays_text_and_fits_every_message(server):
    await server.start_daily()
    answers = [mark * 80 for mark in "*_`~|"]
    await write_question(
        server, "@everyone" + "*" * 491, right=answers[0], wrong="\n".join(answers[1:]), explanation="_" * 800
    )
    await server.wait(DAY)
    assert server.daily.embeds[0].description.splitlines()[0] == "@\u200beveryone" + "\\*" * 491
    assert labels_of(server.daily) == list("ABCDE")
    listed = [line.split()[1] for line in server.daily.embeds[0].description.splitlines()[1:6]]
    assert sorted(line.replace("\\", "") for line in listed) == sorted(answers)
    for n in range(9):
        await server.answer(server.add_member("_" * 31 + str(n)), server.daily)
    await server.answer(server.ann, server.daily, right=False)
    await server.wait(DAY)
    assert "drawn by lot" in text_of(server.posts("#2: the answer")[0])


@pytest.mark.parametrize(
    ("wrong", "cause"), [("small BLIND", "twice"), ("a\nb\nc\nd\ne", "1 to 4"), ("x" * 81, "too long")]
)
async def test_a_bad_question_is_refused_and_the_typing_handed_back(server, wrong, cause):
    await server.start_daily()
    refusal = await write_question(server, wrong=wrong)
    assert cause in text_of(refusal)
    again = await server.admin.click(refusal, label="Open the form again")
    assert wrong in [label["component"].get("value") for label in again.modal["components"]]


async def test_a_toss_up_a_price_with_no_draw_and_a_repeat_are_not_queued(server):
    await server.start_daily()
    toss_up = await queue_result(server, "potodds", pot="100", bet="32", outs=9, street="turn")
    assert "toss-up" in toss_up.content
    assert QUEUE not in labels_of(await server.slash(server.admin, "potodds", pot="100", bet="50"))
    result = await server.slash(server.admin, "potodds", pot="100", bet="100", hand="8d7d", board="Kd2dQc")
    assert "1st in the queue" in text_of(await server.click(server.admin, result, QUEUE))
    assert "already queued" in (await server.click(server.admin, result, QUEUE)).content
    await server.wait(DAY)
    assert "already been a daily" in (await server.click(server.admin, result, QUEUE)).content


async def test_only_this_servers_admins_can_touch_the_queue(server):
    await server.start_daily()
    result = await server.slash(server.ann, "potodds", pot="100", bet="100", outs=4)
    assert QUEUE not in labels_of(result)
    assert QUEUE not in labels_of(await server.slash(server.admin, "pushfold", stacks="10 10"))
    preview = await write_question(server)
    calculation, spot = (int(buttons_of(each)[0]["custom_id"].split(":")[1]) for each in (result, preview))
    queue, ann = SpotQueue(server.bot.ports), server.actor_of(server.ann)
    stranger = server.actor_of(server.bob, is_admin=True, guild=server.env.create_guild("Elsewhere"))

    for step, argument in ((queue.add_calculation, calculation), (queue.add_question, Draft("q", "a", "b"))):
        with pytest.raises(UserError, match="Manage Server"):
            await step(ann, argument)
    for step in (queue.preview, queue.show_answer, queue.remove):
        for actor, refusal in ((ann, "Manage Server"), (stranger, "not in this server's queue")):
            with pytest.raises(UserError, match=refusal):
                await step(actor, spot)

    assert "No spots are queued" in text_of(await server.click(server.admin, preview, "Remove"))
    await server.wait(DAY)
    assert (await server.scenario_of(server.daily)).topic == "pot-odds"


async def test_a_full_queue_is_listed_whole_and_takes_no_more(server):
    await server.start_daily()
    queue, admin = SpotQueue(server.bot.ports), server.actor_of(server.admin, is_admin=True)
    for n in range(MAX_QUEUED):
        await queue.add_question(admin, Draft("Which is right? " * 30, f"This {n}", "That"))
    assert f"**{MAX_QUEUED}.**" in text_of(await server.slash(server.admin, "daily queue"))
    assert "queue is full" in (await server.slash(server.admin, "daily question")).content


async def test_a_seasons_topics_replace_the_servers_while_it_runs(server):
    await server.start_daily()
    day = date(2026, 3, 3)
    await server.db.write(seasons.add, Season(server.guild.id, Span(day, day), "M day", ("m-ratio",)))
    assert "used instead:** M-ratio" in text_of(await server.slash(server.admin, "daily status"))
    await server.wait(DAY)
    await server.wait(DAY)
    topics = [(await server.scenario_of(post)).topic for post in server.challenges()]
    assert topics == ["pot-odds", "m-ratio", "pot-odds"]
