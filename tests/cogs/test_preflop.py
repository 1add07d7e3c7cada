from tests.support.server import DAY, labels_of, reply_of, text_of


async def choose(server, reply, label):
    menus = [control for row in reply.components for control in row["components"] if "options" in control]
    ((menu, value),) = [(m, each["value"]) for m in menus for each in m["options"] if each["label"] == label]
    return reply_of(await server.ann.select(reply, [value], custom_id=menu["custom_id"]))


async def test_a_member_moves_between_seats_and_opens_the_working(server):
    reply = await server.slash(server.ann, "preflop", stacks="25x3", hand="K5o")
    assert "BTN first in" in text_of(reply) and "Solved for" not in text_of(reply)
    reply = await choose(server, reply, "BB v BTN's raise")
    assert any(label.startswith("/postflop on") for label in labels_of(reply))
    assert "The price" in text_of(await server.click(server.ann, reply, "Show the working"))


async def test_pushfold_leads_to_preflop_in_one_press_and_its_menu_keeps_its_numbers(server):
    reply = await server.slash(server.ann, "pushfold", stacks="20x3", hand="A5s")
    assert reply.components[1]["components"][0]["options"][0]["value"] == "0"
    assert "Raise to 2bb" in text_of(await server.click(server.ann, reply, "Solve it in /preflop"))


async def test_a_solved_hand_can_be_queued_as_a_daily(server):
    await server.start_daily(topic="m-ratio")
    reply = await server.slash(server.admin, "preflop", stacks="25x3", action="BTN raises 2", hand="KK")
    await server.click(server.admin, reply, "Queue as a daily")
    await server.wait(DAY)
    scenario = await server.scenario_of(server.daily)
    assert (scenario.spot["solver"], scenario.spot["arguments"]["seat"]) == ("preflop", "SB")
    assert "Fold" in labels_of(server.daily) and scenario.best.label != "Fold"
