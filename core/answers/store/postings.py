"""Showings of scenarios."""

from datetime import datetime

from core.answers.rules import SHOWS_RESULT_AT_ONCE, Posting
from core.answers.store import scenarios
from core.db.database import Row, Tx, moment, moment_or_none
from core.drills.scenario import Scenario
from core.runtime.actor import Actor

COLUMNS = """p.id AS posting_id, p.kind, p.guild_id AS posting_guild_id, p.member_id AS posting_member_id,
             p.created_at, p.closes_at, s.body"""
"""For a query that joins `postings p` and `scenarios s`, to be read by `from_row`."""
SEALS_RESULTS = f"p.kind <> '{SHOWS_RESULT_AT_ONCE}'"
"""`Posting.seals_results`, for a query on `postings p` that also asks whether `p.closes_at` is to come."""


def from_row(row: Row) -> Posting:
    return Posting(
        id=row["posting_id"],
        kind=row["kind"],
        scenario=scenarios.from_body(row["body"]),
        created_at=moment(row["created_at"]),
        guild_id=row["posting_guild_id"],
        member_id=row["posting_member_id"],
        closes_at=moment_or_none(row["closes_at"]),
    )


async def add(tx: Tx, posting: Posting) -> None:
    """Stores the posting. Its scenario must be stored already."""
    await tx.run(
        """INSERT INTO postings (id, kind, scenario_id, guild_id, member_id, created_at, closes_at)
           VALUES (?, ?, ?, ?, ?, ?, ?)""",
        posting.id,
        posting.kind,
        posting.scenario.id,
        posting.guild_id,
        posting.member_id,
        posting.created_at,
        posting.closes_at,
    )


async def get(tx: Tx, posting_id: int) -> Posting | None:
    row = await tx.one(
        f"SELECT {COLUMNS} FROM postings p JOIN scenarios s ON s.id = p.scenario_id WHERE p.id = ?",
        posting_id,
    )
    return None if row is None else from_row(row)


async def set_close(tx: Tx, posting_id: int, closes_at: datetime) -> None:
    await tx.run("UPDATE postings SET closes_at = ? WHERE id = ?", closes_at, posting_id)


async def remove(tx: Tx, posting_id: int) -> None:
    await tx.run("DELETE FROM postings WHERE id = ?", posting_id)


async def is_live(tx: Tx, scenario_id: str, now: datetime) -> bool:
    """Whether any showing of the scenario still keeps its answer secret."""
    sql = "SELECT 1 FROM postings WHERE scenario_id = ? AND closes_at > ? LIMIT 1"
    return await tx.value(sql, scenario_id, now) is not None


async def is_secret_from(tx: Tx, scenario_id: str, member_id: int, now: datetime) -> bool:
    """Whether the spot is live. A daily that the member has answered has been explained to them already."""
    sql = f"""SELECT 1 FROM postings p WHERE p.scenario_id = ? AND p.closes_at > ? AND ({SEALS_RESULTS}
              OR NOT EXISTS (SELECT 1 FROM attempts a WHERE a.posting_id = p.id AND a.member_id = ?))"""
    return await tx.value(sql, scenario_id, now, member_id) is not None


async def scenario_shown_to(tx: Tx, scenario_id: str, actor: Actor) -> Scenario | None:
    """The scenario, if it has been put to this member or to the server that they are in."""
    body = await tx.value(
        """SELECT s.body FROM postings p JOIN scenarios s ON s.id = p.scenario_id WHERE p.scenario_id = ?
           AND (p.guild_id IS NULL OR p.guild_id = ?) AND (p.member_id IS NULL OR p.member_id = ?) LIMIT 1""",
        scenario_id,
        actor.guild_id,
        actor.id,
    )
    return None if body is None else scenarios.from_body(body)
