import pytest

from core.errors import UserError
from core.features.betlog import messages, service
from core.features.betlog.rules.bets import FINDINGS
from core.messages import bounds
from core.runtime.actor import Actor
from tests.support.server import buttons_of, labels_of, reply_of, text_of

CONTEXT = {
    "bettor": "moss",
    "format": "1/2",
    "positions": "BB v BTN",
    "stacks": "80-120",
    "action": "river lead",
    "sizing": "any",
    "period": "March 2026",
    "complete": True,
}
FOUR_SIX_TEN = "id,label,why unknown,how seen\n" + "".join(
    f"#{n:03},{row}\n"
    for n, row in enumerate(["bluff,,called"] * 4 + ["value,,shown"] * 6 + ["unknown,cards never seen,"] * 10)
)


async def send(server, text, member=None, **options):
    content = text if isinstance(text, bytes) else text.encode()
    return await server.slash(member or server.ann, "betlog import", file=("bets.csv", content), **options)


async def exported(server, member):
    return await (await server.slash(member, "betlog export", record="moss")).attachments[0].read()


@pytest.fixture
async def record(server):
    await server.slash(server.ann, "betlog new", **CONTEXT)
    return await send(server, FOUR_SIX_TEN, record="moss")


async def test_a_record_shows_bounds_picture_caveat_and_note_in_private(record):
    text = text_of(record)
    assert record.ephemeral and record.attachments
    assert "between 20% and 70% of these 20 bets" in text and "classified share of **40%**" in text
    assert "not a confidence interval" in text and "Positions: BB v BTN" in text
    assert "`Of 20 comparable bets (4 known bluffs, 6 known value, 10 unknown)" in text


async def test_the_bounds_follow_each_relabelling_and_removal(server, record):
    async def labelled(label):
        return text_of(await server.slash(server.ann, "betlog label", record="Moss", id="#015", label=label))

    assert "between 20% and 65%" in await labelled("value-mucked")
    assert "between 25% and 70%" in await labelled("bluff-shown")
    assert "between 20% and 70%" in await labelled("unknown-ambiguous")
    removed = await server.slash(server.ann, "betlog remove", record="moss", id="015")
    assert "these 19 bets" in text_of(removed)
    assert "no bet `#15`" in (await server.slash(server.ann, "betlog remove", record="moss", id="15")).content


async def test_an_incomplete_record_gives_no_bounds(server, record):
    partial = await server.click(server.ann, record, "Mark incomplete")
    assert "no bounds" in text_of(partial) and "70%" not in text_of(partial) and not partial.attachments
    assert "70%" in text_of(await server.click(server.ann, partial, "Mark complete"))


async def test_buttons_add_label_and_remove_after_a_restart(server, record):
    await server.restart()
    form = await server.ann.click(record, label="Add unknown")
    added = reply_of(
        await server.ann.submit_modal(form, {"label": ["unknown-incomplete"], "note": "**lag**"})
    )
    assert "Added `#21` (unknown: history incomplete)" in added.content

    page = await server.click(server.ann, added, "Label bets")
    page = await server.click(server.ann, page, "Next")
    assert "Page 2 of 3" in text_of(page)
    bet = reply_of(await server.ann.select(await server.click(server.ann, page, "Previous"), ["21"]))
    assert r"\*\*lag\*\*" in text_of(bet)
    labelled = await server.click(server.ann, bet, "Bluff: shown")
    assert "5 bluffs, 6 value, 10 unknown" in text_of(labelled)

    bet = reply_of(await server.ann.select(await server.click(server.ann, labelled, "Label bets"), ["21"]))
    await server.slash(server.ann, "betlog remove", record="moss", id="21")
    await server.slash(server.ann, "betlog add", record="moss", label="value-called")
    assert "has been removed" in (await server.click(server.ann, bet, "Remove")).content


async def test_contradictions_and_repeated_ids_are_refused(server, record):
    async def add(**options):
        return (await server.slash(server.ann, "betlog add", record="moss", **options)).content

    assert "already has `#003`" in await add(label="bluff-called", id="003")
    assert "recorded as seen" in await add(label="unknown-unseen", cards="AsKd")
    assert "already have a record" in (await server.slash(server.ann, "betlog new", **CONTEXT)).content


async def test_an_export_imports_into_an_equal_record_and_twice_doubles_nothing(server, record):
    await server.slash(
        server.ann, "betlog add", record="moss", label="bluff-shown", id="251234567890123456", note="=1"
    )
    content = await exported(server, server.ann)
    assert "21 added, 0 changed" in (await send(server, content, server.bob)).content
    assert "0 added, 0 changed" in (await send(server, content, server.bob)).content
    assert await exported(server, server.bob) == content
    edited = content.replace(b"#019,unknown,cards never seen,", b"#019,value,,called").replace(
        b"lead", b"bet"
    )
    news = text_of(await server.click(server.ann, await send(server, edited), "Overwrite"))
    assert "0 added, 1 changed" in news and "differ in `action`. I took the file's" in news


async def test_a_failed_import_changes_nothing(server, record):
    before = await exported(server, server.ann)
    bad = FOUR_SIX_TEN.replace("#000,bluff", "#000,value") + "#new,bluff,,called\n#newer,maybe,,\n"
    assert "row 23" in (await send(server, bad, record="moss")).content
    assert "is about `kit`" in (await send(server, before.replace(b"moss,moss", b"moss,kit"))).content
    assert "does not declare its `bettor`" in (await send(server, FOUR_SIX_TEN)).content
    assert await exported(server, server.ann) == before


async def test_nobody_else_sees_or_changes_a_record(server, record):
    assert [
        c["value"] for c in await server.ann.autocomplete(server.channel, "betlog show", "record", "MO")
    ] == ["moss"]
    found = await server.ann.autocomplete(server.channel, "betlog label", "id", "#003", record="moss")
    assert [(c["name"], c["value"]) for c in found] == [("#003 · Bluff: called", "003")]
    assert await server.bob.autocomplete(server.channel, "betlog show", "record", "") == []
    assert await server.bob.autocomplete(server.channel, "betlog label", "id", "", record="moss") == []
    assert "no record called" in (await server.slash(server.bob, "betlog export", record="moss")).content
    record_id = int(buttons_of(record)[0]["custom_id"].split(":")[1])
    with pytest.raises(UserError, match="not yours"):
        await service.BetRecords(server.bot.ports).remove_bet(Actor(server.bob.id, "Bob"), record_id, 1)


async def test_a_record_is_renamed_listed_and_deleted_in_a_dm(server, record):
    ann = server.ann.user
    renamed = reply_of(await ann.slash("betlog edit", record="moss", name="@everyone *leads*", sizing="big"))
    assert "You changed `sizing`" in renamed.content
    listed = reply_of(await ann.slash("betlog show"))
    (choice,) = listed.components[0]["components"][0]["options"]
    assert "70%" in text_of(reply_of(await ann.select(listed, [choice["value"]])))
    question = reply_of(await ann.slash("betlog delete", record="@everyone *leads*"))
    assert labels_of(question) == ["Delete it", "Keep it"] and "@everyone" not in question.content
    await ann.click(question, label="Delete it")
    assert "no records" in reply_of(await ann.slash("betlog show")).content
    assert "deleted" in (await server.click(server.ann, record, "Label bets")).content


async def test_every_record_up_to_the_limit_can_be_opened_from_the_list(server):
    actor, context = Actor(server.ann.id, "Ann"), dict(CONTEXT)
    del context["complete"]
    for n in range(service.MOST_RECORDS):
        declared = service.Context.declared(context | {"name": f"{n:080}"}, True)
        await server.db.write(service.create, actor, n + 1, declared, server.env.now())
    listed = await server.slash(server.ann, "betlog show")
    assert sum(len(row["components"][0]["options"]) for row in listed.components) == 100
    assert "the limit" in (await server.slash(server.ann, "betlog new", **CONTEXT)).content


async def test_an_import_lists_what_it_would_overwrite_and_asks_first(server, record):
    before = await exported(server, server.ann)
    edited = before.replace(b"#015,unknown", b"#015,bluff").replace(b"#000,bluff", b"#000,unknown")
    edited += b"#new,value,,shown\r\n"
    asked = await send(server, edited)
    assert "`#000` Bluff: called → **Unknown: seen but ambiguous**" in text_of(asked)
    assert "`#015` Unknown: cards never seen → **Bluff: shown**" in text_of(asked)
    await server.click(server.ann, asked, "Cancel")
    assert await exported(server, server.ann) == before

    added = await server.click(server.ann, await send(server, edited), "Add the new only")
    assert "1 added, 0 changed" in text_of(added)
    asked = await send(server, edited)
    await server.slash(server.ann, "betlog label", record="moss", id="001", label="value-shown")
    await server.restart()
    asked = await server.click(server.ann, asked, "Overwrite")
    assert "Overwrite 3 bets" in text_of(asked)
    done = text_of(await server.click(server.ann, asked, "Overwrite"))
    assert "0 added, 3 changed" in done and "as shown for `015`" in done


async def test_a_long_list_of_overwrites_is_whole_in_a_file(server, record):
    asked = await send(server, FOUR_SIX_TEN.replace("unknown,cards", "value,cards"), record="moss")
    assert (await asked.attachments[0].read()).count(b"Value: shown") == 10


@pytest.mark.parametrize("row", ["bluff,,called,As Kd", "unknown,not labelled yet,,As Kd", "value,,shown,"])
async def test_every_label_that_a_bet_offers_can_be_given(server, row):
    await server.slash(server.ann, "betlog new", **CONTEXT)
    await send(server, f"id,label,why unknown,how seen,cards\n#1,{row}", record="moss")
    [(record_id,)] = await server.rows("SELECT id FROM bet_records")
    held = await server.db.read(service.own_record, server.actor_of(server.ann), record_id)
    actions = [button.action for buttons in messages.bet_message(held, 1).rows for button in buttons]
    keys = [action.rpartition(":")[2] for action in actions if action.startswith("bet-label")]
    assert len(keys) >= 8
    for key in keys:
        assert held.at(1).relabelled(FINDINGS[key]).finding.key == key


async def test_a_full_record_offers_no_adding_and_a_removal_leaves_it_complete(server, record, monkeypatch):
    monkeypatch.setattr(messages, "MOST_BETS", 19)
    removed = await server.slash(server.ann, "betlog remove", record="moss", id="015")
    assert "press **Mark incomplete**" in text_of(removed) and "counted: yes" in text_of(removed)
    assert [b.get("disabled") for b in buttons_of(removed) if b["label"].startswith("Add")] == [True] * 3


async def test_the_working_and_the_full_caveat_are_one_press_away(server, record):
    working = text_of(await server.click(server.ann, record, "Working"))
    assert "4 ÷ 20" in working and bounds.CAVEAT in working
    assert len(text_of(record)) < 600
