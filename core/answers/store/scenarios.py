"""Scenarios, stored whole, so that a changed generator never changes a question that someone has seen."""

import zlib
from functools import lru_cache

import numpy as np

from core.answers.store import allowances
from core.db.database import Tx
from core.drills.from_seed import new_id
from core.drills.scenario import Scenario
from core.runtime.actor import Actor


@lru_cache(maxsize=256)
def from_body(body: str) -> Scenario:
    return Scenario.model_validate_json(body)


async def add(
    tx: Tx, scenario: Scenario, *, guild_id: int | None = None, member_id: int | None = None
) -> Scenario:
    """The scenario as stored: under a new id if its own is taken. A server or member makes it private."""
    if member_id is not None:
        await allowances.require_room_for_own_spot(tx, member_id)
    while True:
        body = scenario.model_dump_json()
        if await tx.run(
            """INSERT INTO scenarios (id, topic, level, concept, body, guild_id, member_id)
               VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING""",
            scenario.id,
            scenario.topic,
            scenario.level,
            scenario.concept,
            body,
            guild_id,
            member_id,
        ):
            return scenario
        rng = np.random.default_rng(zlib.crc32(body.encode()))
        scenario = scenario.model_copy(update={"id": new_id(scenario.id.partition("-")[0], rng)})


async def find(tx: Tx, scenario_id: str, actor: Actor) -> Scenario | None:
    """The scenario, unless it is private to another server or member."""
    body = await tx.value(
        """SELECT body FROM scenarios WHERE id = ?
           AND (guild_id IS NULL OR guild_id = ?) AND (member_id IS NULL OR member_id = ?)""",
        scenario_id,
        actor.guild_id,
        actor.id,
    )
    return None if body is None else from_body(body)


async def is_open_to(tx: Tx, scenario_id: str, guild_id: int) -> bool:
    """Whether everyone in the server may see it."""
    sql = "SELECT 1 FROM scenarios WHERE id = ? AND member_id IS NULL AND (guild_id IS NULL OR guild_id = ?)"
    return await tx.value(sql, scenario_id, guild_id) is not None
