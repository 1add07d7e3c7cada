"""Saving spots from a member's own hands, for `/drill` to bring back."""

from collections.abc import Iterable
from datetime import datetime

import numpy as np

from core.drills.dealer import new_id
from core.drills.scenario import Scenario
from core.drills.syllabus import TOPICS
from core.store import members
from core.store import scenarios as stored_scenarios
from core.store.coach import review_cards
from core.store.database import Tx
from core.study.actor import Actor
from core.study.coach.reviews import ReviewCard, spot_subject


async def queue_spots(tx: Tx, actor: Actor, scenarios: Iterable[Scenario], now: datetime) -> int:
    """Each is stored under a new id, private to the member and due at once. Returns how many were new."""
    await members.remember(tx, actor)
    added = 0
    for scenario in scenarios:
        subject = spot_subject(scenario)
        if await review_cards.on_subject(tx, subject, [actor.id]):
            continue
        scenario_id = new_id(
            TOPICS[scenario.topic].prefix, np.random.default_rng([actor.id, int(subject, 16)])
        )
        saved = await stored_scenarios.add(
            tx, scenario.model_copy(update={"id": scenario_id}), member_id=actor.id
        )
        card = ReviewCard(subject, saved.topic, saved.concept, now, saved.id)
        await review_cards.put(tx, {actor.id: card})
        added += 1
    return added
