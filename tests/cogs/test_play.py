"""Whole hands, for one member and as a quiz."""

from datetime import timedelta

from core.features.play import store
from core.poker.cards import show_cards
from core.poker.street import Street
from tests.support.server import labels_of, text_of


async def turns_of(server, member):
    (latest,), *_ = await server.rows("SELECT posting_id FROM play_turns ORDER BY created_at DESC")
    return await server.db.read(store.turns_of_hand, latest, member.id)


async def press(server, question, choose):
    """Answers, and presses the button that goes on."""
    options = (await server.scenario_of(question)).options
    answer = await server.click(server.ann, question, choose(options).label)
    return await server.click(server.ann, answer, labels_of(answer)[0])


def passive(options):
    return next(option for option in options if option.action != "fold")


def fold(options):
    return options[0]


async def test_a_hand_is_graded_to_its_end_across_a_restart_and_feeds_the_coach(server):
    message = await server.slash(server.ann, "play", track="cash")
    assert "Cash hand · preflop" in text_of(message)
    while "Hand over" not in text_of(message):
        assert message.ephemeral
        if "· turn" in text_of(message):
            await server.restart()
        message = await press(server, message, passive)

    turns = await turns_of(server, server.ann)
    assert {turn.street for turn in turns} == set(Street)
    assert show_cards(turns[0].hand.opponent_cards) in text_of(message)
    lost = sum(turn.posting.scenario.best.ev - turn.chosen.ev for turn in turns if turn.chosen.loss)
    stated = message.embeds[0].title.partition("EV lost: ")[2]
    assert abs((0 if stated == "none" else float(stated.removesuffix("bb"))) - lost) < 0.05
    real = [turn.posting.id for turn in turns if not turn.posting.scenario.is_toss_up]
    assert real
    assert await server.rows("SELECT posting_id FROM rated_answers ORDER BY turn") == [(n,) for n in real]


async def test_a_hand_is_its_members_alone_and_a_first_answer_stands(server):
    question = await server.slash(server.ann, "play")
    (turn,) = await turns_of(server, server.ann)
    assert await server.db.read(store.turns_of_hand, turn.posting.id, server.bob.id) == []
    assert show_cards(turn.hand.opponent_cards) not in text_of(question)

    assert "Hand over" in text_of(await press(server, question, fold))
    again = await server.click(server.ann, question, passive(turn.posting.scenario.options).label)
    assert "first answer stands" in text_of(again)
    assert "Preflop: Fold" in text_of(await server.click(server.ann, again, "Show the cards"))


async def test_only_the_latest_hands_are_kept(server, monkeypatch):
    monkeypatch.setattr(store, "HANDS_KEPT", 2)
    oldest = await server.slash(server.ann, "play", track="cash")
    for _ in range(2):
        await server.sleep(timedelta(minutes=1))
        await server.slash(server.ann, "play", track="cash")
    assert await server.rows("SELECT COUNT(*) FROM play_turns") == [(2,)]
    assert "`/play` deals you a new one" in (await server.click(server.ann, oldest, "Fold")).content


async def test_a_quiz_can_be_one_hand_street_by_street(server):
    refusal = await server.slash(server.ann, "quiz start", hand=True, length=3)
    assert "`/quiz start hand:True`" in refusal.content
    await server.slash(server.ann, "quiz start", hand=True, seconds=10)
    await server.tick()
    assert "One hand, street by street" in text_of(server.posts("Get ready")[0])
    asked = []
    while not server.posts("Final standings"):
        await server.wait(timedelta(seconds=10))
        if (questions := server.posts("Question"))[len(asked) :]:
            asked.append(await server.scenario_of(questions[-1]))
            await server.answer(server.bob, questions[-1])

    boards = [spot.figure.board for spot in asked]
    assert (boards[0], {len(board) for board in boards}) == ((), {0, 3, 4, 5})
    assert all(board == boards[-1][: len(board)] for board in boards)
    final = text_of(server.posts("Final standings")[0])
    assert f"{100 * len(asked)} of {100 * len(asked)} points" in final
    assert "How the hand ended" in final
    assert await server.rows("SELECT * FROM quiz_hands") == []
