"""Whatever a member can have the bot post: mutes, limits, and names that stay text."""

import asyncio
import json

import pytest

from core.answers.public_posts import MOST_POSTS, PublicPosts
from core.answers.store import public_posts
from core.answers.store.public_posts import WINDOW
from core.errors import UserError
from core.features.quiz.service.play import MOST_STARTS
from core.text import escape, plain
from tests.support.histories import folded_around
from tests.support.server import DAY, reply_of, text_of


def public(server):
    return [message for message in server.channel.history() if not message.flags.ephemeral]


async def mute(server):
    channel = server.bot.get_channel(server.channel.id)
    await channel.set_permissions(channel.guild.me, send_messages=True)
    await channel.set_permissions(channel.guild.default_role, send_messages=False)
    await server.env.settle()


async def daily_result(server, member):
    result = await server.answer(member, await server.start_daily())
    return lambda: member.click(result, label="Post without spoilers")


async def calculation(server, member):
    result = await server.slash(member, "mratio", stack="5000", blinds="100/200")
    return lambda: member.click(result, label="Share in channel")


async def drill(server, member):
    result = await server.answer(member, await server.slash(member, "drill", topic="outs"))
    return lambda: member.click(result, label="Share")


async def poll(server, member):
    review = await server.slash(member, "review", file=("hands.txt", folded_around([1000] * 6).encode()))
    controls = (control for row in review.components for control in row["components"])
    button = next(control for control in controls if control["custom_id"].startswith("review-ask"))
    return lambda: member.click(review, custom_id=button["custom_id"])


@pytest.mark.parametrize("offer", [daily_result, calculation, drill, poll])
async def test_a_public_button_posts_once_through_a_restart_and_never_for_the_muted(server, offer):
    member = server.add_member("discord.gg/abc")
    press = await offer(server, member)
    before = len(public(server))
    await press()
    await server.restart()
    for _ in range(3):
        assert "a moment ago" in reply_of(await press()).content
    assert len(public(server)) == before + 1
    assert "discord.gg" not in text_of(public(server)[-1])

    await server.sleep(WINDOW)
    await mute(server)
    assert "can't post in this channel" in reply_of(await press()).content
    assert len(public(server)) == before + 1


async def test_a_member_has_a_few_posts_in_ten_minutes_whatever_they_share(server):
    for _ in range(MOST_POSTS + 1):
        last = await (await calculation(server, server.ann))()
    assert "which is the limit" in reply_of(last).content
    await (await calculation(server, server.bob))()
    assert len(public(server)) == MOST_POSTS + 1
    await server.sleep(WINDOW)
    await (await calculation(server, server.ann))()
    assert len(public(server)) == MOST_POSTS + 2
    await server.db.write(public_posts.forget_old, server.env.now())
    assert await server.rows("SELECT member_id FROM public_posts") == [(server.ann.id,)]


async def test_25_presses_at_once_make_one_post(server):
    async def press():
        async with PublicPosts(server.bot.ports).turn(server.actor_of(server.ann), "share:1"):
            return "posted"

    outcomes = await asyncio.gather(*(press() for _ in range(25)), return_exceptions=True)
    assert outcomes.count("posted") == 1
    assert sum(isinstance(outcome, UserError) for outcome in outcomes) == 24


async def test_starting_and_stopping_a_quiz_cannot_flood_and_a_refusal_costs_nothing(server):
    for _ in range(MOST_STARTS):
        await server.slash(server.ann, "quiz start")
        await server.tick()
        assert "already running" in (await server.slash(server.bob, "quiz start")).content
        await server.slash(server.ann, "quiz stop")
        await server.tick()
    assert "which is the limit" in (await server.slash(server.ann, "quiz start")).content
    await server.tick()
    assert len(public(server)) == 2 * MOST_STARTS
    await server.slash(server.bob, "quiz start")
    await server.tick()
    assert len(public(server)) == 2 * MOST_STARTS + 1


async def test_a_muted_member_starts_no_contest_and_a_name_is_no_invite(server):
    rival = server.add_member("discord.gg/abc")
    sent = await server.slash(rival, "duel", member=server.ann, topic="m-ratio")
    await server.tick()
    await server.answer(server.ann, await server.click(server.ann, public(server)[-1], "Play"))
    await server.wait(2 * DAY)
    result, before = public(server)[-1], len(public(server))

    await mute(server)
    for refusal in (
        await server.click(rival, result, "Rematch"),
        await server.slash(rival, "duel", member=server.bob),
        await server.slash(rival, "quiz start"),
    ):
        assert "can't post in this channel" in refusal.content
    await server.tick()
    assert len(public(server)) == before
    shown = json.dumps([text_of(message) for message in (sent, *public(server))])
    assert "gg/abc" in shown
    assert "discord.gg" not in shown


@pytest.mark.parametrize(
    "name", ["discord.gg/abc", "DISCORD.GG/abc", "discordapp.com/invite/abc", "www.example.com", "bit.ly/abc"]
)
def test_a_bare_address_is_broken_for_discord_and_reads_the_same(name):
    assert name[: name.index(".") + 1] not in escape(name)
    assert plain(escape(name)) == name


async def test_no_file_goes_in_a_first_response(server):
    await server.answer(server.ann, await server.start_daily(topic="outs"))
    assert (await server.slash(server.ann, "today")).attachments
    await (await drill(server, server.ann))()
    first = [request.json for request in server.env.http_requests if request.path.endswith("/callback")]
    assert public(server)[-1].attachments
    assert not [each for each in first if each.get("data", {}).get("attachments")]
