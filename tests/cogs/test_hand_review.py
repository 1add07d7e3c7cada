import asyncio
from dataclasses import replace
from datetime import timedelta

import pytest

from core.db import schema
from core.errors import UserError
from core.features.hand_review.service.reviewing import Reviewing
from core.features.hand_review.service.saving import Saving
from core.histories.uploads import Upload
from core.review import stages
from core.review.field import ReviewOptions
from core.runtime.actor import Actor
from tests.support.histories import PHH, POKERNOW, STARS_CASH, edited, folded_around, zipped
from tests.support.server import DAY, ThreadWorkers, buttons_of, labels_of, reply_of, text_of

# Pot limit is not graded, which spares these tests a solve of three streets.
RIVER_BET = edited(STARS_CASH, "No Limit", "Pot Limit")
FOLDED_ACES = folded_around([2000, 2000], number=770001)
SHOVED_RAGS = folded_around([3600, 3600], "7c 2d", shoves=True, number=770002)
UNSHOWN_BET = edited(
    RIVER_BET[: RIVER_BET.index("wren: calls €5")],
    "#9002",
    "#9003",
) + (
    "wren: folds\nUncalled bet (€5) returned to moss\nmoss collected €7 from pot\n"
    "*** SUMMARY ***\nTotal pot €7.25 | Rake €0.25\n"
)
NIGHT = FOLDED_ACES + SHOVED_RAGS + RIVER_BET + UNSHOWN_BET
MANY = "".join(folded_around([2000, 2000], number=n) for n in range(1, 61))


async def review(server, content, name="night.txt", **options):
    data = content if isinstance(content, bytes) else content.encode()
    return await server.slash(server.ann, "review", file=(name, data), **options)


def menu_of(message, route):
    controls = (control for row in message.components for control in row["components"])
    return next((c for c in controls if c["type"] == 3 and c["custom_id"].startswith(route)), None)


async def choose(member, message, route, index=0):
    menu = menu_of(message, route)
    return reply_of(
        await member.select(message, [menu["options"][index]["value"]], custom_id=menu["custom_id"])
    )


async def everything_stored(server):
    async def dump(tx):
        tables = {name: await tx.all(f"SELECT * FROM {name}") for name in await schema.table_names(tx)}
        return {
            name: [[str(row[key]) for key in list(row.keys())] for row in rows]
            for name, rows in tables.items()
            if rows
        }

    return await server.db.read(dump)


async def test_a_pasted_hand_is_reviewed_with_the_options_given(server):
    form = await server.ann.slash(server.channel, "review", payouts="65/35")
    assert "65/35" in str(form.modal)
    reply = reply_of(await server.ann.submit_modal(form, {"hand": FOLDED_ACES, "payouts": "65/35"}))
    assert reply.ephemeral and reply.attachments
    assert "Blunder" in text_of(reply) and "by ICM" in text_of(reply)
    assert labels_of(reply) == ["Drill my mistakes", "Ask the group", "Forget this review"]


async def test_the_form_has_room_for_every_option_that_was_typed(server):
    options = {"payouts": "65/35", "others": "none", "hero": "hero", "bounties": "8bb"}
    form = await server.ann.slash(server.channel, "review", **options)
    reply = reply_of(await server.ann.submit_modal(form, {"hand": FOLDED_ACES, **options}))
    assert "A knockout pays 8bb" in text_of(reply)


async def test_a_zip_is_reviewed_in_a_dm_and_its_skips_are_listed(server):
    cut_off = {f"cut{n}.txt": RIVER_BET[:400] for n in range(5)}
    content = zipped({"a.txt": NIGHT, "b.csv": POKERNOW, "c.phh": PHH, **cut_off})
    reply = reply_of(await server.ann.user.slash("review", file=("night.zip", content)))
    assert "Review of 7 hands" in text_of(reply) and "Skipped: 5" in text_of(reply)
    listed = (await reply.attachments[-1].read()).decode().splitlines()
    assert len(listed) == 5 and all("cut off" in line for line in listed)
    assert menu_of(reply, "review-ask") is None


@pytest.mark.parametrize(
    ("text", "files"),
    [
        (f"Too tight?\n```text\n{FOLDED_ACES}```", []),
        ("Too tight?", [("message.txt", FOLDED_ACES.encode()), ("table.png", b"\x89PNG")]),
    ],
)
async def test_the_message_command_reviews_what_someone_posted(server, text, files):
    posted = await server.bob.send(server.channel, text, attachments=files)
    reply = reply_of(await server.ann.context_menu(server.channel, "Review this hand", posted))
    assert reply.ephemeral and "PokerStars hand 770001" in text_of(reply)


async def test_what_cannot_be_reviewed_is_refused_with_its_cause(server):
    chat = await server.bob.send(server.channel, "nice hand")
    assert (
        "no hand history"
        in reply_of(await server.ann.context_menu(server.channel, "Review this hand", chat)).content
    )
    assert "50 MiB" in (await review(server, zipped({"a": b" " * (50 * 2**20 + 1)}))).content
    assert "`wren`, `kit`, `moss`" in (await review(server, PHH, hero="robin")).content
    assert "Give `payouts` too" in (await review(server, NIGHT, others="5000")).content
    server.bot.ports.workers.heavy = None
    assert "10 MiB" in (await review(server, b" " * (10 * 2**20 + 1))).content


async def test_mistakes_are_queued_once_after_a_restart_and_come_up_in_drills(server):
    reply = await review(server, NIGHT)
    await server.restart()
    queued = await server.click(server.ann, reply, "Drill my mistakes")
    assert "2 spots added" in queued.content
    again = await server.click(server.ann, await review(server, NIGHT), "Drill my mistakes")
    assert "already has all" in again.content


async def test_drilling_starts_with_this_reviews_mistakes_whatever_else_is_due(server):
    await server.answer(server.ann, await server.slash(server.ann, "drill", topic="m-ratio"), right=False)
    await server.wait(DAY)
    shown = await server.click(server.ann, await review(server, NIGHT), "Drill my mistakes")
    dealt = []
    for _ in range(3):
        dealt.append((await server.scenario_of(shown)).id)
        shown = await server.click(server.ann, await server.answer(server.ann, shown), "Next")
    own = {row[0] for row in await server.rows("SELECT id FROM scenarios WHERE member_id IS NOT NULL")}
    assert set(dealt[:2]) == own
    assert dealt[2] not in own


async def test_a_poll_hides_names_result_and_split_and_scores_nothing(server):
    reply = await review(server, NIGHT)
    poll = await choose(server.ann, reply, "review-ask")
    assert not poll.ephemeral and labels_of(poll) == [
        "Fold",
        "Limp",
        "Raise to 2bb",
        "All-in 10bb",
        "Details",
        "See the votes",
    ]
    assert not any(word in text_of(poll) for word in ("rival", "hero", "7700", "Ann", "Result", "Blunder"))
    assert "a moment ago" in (await choose(server.ann, reply, "review-ask")).content

    await server.wait(timedelta(days=2))
    await server.restart()
    assert "Vote first" in (await server.click(server.bob, poll, "See the votes")).content
    voted = await server.click(server.bob, poll, "Fold")
    assert voted.ephemeral and "1 vote so far" in text_of(voted)
    assert "Blinds" in text_of(await server.click(server.cy, poll, "Details"))
    assert "Step by step" in text_of(await server.click(server.bob, voted, "Show the working"))
    await server.click(server.cy, poll, "Limp")
    assert "first answer stands" in text_of(await server.click(server.bob, poll, "Limp"))
    assert "Fold: 50% (1)" in text_of(await server.click(server.bob, poll, "See the votes"))
    assert not {"scores", "ratings", "streaks"} & set(await everything_stored(server))


async def test_every_river_bet_is_logged_as_unknown_and_only_once(server):
    logged = await choose(server.ann, await review(server, NIGHT), "review-log")
    assert "Logged 2 river bets" in logged.content and "between 0% and 100%" in text_of(logged)
    sheet = (await (await server.click(server.ann, logged, "Export")).attachments[0].read()).decode()
    assert '#PokerStars-9002","unknown","not labelled yet","mucked but in the history","As 9c' in sheet
    assert '#PokerStars-9003","unknown","cards never seen","",""' in sheet

    bet = reply_of(await server.ann.select(await server.click(server.ann, logged, "Label bets"), ["1"]))
    await server.click(server.ann, bet, "Value: mucked but in the history")
    again = await choose(server.ann, await review(server, NIGHT + NIGHT, "copy.txt"), "review-log")
    assert "already has every" in again.content and "0 bluffs, 1 value, 1 unknown" in text_of(again)


async def test_labelling_moves_on_to_the_next_bet_that_waits(server):
    hands = "".join(edited(RIVER_BET, "#9002", f"#{n}") for n in (1, 2))
    logged = await choose(server.ann, await review(server, hands), "review-log")
    first = reply_of(await server.ann.select(await server.click(server.ann, logged, "Label bets"), ["1"]))
    second = await server.click(server.ann, first, "Unknown: seen but ambiguous")
    assert "1 to go" in second.content and "PokerStars-2" in second.embeds[0].title
    assert "between 50% and 100%" in text_of(
        await server.click(server.ann, second, "Bluff: mucked but in the history")
    )


async def test_a_skipped_hand_makes_the_record_incomplete(server):
    logged = await choose(server.ann, await review(server, NIGHT + RIVER_BET[:400]), "review-log")
    assert "marked incomplete" in logged.content and "no bounds" in text_of(logged)


async def test_an_opponent_beyond_the_menu_is_found_by_name(server):
    hands = "".join(edited(RIVER_BET, "#9002", f"#{n}", "moss", f"moss{n}") for n in range(30))
    form = await server.ann.click(await review(server, hands), label="Find an opponent")
    found = reply_of(await server.ann.submit_modal(form, {"name": "SS29"}))
    assert "**moss29**" in (await choose(server.ann, found, "review-log")).content


async def test_no_upload_text_is_stored_and_what_was_derived_goes_after_a_day(server):
    upload = NIGHT.replace("*** HOLE CARDS ***", '*** HOLE CARDS ***\nkit said, "my secret"')
    reply = await review(server, upload, "private-name.txt")
    stored = str(await everything_stored(server))
    assert "moss" in stored
    assert [line for line in upload.splitlines() if line and line in stored] == []
    assert not any(word in stored for word in ("secret", "private-name", "wren", "rival1", "Vega", "770001"))

    await server.sleep(timedelta(hours=24))
    assert "after 24 hours" in (await server.click(server.ann, reply, "Drill my mistakes")).content
    await server.tick()
    left = await everything_stored(server)
    assert "moss" not in str(left) and not any("review" in table or table == "scenarios" for table in left)


async def test_a_review_is_forgotten_on_request_and_is_nobody_elses(server):
    reply = await review(server, NIGHT)
    review_id = int(buttons_of(reply)[0]["custom_id"].split(":")[1])
    with pytest.raises(UserError, match="not yours"):
        await Saving(server.bot.ports).log_opponent(Actor(server.bob.id, "Bob"), review_id, 0)
    await server.click(server.ann, reply, "Forget this review")
    assert "moss" not in str(await everything_stored(server))


async def test_progress_is_shown_and_then_replaced_by_the_report(server):
    reply = await review(server, MANY)
    edits = [r.json.get("content") for r in server.env.http_requests if r.method == "PATCH" and r.json]
    assert "Grading: 0 of 60 hands" in edits[0]
    assert "Review of 60 hands" in text_of(reply) and not reply.content


class SlowWorkers(ThreadWorkers):
    """Each batch takes two minutes, and those from `refused` on find the queue full."""

    def __init__(self, start, refused=None):
        self.now, self.batches, self.refused = start, 0, refused

    async def heavy(self, owner, job):
        if job.func is stages.judge_stage:
            self.now += timedelta(minutes=2)
            self.batches += 1
            if self.refused and self.batches >= self.refused:
                raise UserError("busy")
        return await self.quick(owner, job)


@pytest.mark.parametrize(("refused", "cause", "done"), [(None, "ran out of time", 30), (3, "overloaded", 10)])
async def test_an_unfinished_review_says_what_was_left(server, refused, cause, done):
    workers, shown = SlowWorkers(server.env.now(), refused), []

    async def show(message):
        shown.append(message.text)

    reviewing = Reviewing(replace(server.bot.ports, workers=workers, clock=lambda: workers.now))
    message = await reviewing.review(Actor(1, "Ann"), Upload(text=MANY), ReviewOptions(), show)
    assert cause in message.text and f"graded {done} of 60 hands" in message.text
    assert message.report.title == "Review of 60 hands"
    assert f"Graded {done} of 60" in message.report.lines[0]
    assert "not a fair sample" in message.report.sections[1].lines[0]
    assert "5 of 60" in shown[1]
    assert workers.now - server.env.now() < timedelta(minutes=15)


async def test_a_member_has_one_long_review_at_a_time(server):
    reviewing, upload = Reviewing(server.bot.ports), Upload((("a", (RIVER_BET * 30).encode()),))

    def start():
        return reviewing.review(Actor(1, "Ann"), upload, ReviewOptions(), None)

    first, second = await asyncio.gather(start(), start(), return_exceptions=True)
    assert first.report and "still reviewing" in str(second)
    assert (await start()).report


async def test_erasing_a_member_takes_their_reviews_records_and_polls(server):
    reply = await review(server, NIGHT)
    await choose(server.ann, reply, "review-log")
    poll = await choose(server.ann, reply, "review-ask")
    await server.click(server.bob, poll, "Fold")
    question = await server.slash(server.ann, "privacy delete")
    await server.click(server.ann, question, labels_of(question)[0])
    left = await everything_stored(server)
    assert not any(word in table for table in left for word in ("review", "bet", "scenarios", "postings"))
    assert "no longer here" in (await server.click(server.cy, poll, "Fold")).content
