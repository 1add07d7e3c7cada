"""Admins' spots for coming dailies, and who knows their answers. Writers hold the server's lock."""

from collections.abc import Mapping

from core.answers.store import scenarios
from core.answers.store.listing import LISTED
from core.db.database import Tx, all_for
from core.drills.scenario import Scenario
from core.features.daily.rules.queued_spots import QueuedSpot

_UNNAMED = "an admin"
_WITH_AUTHOR = f"queued_spots q LEFT JOIN {LISTED} n ON n.guild_id = q.guild_id AND n.member_id = q.member_id"
_INSIDERS = "queued_spots q JOIN spot_insiders i ON i.queued_spot_id = q.id"

NOT_AN_INSIDER = f"""NOT EXISTS (
    SELECT 1 FROM {_INSIDERS} WHERE q.scenario_id = p.scenario_id AND i.member_id = a.member_id)"""
"""A condition for a query on `postings p` and `attempts a`."""
_WAITING = "NOT EXISTS (SELECT 1 FROM postings p WHERE p.scenario_id = q.scenario_id AND p.kind = 'daily')"


async def add(tx: Tx, spot_id: int, guild_id: int, author_id: int, scenario: Scenario) -> None:
    last = await tx.value("SELECT MAX(turn) FROM queued_spots WHERE guild_id = ?", guild_id)
    await tx.run(
        "INSERT INTO queued_spots (id, guild_id, member_id, turn, body) VALUES (?, ?, ?, ?, ?)",
        *(spot_id, guild_id, author_id, 1 + (last or 0), scenario.model_dump_json()),
    )
    await add_insider(tx, spot_id, author_id)


async def waiting(tx: Tx, guild_id: int) -> list[QueuedSpot]:
    """In the order that they will be used."""
    rows = await tx.all(
        f"""SELECT q.id, q.body, n.name FROM {_WITH_AUTHOR}
            WHERE q.guild_id = ? AND {_WAITING} ORDER BY q.turn""",
        guild_id,
    )
    return [QueuedSpot(row[0], scenarios.from_body(row[1]), row[2] or _UNNAMED) for row in rows]


async def take(tx: Tx, guild_id: int, spot: QueuedSpot) -> Scenario:
    """Stores it, private to the server, for a daily that the same transaction adds."""
    scenario = await scenarios.add(tx, spot.scenario, guild_id=guild_id)
    await tx.run("UPDATE queued_spots SET scenario_id = ? WHERE id = ?", scenario.id, spot.id)
    return scenario


async def remove(tx: Tx, spot_id: int) -> None:
    await tx.run("DELETE FROM queued_spots WHERE id = ?", spot_id)


async def remove_waiting_by(tx: Tx, author_id: int) -> None:
    """Those that have been a daily stay, and with them the record of who else knew the answer."""
    await tx.run(f"DELETE FROM queued_spots AS q WHERE q.member_id = ? AND {_WAITING}", author_id)


async def author_of(tx: Tx, scenario_id: str) -> str | None:
    """None for a spot that was dealt."""
    row = await tx.one(f"SELECT n.name FROM {_WITH_AUTHOR} WHERE q.scenario_id = ?", scenario_id)
    return None if row is None else row[0] or _UNNAMED


async def add_insider(tx: Tx, spot_id: int, member_id: int) -> None:
    sql = "INSERT INTO spot_insiders (queued_spot_id, member_id) VALUES (?, ?) ON CONFLICT DO NOTHING"
    await tx.run(sql, spot_id, member_id)


async def has_seen(tx: Tx, spot_id: int, member_id: int) -> bool:
    sql = "SELECT 1 FROM spot_insiders WHERE queued_spot_id = ? AND member_id = ?"
    return await tx.value(sql, spot_id, member_id) is not None


async def insiders(tx: Tx, scenario_ids: Mapping[int, str]) -> set[int]:
    """Takes a scenario's id for each member, and returns those who knew its answer before it was a daily."""
    sql = f"""SELECT i.member_id FROM wanted w CROSS JOIN {_INSIDERS}
              WHERE q.scenario_id = w.scenario_id AND i.member_id = w.member_id"""
    return {row[0] for row in await all_for(tx, "member_id, scenario_id", scenario_ids.items(), sql)}
