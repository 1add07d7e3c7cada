"""Drills: private practice, which never counts toward a board."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import numpy as np

from core.answers import messages as spot_messages
from core.answers import service as answers_service
from core.answers.rules import Posting
from core.answers.store import allowances, listing, members, postings, scenarios
from core.db.database import Tx
from core.drills.scenario import Level, Scenario
from core.drills.supply import Supply
from core.drills.syllabus import TOPICS, find_topic
from core.drills.tracks import Track
from core.errors import UserError
from core.features.coach.messages import drills as drill_reports
from core.features.coach.rules.picking import Pick, pick_drill
from core.features.coach.rules.ratings import Rating
from core.features.coach.rules.runs import OWN_HANDS, RUN_LENGTH, AnsweredDrill, Mode, next_place
from core.features.coach.service import coaching
from core.features.coach.store import drills
from core.messages.message import Message
from core.runtime.actor import Actor
from core.runtime.events import Events
from core.runtime.ports import Ports
from core.runtime.service import Service
from core.text import bare, quote

SHARE_AGAIN_AFTER = timedelta(minutes=10)


@dataclass(frozen=True)
class _Plan:
    pick: Pick
    rating: Rating
    place: int
    saved: Scenario | None


@dataclass(frozen=True)
class _Outcome:
    posting: Posting
    choice: int
    notes: tuple[str, ...]
    can_share: bool
    overall: Rating
    run: list[AnsweredDrill]
    """Up to this answer. Empty for a spot that was reopened or shared."""


class Practice(Service):
    def __init__(self, ports: Ports) -> None:
        super().__init__(ports)
        # Importing the topics takes a moment, which must not fall on the event loop mid-drill.
        for topic in TOPICS.values():
            _ = topic.module

    async def deal(
        self, actor: Actor, topic: str | None, level: Level | None, track: Track = Track.EVERYTHING
    ) -> Message:
        mode = Mode(find_topic(topic).name if topic and topic != OWN_HANDS else topic, level, track)
        if mode.topic in TOPICS and mode.topic not in track.topics:
            raise UserError(
                f"The {track} track has no {TOPICS[mode.topic].title} spots. Leave out `track`, "
                f"or pick one of its topics: {spot_messages.topic_list(track.topics)}."
            )
        plan = await self._db.read(_plan, actor, mode, self._ports.new_id(), self._clock())
        pick = plan.pick
        concept = pick.card.concept if pick.card else None
        supply = Supply(track.table_format)
        scenario = plan.saved or await self._spots.deal(actor.id, pick.topic, pick.level, concept, supply)
        posting = await self._db.write(_show_dealt, actor, self._posting(actor, scenario), mode, plan)
        picture = await self._spots.picture(scenario.figure, actor.id)
        reason = drill_reports.reason_line(pick, mode, plan.rating)
        return drill_reports.question_message(posting, picture, reason, plan.place)

    async def reopen(self, actor: Actor, typed_id: str) -> Message:
        scenario = await self._db.read(_scenario_by_id, actor, typed_id)
        posting = self._posting(actor, scenario)
        await self._db.write(_show_again, actor, posting)
        return drill_reports.question_message(posting, await self._spots.picture(scenario.figure, actor.id))

    async def answer(
        self, actor: Actor, posting_id: int, choice: int, kind: str = "drill"
    ) -> tuple[Message, ...]:
        """The explanation and, after the last answer of a run, its summary."""
        outcome = await self._db.write(
            _answer, self._ports.events, actor, posting_id, kind, choice, self._clock()
        )
        run, scenario = outcome.run, outcome.posting.scenario
        ends_run = bool(run) and run[-1].place == RUN_LENGTH
        buttons = [] if ends_run else [drill_reports.deal_button("Next", run[-1].mode if run else Mode())]
        if outcome.can_share:
            buttons.append(drill_reports.share_button(outcome.posting))
        picture = await self._spots.picture(scenario.answer_figure, actor.id)
        explained = spot_messages.answer_message(
            scenario, outcome.choice, picture, *outcome.notes, buttons=buttons
        )
        return (explained, drill_reports.run_summary(run, outcome.overall)) if ends_run else (explained,)

    async def share(self, actor: Actor, posting_id: int) -> Message:
        """The spot without its answer, for the channel."""
        shared, is_hidden = await self._db.write(
            _share, actor, posting_id, self._ports.new_id(), self._clock()
        )
        picture = await self._spots.picture(shared.scenario.figure, actor.id)
        return drill_reports.shared_message(shared, picture, None if is_hidden else actor.name)

    def _posting(self, actor: Actor, scenario: Scenario) -> Posting:
        return Posting(self._ports.new_id(), "drill", scenario, self._clock(), member_id=actor.id)


async def _plan(tx: Tx, actor: Actor, mode: Mode, seed: int, now: datetime) -> _Plan:
    standing = await coaching.standing(tx, actor.id, now)
    last = await drills.last_answered(tx, actor.id)
    place = next_place(last, mode, now)
    # Repeats take every other spot at most, so that a backlog does not stop all progress.
    just_repeated = last is not None and last.is_repeat and place > 1 and mode.topic != OWN_HANDS
    pick = pick_drill(
        np.random.default_rng(seed), mode, standing.ratings, [] if just_repeated else standing.due
    )
    saved_id = pick.card and pick.card.scenario_id
    saved = await scenarios.find(tx, saved_id, actor) if saved_id else None
    return _Plan(pick, standing.ratings.of(pick.topic), place, saved)


async def _show_dealt(tx: Tx, actor: Actor, posting: Posting, mode: Mode, plan: _Plan) -> Posting:
    await members.remember(tx, actor)
    if plan.saved is None:
        posting = replace(posting, scenario=await scenarios.add(tx, posting.scenario))
    await postings.add(tx, posting)
    await drills.add(tx, posting.id, actor.id, mode, is_repeat=plan.pick.card is not None)
    await allowances.admit_drill(tx, posting)
    return posting


async def _scenario_by_id(tx: Tx, actor: Actor, typed_id: str) -> Scenario:
    letters = bare(typed_id).upper()
    scenario = await scenarios.find(tx, f"{letters[:2]}-{letters[2:]}", actor)
    if scenario is None:
        raise UserError(f"I have no spot {quote(typed_id)}. An id is under each spot, like `SB-7K2QX9MD`.")
    return scenario


async def _refuse_if_live(tx: Tx, scenario: Scenario, now: datetime) -> None:
    if await postings.is_live(tx, scenario.id, now):
        raise UserError("That spot is still being played. It can be practised and shared once it has closed.")


async def _show_again(tx: Tx, actor: Actor, posting: Posting) -> None:
    await members.remember(tx, actor)
    await _refuse_if_live(tx, posting.scenario, posting.created_at)
    await postings.add(tx, posting)
    await allowances.admit_drill(tx, posting)


async def _answer(
    tx: Tx, events: Events, actor: Actor, posting_id: int, kind: str, choice: int, now: datetime
) -> _Outcome:
    await tx.lock(actor.id)
    posting = await answers_service.posting_for(tx, actor, posting_id, kind)
    scenario = posting.scenario
    await _refuse_if_live(tx, scenario, now)
    before = (await coaching.standing(tx, actor.id, now)).ratings
    recorded = await answers_service.record(tx, events, actor, posting, choice, now)
    after = (await coaching.standing(tx, actor.id, now)).ratings

    notes: tuple[str, ...] = (spot_messages.ALREADY_ANSWERED,)
    if recorded.is_new:
        is_right = recorded.attempt.grade.is_right
        notes = drill_reports.rating_lines(
            scenario, is_right, before.of(scenario.topic), after.of(scenario.topic)
        )
        if mode := await drills.mode_of(tx, posting_id):
            place = next_place(await drills.last_answered(tx, actor.id), mode, now)
            gain = after.overall.glicko.rating - before.overall.glicko.rating
            await drills.mark_answered(tx, posting_id, actor.id, place, gain)
    can_share = kind == "drill" and await _can_share(tx, actor, scenario)
    run = await drills.run_up_to(tx, posting_id, actor.id)
    return _Outcome(posting, recorded.attempt.choice, notes, can_share, after.overall, run)


async def _can_share(tx: Tx, actor: Actor, scenario: Scenario) -> bool:
    return actor.guild_id is not None and await scenarios.is_open_to(tx, scenario.id, actor.guild_id)


async def _share(tx: Tx, actor: Actor, posting_id: int, new_id: int, now: datetime) -> tuple[Posting, bool]:
    """The new posting, and whether the member has asked not to be named."""
    guild_id = actor.server()
    await members.remember(tx, actor)
    scenario = (await answers_service.posting_for(tx, actor, posting_id, "drill")).scenario
    if not await _can_share(tx, actor, scenario):
        raise UserError("That spot is private, so it cannot be shared here.")
    await _refuse_if_live(tx, scenario, now)
    if await drills.was_shared_since(tx, scenario.id, guild_id, now - SHARE_AGAIN_AFTER):
        raise UserError("That spot was shared in this server a moment ago.")
    shared = Posting(new_id, "shared", scenario, now, guild_id=guild_id)
    await postings.add(tx, shared)
    return shared, await listing.is_hidden(tx, actor.id)
