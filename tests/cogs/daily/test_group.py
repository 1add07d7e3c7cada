import asyncio

from core.features.daily.service.play import DailyPlay
from core.features.daily.store import dailies
from core.features.recap.service import Recaps
from core.runtime.actor import Actor
from tests.support.daily import HOUR, MINUTE, hide, void
from tests.support.server import DAY, buttons_of, text_of

SHARE = "Post without spoilers"


async def play_days(server, days, is_right):
    """Ann, Bob and Cy answer. `is_right` takes the day, counted from 0, and the member."""
    for day in range(days):
        for member in (server.ann, server.bob, server.cy):
            await server.answer(member, server.daily, is_right(day, member))
        await server.wait(DAY)


async def test_the_reveal_names_top_players_but_not_hidden_ones(server):
    daily = await server.start_daily()
    for member, right in ((server.ann, True), (server.bob, True), (server.cy, False)):
        await server.answer(member, daily, right)
    await server.answer(server.add_member("*Di*"), daily)
    await hide(server, server.bob)
    await server.wait(DAY)
    assert "3 players found it, including \\*Di\\*, Ann\n" in text_of(server.posts("the answer")[0])


async def test_a_tie_of_fifty_is_counted_and_drawn_by_lot(server):
    await server.start_daily()
    posting = (await server.db.read(dailies.latest, server.guild.id)).posting
    best, play = posting.scenario.options.index(posting.scenario.best), DailyPlay(server.bot.ports)
    for n in range(50):
        await play.answer(Actor(1000 + n, f"P{n:02}", server.guild.id), posting.id, best)
    await server.wait(DAY)
    reveal = text_of(server.posts("the answer")[0])
    names = reveal.split("50 players found it. 8 of them, drawn by lot: ")[1].splitlines()[0].split(", ")
    assert len(set(names)) == 8
    assert names != [f"P{n:02}" for n in range(8)]


async def test_the_server_streak_needs_anyone_and_an_excused_day_does_not_break_it(server):
    await server.start_daily()
    for member in (server.ann, server.bob, None, server.cy):
        if member:
            await server.answer(member, server.daily, right=False)
        await server.wait(DAY)
    second, third, fourth = map(text_of, server.posts("the answer")[1:])
    assert "Server streak: **2 days**" in second
    assert "Nobody found the best answer" in second
    assert "Server streak" not in third
    assert "Server streak: **1 day**" in fourth

    await void(server, 3)
    assert "Server streak: **3 days**" in text_of(await server.slash(server.ann, "streak"))


async def test_a_shared_result_is_the_same_for_right_and_wrong_until_the_close(server):
    await server.start_daily()
    await play_days(server, 1, lambda day, member: True)
    right = await server.answer(server.ann, server.daily)
    wrong = await server.answer(server.bob, server.daily, right=False)
    await server.restart()
    ann, bob = await server.click(server.ann, right, SHARE), await server.click(server.bob, wrong, SHARE)
    assert not ann.ephemeral
    assert text_of(ann).replace("Ann", "Bob") == text_of(bob)
    assert "✅🔒" in ann.content

    await server.wait(DAY)
    assert "best, 100 points" in (await server.click(server.ann, right, SHARE)).content
    await hide(server, server.ann)
    assert (await server.click(server.ann, right, SHARE)).ephemeral


async def test_the_recap_follows_sundays_reveal_once(server):
    await server.start_daily()
    await play_days(server, 6, lambda day, member: day != 2 or member is server.ann)
    await server.answer(server.ann, server.daily)
    await server.wait(DAY - MINUTE)
    assert not server.posts("The week of")

    await server.wait(MINUTE)
    await server.restart()
    await asyncio.gather(*[chore.run() for _ in "ab" for chore in await Recaps(server.bot.ports).chores()])
    await server.wait(HOUR)
    (recap,) = server.posts("The week of 2–8 Mar 2026")
    assert recap.id > server.posts("#7: the answer")[0].id
    assert "3 players gave 19 answers to 7 dailies, and got **89%** right" in text_of(recap)
    assert "**Daily #3** (Wednesday, Pot odds): 1 of 3 right" in text_of(recap)
    assert "Most improved" not in text_of(recap)
    assert "None stands out" in text_of(recap)


async def test_the_recap_finds_the_improver_and_a_planted_weak_topic(server):
    await server.start_daily(topic="pot-odds, m-ratio")
    for day in range(14):
        weak = (await server.scenario_of(server.daily)).topic == "m-ratio"
        await play_days(server, 1, lambda _, m, weak=weak, day=day: not weak or (m is server.cy and day >= 7))
    await server.wait(MINUTE)

    recap = server.posts("The week of 9–15 Mar")[0]
    assert "**Cy**: 7 of 7 right, up from" in text_of(recap)
    assert "Weakest topic\n**M-ratio**" in text_of(recap)
    assert buttons_of(recap)[0]["custom_id"] == "deal:m-ratio:"
    drill = await server.click(server.bob, recap, "Drill: M-ratio")
    assert (await server.scenario_of(drill)).topic == "m-ratio"


async def test_a_week_whose_only_answers_were_voided_has_no_recap(server):
    await server.sleep(6 * DAY)
    await server.answer(server.ann, await server.start_daily())
    await void(server, 1)
    await server.wait(DAY)
    await server.wait(MINUTE)
    assert server.posts("the answer")
    assert not server.posts("The week of")
