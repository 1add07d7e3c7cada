"""Controls that any calculator may offer, tried by adding them to `/mratio`'s reply."""

from dataclasses import replace

import pytest

from core.calculators.mratio import compute as mratio
from core.messages.report import Followup
from tests.support.server import labels_of, reply_of, text_of

CONTROLS = {
    "buttons": (
        *(Followup(f"{players} players", {"players": players}) for players in range(2, 7)),
        Followup("Price a call", {"pot": "100", "bet": "50"}, calculator="potodds"),
        Followup("Correct", {}, form=("stack", "blinds")),
    ),
    "menu": (
        Followup("Short", {"stack": "1200"}, placeholder="Stack"),
        Followup("Higher", {"blinds": "500/1000"}, placeholder="Blinds"),
    ),
}


@pytest.fixture
async def result(server, monkeypatch):
    plain = mratio.compute
    monkeypatch.setattr(mratio, "compute", lambda options: replace(plain(options), **CONTROLS))
    reply = await server.slash(server.ann, "mratio", stack="6000", blinds="200/400")
    assert "M is 10" in text_of(reply)
    return reply


async def test_a_button_on_the_second_row_asks_another_calculator(server, result):
    assert labels_of(result)[5:7] == ["Price a call", "Correct"]
    await server.restart()
    assert "25%" in text_of(await server.click(server.ann, result, "Price a call"))


async def test_each_menu_changes_its_own_option(server, result):
    stack, blinds = (row["components"][0] for row in result.components[2:4])
    assert (stack["placeholder"], blinds["placeholder"]) == ("Stack", "Blinds")
    chosen = await server.ann.select(result, [blinds["options"][0]["value"]], custom_id=blinds["custom_id"])
    assert "M is 4" in text_of(reply_of(chosen))


async def test_a_form_corrects_options(server, result):
    form = await server.ann.click(result, label="Correct")
    assert "200/400" in str(form.modal)
    corrected = reply_of(await server.ann.submit_modal(form, {"stack": "9000", "blinds": "200/400"}))
    assert "M is 15" in text_of(corrected)


async def test_a_required_option_cannot_be_blanked(server, result):
    form = await server.ann.click(result, label="Correct")
    refusal = reply_of(await server.ann.submit_modal(form, {"stack": " ", "blinds": "200/400"}))
    assert refusal.ephemeral
    assert "`stack` cannot be left empty" in refusal.content
