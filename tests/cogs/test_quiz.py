import asyncio
from collections import Counter
from datetime import timedelta

import discord
import pytest

from core.errors import UserError
from core.features.contests.rules import Programme
from core.features.quiz import store as quiz_store
from core.features.quiz.service.cycle import QuizCycle
from core.features.quiz.service.play import QuizPlay
from core.runtime.actor import Actor
from tests.support.contests import SECOND, count_of, delete_channel, erase
from tests.support.server import buttons_of, text_of

TIME_ALLOWED = 30 * SECOND
READING = 45 * SECOND


def latest(server, part):
    return server.posts(part)[-1]


def parts(server):
    return [post.embeds[0].title.partition(" · ")[2] for post in server.posts("Quiz #")]


def posting_id(question):
    return int(buttons_of(question)[0]["custom_id"].split(":")[1])


async def announce(server, **options):
    await server.slash(
        server.ann, "quiz start", **{"topics": "pot-odds", "seconds": 30, "length": 2, **options}
    )
    await server.tick()


async def start(server, **options):
    """Ann hosts. Returns the first question."""
    await announce(server, **options)
    await server.wait(10 * SECOND)
    return latest(server, "Question 1")


async def next_question(server):
    await server.wait(TIME_ALLOWED)
    await server.wait(READING)
    return latest(server, "Question")


async def final_standings(server):
    await next_question(server)
    return text_of(latest(server, "Final standings"))


async def running(server):
    return await server.db.read(quiz_store.running_in, server.channel.id)


async def test_a_quiz_asks_reveals_and_ranks_by_quality_and_then_speed(server):
    first = await start(server, topics="pot-odds, m-ratio", level="beginner")
    await server.answer(server.cy, first, right=False)
    await server.sleep(4 * SECOND)
    await server.answer(server.bob, first)
    await server.sleep(5 * SECOND)
    await server.answer(server.ann, first)
    await server.wait(20 * SECOND)
    assert not server.posts("Answer")

    await server.wait(SECOND)
    reveal, scenario = text_of(latest(server, "Answer 1")), await server.scenario_of(first)
    assert "67% (2)" in reveal
    assert scenario.best.explanation in reveal
    working = text_of(await server.click(server.admin, latest(server, "Answer 1"), "Show the working"))
    assert all(option.explanation in working for option in scenario.options)
    assert "🥇 Bob · **100** · 4 s\n🥈 Ann · **100** · 9 s\n🥉 Cy" in reveal

    await server.wait(14 * SECOND)
    assert not server.posts("Question 2")
    await server.wait(READING)
    second = latest(server, "Question 2")
    assert {scenario.topic, (await server.scenario_of(second)).topic} == {"pot-odds", "m-ratio"}
    await server.sleep(29 * SECOND)
    await server.answer(server.ann, second)
    await server.wait(SECOND)
    await server.wait(READING)

    final = latest(server, "Final standings")
    assert "Winner: **Ann**, with 200 of 200 points" in text_of(final)
    assert "**2nd** of 3" in text_of(await server.click(server.bob, final, "My place"))
    assert await count_of(server, "scores") == await count_of(server, "streaks") == 0
    assert await running(server) is None


async def test_nothing_gives_a_live_answer_away_and_the_first_click_stands(server):
    question = await start(server)
    scenario = await server.scenario_of(question)
    wrong = await server.answer(server.ann, question, right=False)
    right = await server.answer(server.bob, question)
    assert wrong.ephemeral
    assert not right.embeds
    assert text_of(wrong).split("**")[::2] == text_of(right).split("**")[::2]
    assert "first answer stands" in text_of(await server.answer(server.ann, question))
    assert "still being played" in text_of(await server.slash(server.ann, "drill", id=scenario.id))

    await server.wait(TIME_ALLOWED)
    assert "🥇 Bob · **100**\n🥈 Ann" in text_of(latest(server, "Answer 1"))
    assert "scored no points" in text_of(await server.answer(server.cy, question))
    assert "That was your answer" in text_of(await server.answer(server.ann, question))
    assert await count_of(server, "attempts") == 2
    assert scenario.question in text_of(await server.slash(server.ann, "drill", id=scenario.id))


async def test_my_place_leaves_out_the_live_question(server):
    await start(server)
    second = await next_question(server)
    await server.answer(server.bob, second)
    assert "no place" in text_of(await server.click(server.bob, latest(server, "Answer 1"), "My place"))


async def test_simultaneous_starts_clicks_and_chores_each_count_once(server):
    play, ann = QuizPlay(server.bot.ports), server.actor_of(server.ann)
    starts = [play.start(ann, Programme(("pot-odds",)), 1, 30) for _ in range(4)]
    assert sum(isinstance(r, UserError) for r in await asyncio.gather(*starts, return_exceptions=True)) == 3
    quiz, cycles = await running(server), [QuizCycle(server.bot.ports) for _ in range(3)]
    for pause in (10, 30, 10, 0):
        await asyncio.gather(*(cycle.advance(quiz.id) for cycle in cycles))
        if pause == 30:
            spot = posting_id(latest(server, "Question 1"))
            await asyncio.gather(*(play.answer(ann, spot, n % 2) for n in range(8)))
        await server.sleep(pause * SECOND)
    assert parts(server) == ["Get ready", "Question 1 of 1", "Answer 1 of 1", "Final standings"]
    assert await count_of(server, "attempts") == 1


@pytest.mark.parametrize("downtime", [SECOND, timedelta(minutes=5)])
async def test_a_restart_in_mid_question_loses_no_answer_and_gives_the_time_again(server, downtime):
    first = await start(server)
    scenario = await server.scenario_of(first)
    await server.answer(server.ann, first)
    await server.sleep(downtime)
    await server.restart()
    assert "still being played" in text_of(await server.slash(server.bob, "drill", id=scenario.id))
    await server.wait(29 * SECOND)
    assert "clock has started again" in latest(server, "Question 1").content

    await server.answer(server.bob, first)
    await server.wait(TIME_ALLOWED)
    await server.restart()
    await server.wait(READING)
    await server.answer(server.bob, latest(server, "Question 2"))
    assert "🥇 Bob · **200**\n🥈 Ann · **100**" in await final_standings(server)
    assert len(parts(server)) == len(set(parts(server))) == 6


async def test_after_a_long_outage_the_quiz_ends_with_the_answers_that_it_has(server):
    await server.answer(server.bob, await start(server, length=5))
    await server.sleep(timedelta(hours=3))
    await server.restart()
    await server.tick()
    assert parts(server) == ["Get ready", "Question 1 of 5", "Answer 1 of 5", "Final standings"]
    assert "away too long" in text_of(latest(server, "Final"))
    assert "Winner: **Bob**, with 100 of 100" in text_of(latest(server, "Final"))


async def test_the_clock_starts_when_the_question_is_really_up(server, logged_errors):
    await announce(server)
    server.env.inject_error("POST", "/channels/*/messages", status=503)
    await server.wait(10 * SECOND)
    await server.wait(SECOND)
    assert len(logged_errors) == 1
    assert not server.posts("Question")
    logged_errors.clear()

    await server.wait(60 * SECOND)
    await server.wait(TIME_ALLOWED - SECOND)
    assert "🔒" in text_of(await server.answer(server.bob, latest(server, "Question 1")))
    await server.wait(SECOND)
    assert "Bob · **100**" in text_of(latest(server, "Answer 1"))


async def test_200_players_cost_one_reply_each_and_no_edits(server):
    players = [server.add_member(f"Player {n}") for n in range(200)]
    await server.env.settle()
    question = await start(server, length=1)
    before = len(server.env.http_requests)
    for n, player in enumerate(players):
        await server.answer(player, question, right=n % 4 == 0)
    during = server.env.http_requests[before:]
    assert len(during) == 200
    assert all(request.path.endswith("/callback") for request in during)

    assert "…and 190 more." in await final_standings(server)
    assert "25% (50)" in text_of(latest(server, "Answer 1"))
    in_channel = Counter(r.method for r in server.env.http_requests if r.path.startswith("/channels/"))
    assert in_channel == {"POST": 4, "PATCH": 2}


async def test_only_the_host_or_an_admin_stops_it_and_the_cut_question_scores_nothing(server):
    await server.answer(server.bob, await start(server, length=5))
    second = await next_question(server)
    assert "already running" in text_of(await server.slash(server.bob, "quiz start"))
    assert "host or an admin" in text_of(await server.slash(server.bob, "quiz stop"))
    assert "host or an admin" in text_of(
        await server.click(server.bob, latest(server, "Get ready"), "Stop quiz")
    )

    await server.answer(server.ann, second)
    await server.click(server.ann, latest(server, "Answer 1"), "Stop quiz")
    assert "no more answers" in text_of(await server.answer(server.cy, second))
    await server.tick()
    assert "scores no points" in text_of(latest(server, "Answer 2"))
    assert "Winner: **Bob**, with 100 of 100" in text_of(latest(server, "Final"))

    await announce(server)
    await server.slash(server.admin, "quiz stop")
    await server.tick()
    assert "stopped early" in text_of(latest(server, "Quiz #2 · Final"))
    assert "No quiz is running" in text_of(await server.slash(server.admin, "quiz stop"))


async def test_the_host_can_cut_the_reading_time_but_not_a_question(server):
    await server.answer(server.bob, await start(server))
    await server.wait(TIME_ALLOWED)
    reveal = latest(server, "Answer 1")
    assert "host or an admin" in text_of(await server.click(server.bob, reveal, "Next now"))
    await server.ann.click(reveal, label="Next now")
    await server.tick()
    assert "already been asked" in text_of(await server.click(server.ann, reveal, "Next now"))
    await server.tick()
    assert parts(server)[-1] == "Question 2 of 2"


async def test_it_stops_by_itself_when_nobody_plays(server):
    await start(server, length=20)
    await next_question(server)
    assert "2 questions with no answers" in await final_standings(server)
    assert len(server.posts("Question")) == 2


async def test_a_deleted_question_is_survived_and_a_deleted_channel_ends_the_quiz(server):
    first = await start(server, length=5)
    await server.answer(server.bob, first)
    await server.bot.get_channel(server.channel.id).get_partial_message(first.id).delete()
    assert "Question 2" in text_of(await next_question(server))
    await delete_channel(server)
    await server.wait(TIME_ALLOWED)
    assert await running(server) is None


async def test_erasing_the_host_and_hiding_a_player_break_nothing(server):
    first = await start(server)
    for member in (server.ann, server.bob, server.cy):
        await server.answer(member, first)
    await erase(server, server.ann)
    await server.slash(server.cy, "privacy hide")
    await server.answer(server.bob, await next_question(server))
    final = await final_standings(server)
    assert "🥇 Bob · **200**\n🥈 Anonymous · **100**" in final
    assert "Ann" not in final


async def test_another_server_cannot_reach_the_quiz(server):
    question, play = await start(server), QuizPlay(server.bot.ports)
    outsider, quiz = Actor(5, "Eve", 6, 7, is_admin=True), await running(server)
    for act in (
        play.answer(outsider, posting_id(question), 0),
        play.stop(outsider, quiz.id),
        play.place(outsider, quiz.id),
    ):
        with pytest.raises(UserError, match="no longer here"):
            await act


async def test_bad_options_and_a_shut_channel_are_refused_first(server):
    assert "no topic `chess`" in text_of(await server.slash(server.ann, "quiz start", topics="outs, chess"))
    for length, seconds in ((0, 30), (21, 30), (5, 9), (5, 301)):
        with pytest.raises(UserError, match="like `"):
            await QuizPlay(server.bot.ports).start(server.actor_of(server.ann), Programme(), length, seconds)
    bare = {server.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    server.channel = server.guild.create_text_channel("bare", overwrites=bare)
    await server.env.settle()
    assert "Attach Files" in text_of(await server.slash(server.ann, "quiz start"))
    assert "Attach Files" in text_of(await server.slash(server.ann, "duel", member=server.bob))
    assert await count_of(server, "quizzes") == await count_of(server, "duels") == 0
