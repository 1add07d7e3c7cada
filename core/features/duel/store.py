"""Duels and their spots."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from core.answers.rules import Posting
from core.answers.store import attempts, postings
from core.db.database import Row, Tx, moment, moment_or_none
from core.features.contests.store import programme_of, programme_values
from core.features.duel.rules import Duel, HeadToHead, Outcome, Scorecard


def _duel(row: Row) -> Duel:
    return Duel(
        id=row["id"],
        guild_id=row["guild_id"],
        channel_id=row["channel_id"],
        number=row["number"],
        challenger_id=row["challenger_id"],
        opponent_id=row["opponent_id"],
        programme=programme_of(row),
        created_at=moment(row["created_at"]),
        expires_at=moment(row["expires_at"]),
        due_at=moment_or_none(row["due_at"]),
        message_id=row["message_id"],
        outcome=row["outcome"] and Outcome(row["outcome"]),
        closed_at=moment_or_none(row["closed_at"]),
    )


async def next_number(tx: Tx, guild_id: int) -> int:
    return 1 + int(await tx.value("SELECT MAX(number) FROM duels WHERE guild_id = ?", guild_id) or 0)


async def add(tx: Tx, duel: Duel, spots: Sequence[Posting]) -> None:
    await tx.run(
        """INSERT INTO duels (id, guild_id, channel_id, number, challenger_id, opponent_id, topics, level,
                              created_at, expires_at, due_at)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        *(duel.id, duel.guild_id, duel.channel_id, duel.number, duel.challenger_id, duel.opponent_id),
        *programme_values(duel.programme),
        *(duel.created_at, duel.expires_at, duel.due_at),
    )
    for turn, spot in enumerate(spots, 1):
        await postings.add(tx, spot)
        sql = "INSERT INTO duel_spots (duel_id, turn, posting_id) VALUES (?, ?, ?)"
        await tx.run(sql, duel.id, turn, spot.id)


async def mark_posted(tx: Tx, duel_id: int, message_id: int) -> None:
    await tx.run(
        """UPDATE duels SET message_id = ?, due_at = CASE WHEN outcome IS NULL THEN expires_at ELSE due_at END
           WHERE id = ?""",
        message_id,
        duel_id,
    )


async def close(tx: Tx, duel_id: int, outcome: Outcome, now: datetime) -> None:
    """Ends the duel: its answers stop being secret, and its result is due to be posted."""
    sql = "UPDATE duels SET outcome = ?, closed_at = ?, due_at = ? WHERE id = ? AND outcome IS NULL"
    if await tx.run(sql, outcome, now, now, duel_id):
        for row in await tx.all("SELECT posting_id FROM duel_spots WHERE duel_id = ?", duel_id):
            await postings.set_close(tx, row[0], now)


async def set_due(tx: Tx, duel_id: int, due_at: datetime | None) -> None:
    await tx.run("UPDATE duels SET due_at = ? WHERE id = ? AND due_at IS NOT NULL", due_at, duel_id)


async def scorecard(tx: Tx, duel_id: int) -> Scorecard | None:
    row = await tx.one("SELECT * FROM duels WHERE id = ?", duel_id)
    if row is None:
        return None
    spots = await tx.all(
        f"""SELECT {postings.COLUMNS} FROM duel_spots d JOIN postings p ON p.id = d.posting_id
            JOIN scenarios s ON s.id = p.scenario_id WHERE d.duel_id = ? ORDER BY d.turn""",
        duel_id,
    )
    sql = "SELECT a.* FROM duel_spots d JOIN attempts a ON a.posting_id = d.posting_id WHERE d.duel_id = ?"
    answers = map(attempts.from_row, await tx.all(sql, duel_id))
    return Scorecard(
        _duel(row), tuple(map(postings.from_row, spots)), {(a.member_id, a.posting_id): a for a in answers}
    )


async def id_of(tx: Tx, posting_id: int) -> int | None:
    duel_id: int | None = await tx.value("SELECT duel_id FROM duel_spots WHERE posting_id = ?", posting_id)
    return duel_id


async def due(tx: Tx, now: datetime) -> list[tuple[int, int]]:
    """The id and server of each duel that has timed work due."""
    return [(row[0], row[1]) for row in await tx.all("SELECT id, guild_id FROM duels WHERE due_at <= ?", now)]


async def short_of_a_player(tx: Tx) -> list[tuple[int, int]]:
    """The id and server of each unfinished duel in which a player has erased their data."""
    sql = "SELECT id, guild_id FROM duels WHERE due_at > 0 AND (challenger_id IS NULL OR opponent_id IS NULL)"
    return [(row[0], row[1]) for row in await tx.all(sql)]


async def open_in(tx: Tx, guild_id: int) -> list[Duel]:
    return list(
        map(_duel, await tx.all("SELECT * FROM duels WHERE guild_id = ? AND outcome IS NULL", guild_id))
    )


async def recent(tx: Tx, guild_id: int, first_id: int, second_id: int, since: datetime) -> list[Duel]:
    """Either member's duels that are open, or that closed since then."""
    rows = await tx.all(
        """SELECT * FROM duels WHERE (challenger_id IN (?, ?) OR opponent_id IN (?, ?)) AND guild_id = ?
           AND (closed_at IS NULL OR closed_at > ?)""",
        *(first_id, second_id, first_id, second_id, guild_id, since),
    )
    return list(map(_duel, rows))


async def head_to_head(tx: Tx, duel: Duel) -> HeadToHead:
    """The record of this duel's two players, in its server."""
    pair = (duel.challenger_id, duel.opponent_id)
    sql = "SELECT * FROM duels WHERE challenger_id IN (?, ?) AND opponent_id IN (?, ?) AND guild_id = ?"
    played = map(_duel, await tx.all(sql, *pair, *pair, duel.guild_id))
    wins = Counter(each.winner_id for each in played if each.outcome and each.outcome.counts)
    draws = wins.pop(None, 0)
    return HeadToHead(wins, draws)
