"""Saving spots from a member's own hands, for `/drill` to bring back."""

from collections.abc import Iterable
from datetime import datetime

import numpy as np

from core.answers.store import members
from core.answers.store import scenarios as stored_scenarios
from core.db.database import Tx
from core.drills.from_seed import new_id
from core.drills.scenario import Scenario
from core.drills.syllabus import TOPICS
from core.features.coach.rules.repetition import RepeatCard, spot_subject
from core.features.coach.store import repeat_cards
from core.runtime.actor import Actor


async def queue_spots(tx: Tx, actor: Actor, scenarios: Iterable[Scenario], now: datetime) -> int:
    """Each is stored under a new id, private to the member and due at once. Returns how many were new."""
    await members.remember(tx, actor)
    added = 0
    for scenario in scenarios:
        subject = spot_subject(scenario)
        if await repeat_cards.on_subjects(tx, {actor.id: subject}):
            continue
        scenario_id = new_id(
            TOPICS[scenario.topic].prefix, np.random.default_rng([actor.id, int(subject, 16)])
        )
        saved = await stored_scenarios.add(
            tx, scenario.model_copy(update={"id": scenario_id}), member_id=actor.id
        )
        card = RepeatCard(subject, saved.topic, saved.concept, now, saved.id)
        await repeat_cards.put(tx, {actor.id: card})
        added += 1
    return added
