import pytest

from tests.support.server import labels_of, reply_of, text_of

HAND = "bb 9bb A9o vs sb jam"


async def test_the_working_and_a_correction_are_one_press_away(server):
    reply = await server.slash(server.ann, "spot", hand=HAND)
    assert reply.ephemeral and "8 seats" in text_of(reply) and "**Call 7bb.**" in text_of(reply)
    await server.restart()
    reply = await server.click(server.ann, reply, "Show the working")
    assert "solver's margin" in text_of(reply)
    form = await server.ann.click(reply, label="Correct")
    assert HAND in str(form.modal)
    corrected = reply_of(await server.ann.submit_modal(form, {"hand": f"{HAND}, no ante", "payouts": ""}))
    assert "**Call 8bb.**" in text_of(corrected)
    assert "A9o" in text_of(await server.click(server.ann, corrected, "Open in /preflop"))


async def test_a_poll_hides_the_answer_and_the_askers_words_and_is_posted_once(server):
    reply = await server.slash(server.ann, "spot", hand=f"my boss would hate this. {HAND}")
    poll = await server.click(server.ann, reply, "Ask the group")
    assert not poll.ephemeral and labels_of(poll)[:2] == ["Fold", "Call 7bb"]
    assert "boss" not in text_of(poll) and "EV" not in text_of(poll)
    assert "Fold: 100% (1)" in text_of(await server.click(server.bob, poll, "Fold"))
    assert "a moment ago" in text_of(await server.click(server.ann, reply, "Ask the group"))


async def test_review_this_hand_reads_shorthand(server):
    async def reviewed(text):
        posted = await server.bob.send(server.channel, text)
        return reply_of(await server.ann.context_menu(server.channel, "Review this hand", posted))

    reply = await reviewed(f"{HAND}\nthoughts?")
    assert reply.ephemeral and "**Call 7bb.**" in text_of(reply) and "Correct" in labels_of(reply)
    assert "your two cards" in text_of(await reviewed("bb 9bb vs sb jam"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "hand", ["BTN 20bb AQo, CO opens 2.2", "bubble, 15bb BB 7h7d, UTG opens 2, I call. Ks7c2d x, b 33%"]
)
async def test_a_hand_with_more_to_play_can_be_a_poll_and_be_opened_in_its_solver(server, hand):
    reply = await server.slash(server.ann, "spot", hand=hand)
    poll = await server.click(server.ann, reply, "Ask the group")
    assert "Fold: 100% (1)" in text_of(await server.click(server.bob, poll, "Fold"))
    opened = await server.click(server.ann, reply, labels_of(reply)[2])
    assert "Correct" not in labels_of(opened) and "Plays" in text_of(opened)
