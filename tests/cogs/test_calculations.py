import inspect
import re
from datetime import timedelta
from importlib import import_module

import discord
import pytest

from tests.support.server import labels_of, reply_of, text_of

FIGURES = {
    "icm": "38.39",
    "mratio": "10.3",
    "potodds": "29.2%",
    "bluffbounds": "70%",
    "equity": "%",
    "range": "combos",
    "outs": "outs",
    "showdown": "kicker",
    "pushfold": "K9s",
    "postflop": "By kind of hand",
}


@pytest.mark.parametrize("name", FIGURES)
async def test_the_example_in_help_works_in_private_and_can_be_shared_after_a_restart(server, name):
    example = server.bot.tree.get_command(name).extras["example"]
    typed = dict(re.findall(r"(\w+):(.*?)(?= \w+:|$)", example))
    parameters = inspect.signature(import_module(f"core.calculators.{name}").calculate).parameters
    options = {
        key: int(text) if "int" in str(parameters[key].annotation) else text for key, text in typed.items()
    }

    result = await server.ann.slash(server.channel, name, **options)
    first_response = next(r.json for r in server.env.http_requests if r.path.endswith("/callback"))
    assert first_response["type"] == discord.InteractionResponseType.deferred_channel_message.value
    assert result.response.ephemeral
    assert FIGURES[name] in text_of(result.response)

    await server.restart()
    shared = await server.click(server.ann, result.response, "Share in channel")
    assert not shared.ephemeral
    assert shared.embeds[0].description == result.response.embeds[0].description


async def test_bad_input_is_named_in_private(server):
    reply = await server.slash(server.ann, "icm", payouts="50/30/20", stacks="5000 3000 lots")
    assert reply.ephemeral
    assert "`lots`" in reply.content


async def test_names_stay_text_when_shared(server):
    stacks = "@everyone 5000, **bold** 3000, ```x 2000"
    result = await server.slash(server.ann, "icm", payouts="50/30/20", stacks=stacks, hero="1")
    shared = await server.click(server.ann, result, "Share in channel")
    prose = re.sub(r"```.*?```", "", text_of(shared), flags=re.DOTALL)
    assert "@everyone" not in prose
    assert "```" not in prose


async def test_unknowns_are_relabelled_one_at_a_time(server):
    result = await server.slash(server.ann, "bluffbounds", bluffs=4, value=6, unknown=10)
    as_bluff, as_value = labels_of(result)[:2]
    assert re.search(r"20%?\D+65%", text_of(await server.click(server.ann, result, as_value)))
    assert re.search(r"25%?\D+65%", text_of(await server.click(server.ann, result, as_bluff)))


async def test_the_menu_moves_between_seats(server):
    result = await server.slash(server.ann, "pushfold", stacks="10 10")
    assert "58." in text_of(result)
    choices = result.components[0]["components"][0]["options"]
    assert "37." in text_of(reply_of(await server.ann.select(result, [choices[-1]["value"]])))


async def test_icm_reads_a_file_and_a_pasted_lobby(server):
    file = ("stacks.csv", "Player;Chips\r\nZoë;5000\r\nBo;3000\r\nCy;2000\r\n".encode("utf-16"))
    from_file = await server.slash(server.ann, "icm", payouts="sng", file=file)
    form = await server.ann.slash(server.channel, "icm", payouts="sng")
    fields = {"stacks": "Zoë 5,000\nBo 3,000\nCy 2,000", "payouts": "sng"}
    pasted = reply_of(await server.ann.submit_modal(form, fields))
    for reply in (from_file, pasted):
        assert re.search(r"Zoë.*38\.39", text_of(reply))


async def test_an_old_result_says_so(server):
    result = await server.slash(server.ann, "mratio", stack="8500", blinds="200/400")
    await server.wait(timedelta(days=31))
    assert "30 days" in (await server.click(server.ann, result, "Share in channel")).content


async def test_an_unexpected_failure_gets_an_apology_with_the_logged_reference(server, logged_errors):
    async def broken(*arguments, **options):
        raise ZeroDivisionError("private detail")

    server.workers.quick = broken
    reply = await server.slash(server.ann, "mratio", stack="8500", blinds="200/400")
    assert reply.ephemeral
    assert "private detail" not in reply.content
    assert re.search(r"`(\w{8})`", reply.content)[1] in logged_errors.pop().getMessage()


async def test_a_mentioned_player_is_shown_by_name(server):
    odd = server.add_member("5000, Jr")
    stacks = f"<@{server.bob.id}> 5000, <@{odd.id}> 3000, <@12345678> 2000"
    text = text_of(await server.slash(server.ann, "icm", payouts="sng", stacks=stacks, hero=f"<@{odd.id}>"))
    assert "5000, Jr’s stack is worth 32.75%" in text
    assert "Bob" in text
    assert "Member 5678" in text
    assert "<@" not in text
