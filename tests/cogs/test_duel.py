import asyncio
from datetime import timedelta

import pytest

from core.errors import UserError
from core.features.contests.rules import Programme
from core.features.duel import store as duel_store
from core.features.duel.service import DuelPlay
from core.runtime.actor import Actor
from tests.support.contests import SECOND, count_of, delete_channel, erase
from tests.support.server import DAY, buttons_of, labels_of, text_of


async def ask(server, member, opponent):
    reply = await server.slash(member, "duel", member=opponent, topic="pot-odds", level="beginner")
    await server.tick()
    return text_of(reply)


async def challenge(server):
    """Ann challenges Bob."""
    await ask(server, server.ann, server.bob)
    return server.posts("Challenge")[-1]


async def play(server, member, post, *rights):
    """Returns each private message in turn, as text, and the last of them."""
    shown = await server.click(member, post, "Play")
    texts = [text_of(shown)]
    for right in rights:
        shown = await server.answer(member, shown, right)
        texts.append(text_of(shown))
    await server.tick()
    return texts, shown


def result(server):
    return text_of(server.posts("Result")[-1])


ALL_RIGHT = (True,) * 5


async def test_both_play_the_same_spots_blind_and_the_result_is_posted_once(server):
    post = await challenge(server)
    assert post.content == server.bob.mention
    first = await server.scenario_of(await server.click(server.ann, post, "Play"))
    anns, waiting = await play(server, server.ann, post, *ALL_RIGHT)
    assert waiting.ephemeral
    assert "**Bob** has answered 0 of 5" in anns[-1]
    assert not any(sign in text for text in anns for sign in ("✅", "points", first.best.explanation))
    assert "still being played" in text_of(await server.slash(server.ann, "drill", id=first.id))
    assert not server.posts("Result")

    await server.sleep(SECOND)
    bobs, summary = await play(server, server.bob, post, False, *ALL_RIGHT[1:])
    assert [text.rpartition(" ")[2] for text in anns[:5]] == [text.rpartition(" ")[2] for text in bobs[:5]]
    assert len({text.rpartition(" ")[2] for text in anns[:5]}) == 5
    await server.wait(3 * DAY)
    (posted,) = server.posts("Result")
    assert posted.content == server.ann.mention
    assert "Winner: **Ann**\n\n✅✅✅✅✅ **500** Ann" in text_of(posted)
    assert "Head to head: Ann 1, Bob 0." in text_of(posted)
    assert await count_of(server, "scores") == await count_of(server, "streaks") == 0

    review = await server.click(server.bob, summary, labels_of(summary)[0])
    assert first.question in text_of(review)
    assert "Ann chose ✅" in text_of(review)
    working = text_of(await server.click(server.bob, review, "Show the working"))
    assert all(option.explanation in working for option in first.options)
    assert first.question in text_of(await server.slash(server.ann, "drill", id=first.id))


async def test_a_restart_in_mid_duel_loses_no_answer(server):
    post = await challenge(server)
    _, third = await play(server, server.ann, post, True, True)
    await play(server, server.bob, post, True)
    await server.restart()
    assert "Spot 4 of 5" in text_of(await server.answer(server.ann, third))
    assert "Spot 2 of 5" in await ask(server, server.bob, server.ann)

    await play(server, server.ann, post, True, True)
    _, last = await play(server, server.bob, post, True, True, True)
    await server.answer(server.bob, last)
    await server.restart()
    await server.tick()
    await server.tick()
    assert len(server.posts("Challenge")) == len(server.posts("Result")) == 1
    assert result(server).count("✅✅✅✅✅ **500**") == 2
    assert "Ann 0, Bob 0, 1 draw" in result(server)


async def test_a_rematch_has_new_spots_and_adds_to_the_record(server):
    post = await challenge(server)
    before, _ = await play(server, server.ann, post, *ALL_RIGHT)
    await play(server, server.bob, post, False, *ALL_RIGHT[1:])
    posted = server.posts("Result")[0]
    assert "two other members" in text_of(await server.click(server.cy, posted, "Rematch"))
    await server.click(server.bob, posted, "Rematch")
    assert "already have a duel open" in text_of(await server.click(server.ann, posted, "Rematch"))
    await server.tick()

    _, again = server.posts("Challenge")
    assert "**Bob** v **Ann**" in text_of(again)
    assert "Pot odds · beginner" in text_of(again)
    after, _ = await play(server, server.ann, again, *ALL_RIGHT)
    await play(server, server.bob, again, False, *ALL_RIGHT[1:])
    assert after[0].rpartition(" ")[2] != before[0].rpartition(" ")[2]
    assert "Head to head: Bob 0, Ann 2." in result(server)


async def test_outsiders_and_second_clicks_change_nothing(server):
    post, service = await challenge(server), DuelPlay(server.bot.ports)
    for label in ("Play", "Decline"):
        assert "two other members" in text_of(await server.click(server.cy, post, label))
    spot = int(buttons_of(await server.click(server.ann, post, "Play"))[0]["custom_id"].split(":")[1])
    for outsider in (server.actor_of(server.cy), Actor(server.ann.id, "Ann", 6, 7)):
        with pytest.raises(UserError, match="two other members"):
            await service.answer(outsider, spot, 0)

    ann = server.actor_of(server.ann)
    replies = await asyncio.gather(*(service.answer(ann, spot, n % 2) for n in range(6)))
    assert sum("first answer stands" in reply.text for reply in replies) == 5
    assert await count_of(server, "attempts") == 1
    early = await service.review(ann, await server.db.read(duel_store.id_of, spot), 1)
    assert early.report.title.endswith("Spot 2 of 5")


async def test_two_challenges_at_once_make_one_duel(server):
    service, programme = DuelPlay(server.bot.ports), Programme(("pot-odds",))
    ann, bob = server.actor_of(server.ann), server.actor_of(server.bob)
    await asyncio.gather(service.challenge(ann, bob, programme), service.challenge(bob, ann, programme))
    assert await count_of(server, "duels") == 1


async def test_a_declined_challenge_counts_for_nobody_and_cannot_be_repeated_at_once(server):
    post = await challenge(server)
    assert "Only the member you challenged" in text_of(await server.click(server.ann, post, "Decline"))
    await server.click(server.bob, post, "Decline")
    await server.tick()
    assert ["declined" in text_of(each) for each in server.posts()] == [True]
    assert "passed on your last challenge" in await ask(server, server.ann, server.bob)

    await server.wait(3 * DAY)
    again = await challenge(server)
    assert "Head to head" not in text_of(again)
    await play(server, server.bob, again, False)
    assert "You accepted" in text_of(await server.click(server.bob, again, "Decline"))


async def test_an_ignored_challenge_is_no_win(server):
    await play(server, server.ann, await challenge(server), *ALL_RIGHT)
    await server.wait(2 * DAY)
    (post,) = server.posts()
    assert "counts for nobody" in text_of(post)
    assert "**500** Ann" in text_of(await server.click(server.ann, post, "Review the spots"))


async def test_walking_out_of_an_accepted_duel_scores_nothing_for_the_rest(server):
    post = await challenge(server)
    await play(server, server.ann, post, *ALL_RIGHT)
    _, third = await play(server, server.bob, post, True, True)
    await server.wait(2 * DAY - SECOND)
    assert not server.posts("Result")
    await server.sleep(SECOND)
    summary = await server.answer(server.bob, third)
    assert "did not count" in text_of(summary)
    await server.tick()
    assert "Winner: **Ann**" in result(server)
    assert "✅✅⬜⬜⬜ **200** Bob" in result(server)
    assert "Not answered" in text_of(await server.click(server.bob, summary, "⬜ 5"))


async def test_nobody_loses_an_unfinished_duel_to_a_long_outage(server):
    post = await challenge(server)
    await play(server, server.bob, post, True)
    await server.wait(3 * DAY)
    assert ["could not be played out" in text_of(each) for each in server.posts()] == [True]


async def test_opponents_must_be_other_people_who_have_not_hidden(server):
    robot = server.guild.add_member(server.env.create_user("Robot", bot=True))
    await server.slash(server.cy, "privacy hide")
    assert "duel yourself" in await ask(server, server.ann, server.ann)
    assert "Bots don't duel" in await ask(server, server.ann, robot)
    assert "not taking duels" in await ask(server, server.ann, server.cy)
    assert "you have hidden yours" in await ask(server, server.cy, server.ann)
    assert not server.posts()


async def test_open_challenges_are_limited_from_a_member_and_to_a_member(server):
    dee = server.add_member("Dee")
    for opponent in (server.bob, server.cy, server.admin):
        await ask(server, server.ann, opponent)
    assert "3 challenges open" in await ask(server, server.ann, dee)
    for member in (server.cy, server.admin):
        await ask(server, member, server.bob)
    assert "already have 3 challenges" in await ask(server, dee, server.bob)
    assert len(server.posts("Challenge")) == 5


@pytest.mark.parametrize("answered_first", [2, 5])
async def test_a_rivals_erasure_leaves_the_other_their_spots_and_review(server, answered_first):
    post = await challenge(server)
    await play(server, server.ann, post, True)
    await play(server, server.bob, post, *ALL_RIGHT[:answered_first])
    await erase(server, server.ann)
    await server.wait(timedelta(minutes=1))
    if answered_first < 5:
        await play(server, server.bob, post, *ALL_RIGHT[answered_first:])
    await server.tick()
    (closed,) = server.posts()
    summary = await server.click(server.bob, closed, "Review the spots")
    assert "**500** Bob" in text_of(summary)
    assert "Ann" not in text_of(closed) + text_of(summary)
    assert "is right" in text_of(await server.click(server.bob, summary, "✅ 1"))


async def test_a_result_waits_for_a_failed_request_and_gives_up_on_a_deleted_channel(server, logged_errors):
    post = await challenge(server)
    await play(server, server.ann, post, *ALL_RIGHT)
    server.env.inject_error("POST", "/channels/*/messages", status=503)
    await play(server, server.bob, post, *ALL_RIGHT)
    assert len(logged_errors) == 1
    logged_errors.clear()
    await server.wait(30 * SECOND)
    assert len(server.posts("Result")) == 1

    await play(server, server.bob, await challenge(server), True)
    await delete_channel(server)
    await server.wait(2 * DAY)
    await server.wait(DAY)
    assert not await server.db.read(duel_store.due, server.env.now() + DAY)
