"""The demo's simulated members, in a quiz and a duel."""

from bot.demo.members import DemoMember, play_contests
from tests.support.contests import SECOND, count_of
from tests.support.server import text_of


async def let_them_play(server, seconds):
    members = [DemoMember(server.actor_of(member), skill=1) for member in (server.bob, server.cy)]
    for _ in range(seconds):
        await server.sleep(SECOND)
        await play_contests(server.bot.ports, members)
        await server.tick()


async def test_the_members_think_and_then_join_the_shortest_quiz(server):
    await server.slash(server.ann, "quiz start", topics="pot-odds", length=1, seconds=10)
    await let_them_play(server, 12)
    assert server.posts("Question 1")
    assert await count_of(server, "attempts") == 0
    await let_them_play(server, 9)
    assert "100% (2)" in text_of(server.posts("Answer 1")[0])


async def test_the_challenged_member_plays_their_half_a_spot_at_a_time(server):
    sent = await server.slash(server.ann, "duel", member=server.bob, topic="pot-odds")
    await let_them_play(server, 7)
    assert 1 <= await count_of(server, "attempts") < 5
    await let_them_play(server, 28)
    shown = await server.click(server.ann, sent, "Play")
    for _ in range(5):
        shown = await server.answer(server.ann, shown, right=False)
    assert "Winner: **Bob**" in text_of(shown)
