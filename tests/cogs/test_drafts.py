"""A form that is refused comes back as it was filled in."""

from core.errors import StoreUnavailableError
from core.features.drafts import store
from core.features.hand_review.service.reviewing import Reviewing
from core.runtime.actor import Actor
from tests.cogs.test_betlog import CONTEXT
from tests.cogs.test_hand_review import NIGHT
from tests.support.server import DAY, START, labels_of, reply_of, text_of

AGAIN = "Open the form again"
LABEL = 18


def fields_of(shown):
    assert {component["type"] for component in shown.modal["components"]} == {LABEL}
    return {label["component"]["custom_id"]: label["component"] for label in shown.modal["components"]}


async def submit(member, shown, **values):
    return reply_of(await member.submit_modal(shown, values))


async def test_text_and_a_menus_choice_come_back_after_a_restart_and_again(server):
    ann = server.ann
    record = await server.slash(ann, "betlog new", **CONTEXT)
    shown = await ann.click(record, label="Add bluff")
    for cards in ("Zz", "Ax Ax Ax"):
        await server.restart()
        refused = await submit(ann, shown, label=["bluff-shown"], cards=cards, note="**tank**")
        await server.restart()
        shown = await ann.click(refused, label=AGAIN)
        fields = fields_of(shown)
        assert [fields[name].get("value") for name in ("id", "cards", "note")] == [None, cards, "**tank**"]
        assert [o["value"] for o in fields["label"]["options"] if o["default"]] == ["bluff-shown"]
    assert "Added `#1`" in text_of(await submit(ann, shown, label=["bluff-shown"], cards="As Kd"))


async def test_the_forms_that_commands_open_come_back_too_for_a_day(server):
    await server.start_daily()
    for command, typed in (
        ("daily question", {"question": "Why?", "right": "Yes", "wrong": "Yes"}),
        ("review", {"hand": "not a hand", "hero": "moss"}),
        ("icm", {"stacks": "Ann lots", "payouts": "50/30"}),
    ):
        options = {"payouts": "50/30"} if command == "icm" else {}
        shown = await server.admin.slash(server.channel, command, **options)
        refused = await submit(server.admin, shown, **typed)
        assert AGAIN in labels_of(refused), text_of(refused)
        fields = fields_of(await server.admin.click(refused, label=AGAIN))
        assert {name: fields[name]["value"] for name in typed} == typed
    await server.wait(2 * DAY)
    assert "for a day" in text_of(await server.click(server.admin, refused, AGAIN))


async def test_the_review_form_takes_a_file(server):
    async def sent(**values):
        return text_of(await submit(server.ann, await server.ann.slash(server.channel, "review"), **values))

    assert await sent(file=("night.txt", NIGHT.encode())) == text_of(
        await server.slash(server.ann, "review", file=("night.txt", NIGHT.encode()))
    )
    assert "attach it again" in await sent(file=("notes.txt", b"no hands here"))
    assert "Paste a hand history, or attach" in await sent(hero="moss")


async def test_with_the_database_down_the_text_comes_back_as_a_file(server, monkeypatch, logged_errors):
    async def down(*_):
        raise StoreUnavailableError

    monkeypatch.setattr(Reviewing, "review", down)
    refused = await submit(server.ann, await server.ann.slash(server.channel, "review"), hand="my hand")
    assert await refused.attachments[0].read() == b"hand:\nmy hand"
    logged_errors.pop()


async def test_a_member_keeps_only_their_latest_drafts_and_reaches_nobody_elses(db):
    from_ann = [(n, f"s{n}") for n in range(store.MOST_KEPT + 5)]
    for n, subject in from_ann:
        await db.write(store.keep, Actor(1, "Ann"), n, subject, "{}", START + n * DAY)
    kept = [n for n, subject in from_ann if await db.read(store.latest, 1, subject)]
    assert kept == list(range(5, store.MOST_KEPT + 5))
    assert await db.write(store.take, 2, "s9", 9) is None
