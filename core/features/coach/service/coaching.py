"""What the coach knows of a member: ratings and repeat cards, from their attempts and their saved spots."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial

import numpy as np

from core.answers.rules import Answer
from core.answers.store import members
from core.answers.store import scenarios as stored_scenarios
from core.db.database import Tx
from core.drills.from_seed import new_id
from core.drills.scenario import Scenario
from core.drills.syllabus import TOPICS
from core.features.coach.rules.ratings import RatedAnswer, Ratings
from core.features.coach.rules.repetition import RepeatCard, concept_card_after, concept_subject, spot_subject
from core.features.coach.store import rated_answers, ratings, repeat_cards
from core.features.daily.rules.challenge import Daily
from core.features.daily.store import void_notices
from core.runtime.actor import Actor
from core.runtime.service import Service
from core.runtime.ticker import Chore

MEMBERS_A_STEP = 100
ANSWERS_A_STEP = 500
"""Rated afresh in one transaction, which keeps other writers waiting for about a tenth of a second."""


@dataclass(frozen=True)
class Standing:
    """What the member may see: their state without any quiz or duel spot that is still open."""

    ratings: Ratings
    due: list[RepeatCard]
    sealed: dict[int, RatedAnswer]
    """What was left out, by turn."""


async def learn_from(tx: Tx, answers: Sequence[Answer]) -> None:
    """Updates ratings and repeat cards. The answers are new and stored, and the members' locks are held."""
    members = await rated_answers.to_be_rated(tx, answers)
    rated = {a.actor.id: RatedAnswer.of(a.posting, a.attempt) for a in answers if a.actor.id in members}
    await _rate(tx, rated)
    await _schedule_repeats(tx, rated)
    await _reschedule_saved_spots(tx, {a.actor.id: a for a in answers if a.actor.id not in members})


async def _rate(tx: Tx, answers: Mapping[int, RatedAnswer]) -> None:
    rated = await ratings.in_topics(tx, {member: answer.topic for member, answer in answers.items()})
    await rated_answers.add(tx, {member: rated[member].play([answer]) for member, answer in answers.items()})
    await ratings.put(tx, rated)


async def _reschedule_saved_spots(tx: Tx, answers: Mapping[int, Answer]) -> None:
    cards = await repeat_cards.of_spots(tx, {member: a.posting.scenario.id for member, a in answers.items()})
    for member, card in cards.items():
        attempt = answers[member].attempt
        cards[member] = card.after(attempt.grade.is_right, attempt.answered_at)
    await repeat_cards.put(tx, cards)


async def _schedule_repeats(tx: Tx, answers: Mapping[int, RatedAnswer]) -> None:
    cards = await repeat_cards.on_subjects(tx, {member: concept_subject(a) for member, a in answers.items()})
    after = {member: concept_card_after(cards.get(member), answer) for member, answer in answers.items()}
    await repeat_cards.put(
        tx, {member: card for member, card in after.items() if card and card is not cards.get(member)}
    )


async def rerate_some(tx: Tx, voided_posting_id: int) -> bool:
    """Takes a voided daily out of some more of its players' ratings and repeats. False if none was left."""
    players, replayed = await rated_answers.answerers(tx, voided_posting_id, MEMBERS_A_STEP), 0
    for member_id, answered_at in players:
        replayed += await rebuild(tx, member_id, answered_at)
        if replayed >= ANSWERS_A_STEP:
            break
    return bool(players)


async def rebuild(tx: Tx, member_id: int, since: datetime) -> int:
    """Winds the member back to that moment, and rates their attempts since then afresh. Returns how many."""
    await tx.lock(member_id)
    answers = await rated_answers.from_attempts(tx, member_id, since)
    undone = await rated_answers.remove_since(tx, member_id, since)
    rated = await ratings.get(tx, member_id)
    rated.rewind(undone)
    await rated_answers.add(tx, {member_id: await asyncio.to_thread(rated.play, answers)})
    await ratings.clear(tx, member_id)
    await ratings.put(tx, {member_id: rated})
    if changed := {step.answer for step in undone}.symmetric_difference(answers):
        await _rebuild_cards(tx, member_id, set(map(concept_subject, changed)))
    return len(answers)


async def _rebuild_cards(tx: Tx, member_id: int, subjects: set[str]) -> None:
    answers = await rated_answers.on_subjects(tx, member_id, subjects)
    cards = await asyncio.to_thread(_cards_after, answers, subjects)
    for subject, card in cards.items():
        if card is None:
            await repeat_cards.remove(tx, member_id, subject)
        else:
            await repeat_cards.put(tx, {member_id: card})


def _cards_after(answers: Iterable[RatedAnswer], subjects: set[str]) -> dict[str, RepeatCard | None]:
    cards: dict[str, RepeatCard | None] = dict.fromkeys(subjects)
    for answer in answers:
        cards[concept_subject(answer)] = concept_card_after(cards[concept_subject(answer)], answer)
    return cards


async def standing(tx: Tx, member_id: int, now: datetime) -> Standing:
    rated = await ratings.get(tx, member_id)
    sealed = await rated_answers.still_sealed(tx, member_id, now)
    if sealed:
        steps = await rated_answers.steps_from(tx, member_id, min(sealed))
        rated.rewind(steps)
        rated.play(step.answer for step in steps if step.answer not in sealed.values())
    # A card that came due, or stopped being due, would tell how the sealed answer went.
    touched = set(map(concept_subject, sealed.values()))
    due = await repeat_cards.due(tx, member_id, now)
    return Standing(
        rated, [card for card in due if card.can_be_shown and card.subject not in touched], sealed
    )


async def begin_rerating(tx: Tx, daily: Daily) -> None:
    """The first step after a void, which is enough for a small server. `Rerating` takes the rest."""
    await rerate_some(tx, daily.posting.id)


class Rerating(Service):
    """Takes voided dailies out of the ratings, a few players at a time."""

    async def chores(self) -> list[Chore]:
        return [
            Chore(f"rerate:{posting_id}", guild_id, partial(self._finish, posting_id), can_wait=True)
            for guild_id, posting_id in await self._db.read(void_notices.still_rated)
        ]

    async def _finish(self, posting_id: int) -> None:
        """In short transactions, so that other members' clicks are written between them."""
        while await self._db.write(rerate_some, posting_id):
            pass


async def queue_spots(tx: Tx, actor: Actor, scenarios: Iterable[Scenario], now: datetime) -> int:
    """Each is stored under a new id, private to the member. Returns how many were new.

    All are due at once, even those already saved. The first is due last, so `OWN_HANDS` starts with it.
    """
    await members.remember(tx, actor)
    added = 0
    for place, scenario in enumerate(scenarios):
        subject, due_at = spot_subject(scenario), now - timedelta(milliseconds=place)
        if known := await repeat_cards.on_subjects(tx, {actor.id: subject}):
            await repeat_cards.put(tx, {actor.id: replace(known[actor.id], due_at=due_at)})
            continue
        scenario_id = new_id(
            TOPICS[scenario.topic].prefix, np.random.default_rng([actor.id, int(subject, 16)])
        )
        saved = await stored_scenarios.add(
            tx, scenario.model_copy(update={"id": scenario_id}), member_id=actor.id
        )
        card = RepeatCard(subject, saved.topic, saved.concept, due_at, saved.id)
        await repeat_cards.put(tx, {actor.id: card})
        added += 1
    return added
