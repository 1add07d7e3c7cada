"""The steps of a transaction on one of a member's records."""

from collections.abc import Callable
from datetime import datetime

from core.answers.store import members
from core.db.database import Tx
from core.errors import UserError
from core.features.betlog import store
from core.features.betlog.rules.records import MOST_RECORDS, Context, OpponentRecord, name_key
from core.runtime.actor import Actor
from core.text import quote

Which = int | str
"""A record's id, from a button, or its name, from a command."""


async def own_record(tx: Tx, actor: Actor, which: Which) -> OpponentRecord:
    if record := await store.find(tx, actor.id, which):
        return record
    if isinstance(which, int):
        raise UserError("That record has been deleted, or is not yours. `/betlog show` lists your records.")
    raise UserError(
        f"You have no record called {quote(which)}. Pick one from the list as you type, or use `/betlog new`."
    )


async def create(tx: Tx, actor: Actor, record_id: int, context: Context, now: datetime) -> OpponentRecord:
    await members.remember(tx, actor)
    await _refuse_taken(tx, actor, context.name)
    if len(await store.listing(tx, actor.id)) >= MOST_RECORDS:
        raise UserError(f"You have {MOST_RECORDS} records, the limit. Export one, then `/betlog delete` it.")
    await store.add(tx, actor.id, record_id, context, now)
    return OpponentRecord(record_id, context, {})


async def change(
    tx: Tx, actor: Actor, which: Which, edit: Callable[[OpponentRecord], OpponentRecord]
) -> tuple[OpponentRecord, OpponentRecord]:
    """Changes one of the member's records, and returns it as it was before and after."""
    await tx.lock(actor.id)
    before = await own_record(tx, actor, which)
    after = edit(before)
    if name_key(after.context.name) != name_key(before.context.name):
        await _refuse_taken(tx, actor, after.context.name)
    await store.save(tx, before, after)
    return before, after


async def _refuse_taken(tx: Tx, actor: Actor, name: str) -> None:
    if await store.find(tx, actor.id, name):
        raise UserError(f"You already have a record called {quote(name)}. Give this one another `name`.")
