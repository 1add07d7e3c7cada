"""Drills: private practice, which never counts toward a board."""

from dataclasses import replace
from datetime import datetime

from core.drills.scenario import Level, Scenario
from core.drills.syllabus import TOPICS, find_topic
from core.errors import UserError
from core.reports import spots
from core.reports.message import Button, Message, action
from core.services import answers
from core.services.ports import Ports
from core.services.spots import Spots
from core.store import members, postings, scenarios
from core.store.database import Tx
from core.study.actor import Actor
from core.study.postings import Posting
from core.text import quote


class Practice:
    def __init__(self, ports: Ports) -> None:
        self._ports = ports
        self._spots = Spots(ports)

    async def deal(self, actor: Actor, topic: str | None, level: Level | None) -> Message:
        name = find_topic(topic).name if topic else self._ports.entropy.choice(list(TOPICS))
        scenario = await self._spots.deal(actor.id, name, level or Level.BEGINNER)
        return await self._ask(actor, scenario, is_stored=False)

    async def reopen(self, actor: Actor, typed_id: str) -> Message:
        scenario = await self._ports.db.read(_closed_scenario, actor, typed_id, self._ports.clock())
        return await self._ask(actor, scenario, is_stored=True)

    async def answer(self, actor: Actor, posting_id: int, choice: int) -> Message:
        scenario, recorded = await self._ports.db.write(
            _answer, actor, posting_id, choice, self._ports.clock()
        )
        notes = () if recorded.is_new else ("You had already answered, and your first answer stands.",)
        picture = await self._spots.picture(scenario.answer_figure, actor.id)
        following = Button("Next", action("deal", scenario.topic, scenario.level), "primary")
        return spots.answer_message(scenario, recorded.attempt.choice, picture, *notes, buttons=[following])

    async def _ask(self, actor: Actor, scenario: Scenario, *, is_stored: bool) -> Message:
        posting = Posting(self._ports.new_id(), "drill", scenario, self._ports.clock(), member_id=actor.id)
        posting = await self._ports.db.write(_show, actor, posting, is_stored)
        picture = await self._spots.picture(scenario.figure, actor.id)
        report = spots.question_report(posting.scenario, spots.topic_title(scenario), picture)
        return Message(report, rows=(spots.option_buttons(posting),))


async def _show(tx: Tx, actor: Actor, posting: Posting, is_stored: bool) -> Posting:
    await members.remember(tx, actor)
    if not is_stored:
        posting = replace(posting, scenario=await scenarios.add(tx, posting.scenario))
    await postings.add(tx, posting)
    return posting


async def _answer(
    tx: Tx, actor: Actor, posting_id: int, choice: int, now: datetime
) -> tuple[Scenario, answers.Recorded]:
    posting = await answers.posting_for(tx, actor, posting_id, "drill")
    return posting.scenario, await answers.record(tx, actor, posting, choice, now)


async def _closed_scenario(tx: Tx, actor: Actor, typed_id: str, now: datetime) -> Scenario:
    letters = "".join(filter(str.isalnum, typed_id)).upper()
    scenario = await scenarios.find(tx, f"{letters[:2]}-{letters[2:]}", actor)
    if scenario is None:
        raise UserError(f"I have no spot {quote(typed_id)}. An id is under each spot, like `SB-7K2QX9MD`.")
    if await postings.is_live(tx, scenario.id, now):
        raise UserError("That spot is still being played. It can be opened by its id once it has closed.")
    return scenario
