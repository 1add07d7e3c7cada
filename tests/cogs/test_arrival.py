"""A server's first minute, `/help`, and admin commands that have been granted to other members."""

import discord
import pytest

from core.features.arrival.rules import MAX_ZONE
from core.parsing.schedule import suggest_zones
from tests.support.server import DAY, labels_of, reply_of, text_of

PHONE_CHARACTERS = 550


async def hello_in(server):
    await server.bot.get_cog("ArrivalCog").on_guild_join(server.bot.get_guild(server.guild.id))
    await server.env.settle()
    return server.posts("Hello")[-1]


def prefilled(opened):
    fields = (label["component"] for label in opened.modal["components"])
    return {
        field["custom_id"]: field.get("value")
        or [int(each["id"]) for each in field.get("default_values", ())]
        or [option["value"] for option in field.get("options", ()) if option["default"]]
        for field in fields
    }


async def grant(server, name, settings):
    command = next(command for command in await server.bot.tree.fetch_commands() if command.name == name)
    server.guild.set_command_permissions(command.id, settings)


async def test_a_new_server_gets_one_hello_where_members_talk(server):
    guild = server.env.create_guild("New")
    me = guild.add_member(server.ann.user).guild.roles
    closed = discord.PermissionOverwrite(send_messages=False)
    bots_role = next(role for role in me.values() if role.id != guild.id)
    rules = guild.create_text_channel(
        "rules",
        overwrites={guild.default_role: closed, bots_role: discord.PermissionOverwrite(send_messages=True)},
    )
    hidden = guild.create_text_channel("staff", overwrites={bots_role: closed})
    general = guild.create_text_channel("general")
    await server.env.settle()
    await server.tick()
    await server.restart()
    await server.tick()
    await server.wait(40 * DAY)
    await server.tick()
    assert [len(channel.history()) for channel in (rules, hidden, general, server.channel)] == [0, 0, 1, 0]


async def test_the_hello_leads_to_a_first_daily_and_a_mistake_is_offered_again(server):
    hello, role = await hello_in(server), server.guild.create_role("Students")
    assert "Manage Server" in (await server.click(server.ann, hello, "Set up the daily")).content
    for label in ("I'm new to poker", "Deal me a spot"):
        assert (await server.click(server.ann, hello, label)).ephemeral

    opened = await server.admin.click(hello, label="Set up the daily")
    assert prefilled(opened)["channel"] == [server.channel.id]
    typed = {
        "channel": [server.channel],
        "role": [role],
        "time": "18:30",
        "zone": "Lundon",
        "track": ["cash"],
    }
    mistake = reply_of(await server.admin.submit_modal(opened, typed))
    assert "`Lundon`" in mistake.content
    await server.restart()
    again = await server.admin.click(mistake, label="Open the form again")
    assert prefilled(again) == typed | {"channel": [server.channel.id], "role": [role.id]}

    done = reply_of(await server.admin.submit_modal(again, typed | {"zone": "London"}))
    assert "18:30 Europe/London" in text_of(done)
    assert "**Track:** cash" in text_of(done)
    assert "Posted" in (await server.click(server.admin, done, "Post today's spot now")).content
    assert role.mention in server.daily.content
    later = prefilled(await server.admin.click(await hello_in(server), label="Set up the daily"))
    assert (later["time"], later["zone"], later["role"]) == ("18:30", "Europe/London", [role.id])
    assert later["track"] == ["cash"]
    assert len(server.posts("Hello")) == 1


def test_every_time_zone_fits_the_form():
    assert max(map(len, suggest_zones("/"))) <= MAX_ZONE


async def test_help_fits_a_phone_and_shows_admin_commands_only_to_admins(server):
    for_admin, for_ann = [await server.slash(member, "help") for member in (server.admin, server.ann)]
    assert len(text_of(for_admin)) <= PHONE_CHARACTERS
    assert for_ann.embeds[0].description.startswith("New to poker? Start with `/learn`")
    assert "`/daily` `/season-admin`" in text_of(for_admin)
    assert "Admins" not in text_of(for_ann) + str(for_ann.components)
    lessons = await server.click(server.ann, for_ann, "I'm new to poker")
    assert text_of(lessons) == text_of(await server.slash(server.ann, "learn"))

    await grant(server, "daily", {server.ann: True})
    assert "**Admins** `/daily`\n" in text_of(await server.slash(server.ann, "help"))
    in_a_dm = text_of(reply_of(await server.ann.user.slash("help")))
    assert "`/icm`" in in_a_dm
    assert "`/today`" not in in_a_dm


@pytest.mark.parametrize("taken_back", ["for the role", "for the member", "altogether"])
async def test_a_granted_role_runs_the_daily_and_its_buttons_until_that_is_taken_back(server, taken_back):
    coaches = server.guild.create_role("Coaches")
    coach = server.add_member("Coach", roles=[coaches])
    await grant(server, "daily", {server.guild.default_role: False, coaches: True})
    assert (await coach.click(await hello_in(server), label="Set up the daily")).modal
    done = await server.slash(coach, "daily setup", channel=server.channel, topic="pot-odds")
    assert "is set up" in text_of(done)
    await server.slash(coach, "daily post")
    question, stale = [await server.slash(coach, "daily void", number=1) for _ in range(2)]
    assert "is voided" in (await server.click(coach, question, labels_of(question)[0])).content

    settings = {"for the role": {coaches: False}, "for the member": {coaches: True, coach: False}}
    await grant(server, "daily", settings.get(taken_back, {}))
    assert "Manage Server" in (await server.click(coach, stale, labels_of(stale)[0])).content
