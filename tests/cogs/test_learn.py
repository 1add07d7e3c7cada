from core.drills.syllabus import TOPICS
from tests.support.server import buttons_of, labels_of, reply_of, text_of


def title(message):
    return message.embeds[0].title


async def choose(member, message, custom_id, value):
    return reply_of(await member.select(message, [value], custom_id=custom_id))


async def test_the_list_has_every_lesson_in_order_and_opens_one(server):
    index = await server.slash(server.ann, "learn")
    assert index.ephemeral
    assert "1. **Hand rankings**" in text_of(index)
    assert f"{len(TOPICS)}. **Tournament stages**" in text_of(index)
    assert title(await choose(server.ann, index, "learn", "pot-odds")) == "The price of a call"
    assert (
        title(await server.click(server.ann, index, "Start at the beginning")) == "The five strongest hands"
    )


async def test_pages_turn_in_place_even_after_a_restart(server):
    first = await server.slash(server.ann, "learn", topic="side-pots")
    assert buttons_of(first)[0]["disabled"]
    await server.restart()
    second = await server.click(server.ann, first, "Next")
    assert (second.id, title(second), len(second.attachments)) == (first.id, "Paying each pot", 1)
    last = await choose(server.ann, second, "learn-page:side-pots", "2")
    assert "page 3 of 3" in text_of(last)
    assert buttons_of(last)[1]["disabled"]
    assert not last.attachments
    back = await server.click(server.ann, last, "Previous")
    assert title(back) == "Paying each pot"
    following = await server.click(server.ann, back, "Next lesson")
    assert "Lesson 4: Variants · page 1" in text_of(following)
    assert title(await server.click(server.ann, following, "All lessons")) == "Lessons"


async def test_the_last_lesson_offers_no_next_one(server):
    assert "Next lesson" not in labels_of(await server.slash(server.ann, "learn", topic="tournament-stage"))


async def test_a_lesson_leads_to_its_drill_and_a_wrong_answer_back_to_the_lesson(server):
    lesson = await server.slash(server.ann, "learn", topic="pot-odds")
    question = await server.click(server.ann, lesson, "Drill this")
    assert (await server.scenario_of(question)).topic == "pot-odds"
    answer = await server.answer(server.ann, question, right=False)
    again = await server.click(server.ann, answer, "Read the lesson")
    assert title(again) == "The price of a call"
    assert again.id != answer.id


async def test_a_term_is_completed_by_its_alias_and_links_to_the_page_that_teaches_it(server):
    offered = await server.ann.autocomplete(server.channel, "learn", "term", "mdf")
    assert [(each["name"], each["value"]) for each in offered] == [
        ("MDF (Minimum defence)", "Minimum defence")
    ]
    assert len(await server.ann.autocomplete(server.channel, "learn", "term", "")) == 25
    entry = await server.slash(server.ann, "learn", term="mdf")
    assert title(entry) == "Minimum defence"
    assert title(await server.click(server.ann, entry, "Lesson: Pot odds")) == "Bluffing and defending"


async def test_an_unknown_term_or_both_options_get_advice(server):
    assert "Did you mean `Kicker`" in (await server.slash(server.ann, "learn", term="kiker")).content
    assert "not both" in (await server.slash(server.ann, "learn", topic="outs", term="outs")).content


async def test_charts_are_solved_for_the_table_chosen(server):
    lesson = await server.slash(server.ann, "learn", topic="push-fold")
    chart = await server.click(
        server.ann, await choose(server.ann, lesson, "learn-page:push-fold", "3"), "Charts"
    )
    assert title(chart) == "Push/fold chart: 6 players, 10bb each"
    chart = await choose(server.ann, chart, "learn-chart:players", "2-10-none-2")
    assert text_of(chart).split("```")[1].split()[-3:] == ["SB", "58.3%", "37.4%"]
    assert len(chart.attachments) == 1
    chart = await choose(server.ann, chart, "learn-chart:stacks", "2-20-none-2")
    assert "a small raise usually beats a shove" in text_of(chart)


async def test_it_works_in_a_dm(server):
    user = server.env.create_user("Dee")
    first = reply_of(await user.slash("learn", topic="outs"))
    assert title(reply_of(await user.click(first, label="Next"))) == "Read hand and board together"
