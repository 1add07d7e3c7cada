"""Details and Show the working."""

from datetime import timedelta

from tests.support.freezing import press
from tests.support.server import DAY, text_of

SEALED = "still being played"


async def working(server, member, scenario):
    return text_of(await press(server, member, f"working:{scenario.id}"))


async def test_details_are_private_and_hold_what_is_given_but_no_part_of_the_answer(server):
    daily = await server.start_daily(topic="semi-bluff")
    scenario = await server.scenario_of(daily)
    assert not any(line in text_of(daily) for line in scenario.assumptions)

    result = await server.ann.click(daily, label="Details")
    details = [message for message in (result.response, *result.followups) if message]
    assert all(message.ephemeral for message in details)
    text = "\n".join(map(text_of, details))
    assert all(line in text for line in scenario.assumptions)
    secrets = (*scenario.working, *(option.explanation for option in scenario.options))
    assert not any(secret in text for secret in secrets)
    assert await server.rows("SELECT 1 FROM attempts") == []


async def test_a_dailys_working_opens_to_those_who_have_answered_and_then_to_all(server):
    daily = await server.start_daily()
    scenario = await server.scenario_of(daily)
    await server.answer(server.ann, daily)
    assert scenario.working[0] in await working(server, server.ann, scenario)
    assert SEALED in await working(server, server.bob, scenario)

    await server.wait(DAY)
    reveal = server.posts("#1: the answer")[0]
    assert scenario.working[0] in text_of(await server.click(server.bob, reveal, "Show the working"))


async def test_a_quiz_questions_working_stays_sealed_from_those_who_have_answered(server):
    await server.slash(server.ann, "quiz start", topics="pot-odds")
    await server.tick()
    await server.wait(timedelta(seconds=15))
    (question,) = server.posts("Question 1")
    await server.answer(server.ann, question)
    assert SEALED in await working(server, server.ann, await server.scenario_of(question))


async def test_another_members_drill_has_no_details_to_show(server):
    scenario = await server.scenario_of(await server.slash(server.ann, "drill", topic="outs"))
    assert "no longer here" in text_of(await press(server, server.bob, f"details:{scenario.id}"))


async def test_details_draw_the_shovers_range(server):
    drill = await server.slash(server.ann, "drill", topic="call-shove", level="beginner")
    details = await server.click(server.ann, drill, "Details")
    assert details.attachments and "`" not in text_of(details)


async def test_a_duels_working_stays_sealed_from_the_player_who_has_answered(server):
    sent = await server.slash(server.ann, "duel", member=server.bob, topic="pot-odds")
    await server.tick()
    spot = await server.click(server.ann, sent, "Play")
    scenario = await server.scenario_of(spot)
    await server.answer(server.ann, spot)
    assert SEALED in await working(server, server.ann, scenario)
