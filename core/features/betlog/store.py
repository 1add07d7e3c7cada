"""Bet records and their bets. Every query names the member, so nobody reaches another's."""

from datetime import datetime

from core.db.database import Row, Tx, marks
from core.features.betlog.rules.bets import Bet, Label, Seen, Why
from core.features.betlog.rules.records import TEXT_FIELDS, Context, OpponentRecord, name_key

_CONTEXT = (*TEXT_FIELDS, "name_key", "complete")


def _context_values(context: Context) -> tuple[str | bool, ...]:
    return (*context.texts.values(), name_key(context.name), context.complete)


def _context(row: Row) -> Context:
    return Context(**{field: row[field] for field in TEXT_FIELDS}, complete=bool(row["complete"]))


def _bet(row: Row) -> Bet:
    why, seen = row["why"] and Why[row["why"]], row["seen"] and Seen[row["seen"]]
    return Bet(row["bet_id"], Label(row["label"]), why, seen, row["cards"], row["note"])


async def find(tx: Tx, member_id: int, which: int | str) -> OpponentRecord | None:
    """By its id, or by its name."""
    column, value = ("id", which) if isinstance(which, int) else ("name_key", name_key(which))
    row = await tx.one(f"SELECT * FROM bet_records WHERE member_id = ? AND {column} = ?", member_id, value)
    if row is None:
        return None
    bets = await tx.all("SELECT * FROM logged_bets WHERE record_id = ? ORDER BY place", row["id"])
    return OpponentRecord(row["id"], _context(row), {bet["place"]: _bet(bet) for bet in bets}, row["places"])


async def listing(tx: Tx, member_id: int) -> list[tuple[int, str, int]]:
    """The id, name and number of bets of each, newest first."""
    rows = await tx.all(
        """SELECT id, name, (SELECT COUNT(*) FROM logged_bets WHERE record_id = r.id)
           FROM bet_records r WHERE member_id = ? ORDER BY created_at DESC, name_key""",
        member_id,
    )
    return [(row[0], row[1], row[2]) for row in rows]


async def add(tx: Tx, member_id: int, record_id: int, context: Context, now: datetime) -> None:
    values = (record_id, member_id, now, *_context_values(context))
    columns = ", ".join(("id", "member_id", "created_at", *_CONTEXT))
    await tx.run(f"INSERT INTO bet_records ({columns}) VALUES ({marks(values)})", *values)


async def save(tx: Tx, before: OpponentRecord, after: OpponentRecord) -> None:
    """Writes what differs. The member's lock has been held since `before` was read."""
    settings = ", ".join(f"{column} = ?" for column in (*_CONTEXT, "places"))
    await tx.run(
        f"UPDATE bet_records SET {settings} WHERE id = ?",
        *_context_values(after.context),
        after.places,
        after.id,
    )
    await tx.run_many(
        "DELETE FROM logged_bets WHERE record_id = ? AND place = ?",
        [(after.id, place) for place, bet in before.bets.items() if after.bets.get(place) != bet],
    )
    await tx.run_many(
        """INSERT INTO logged_bets (record_id, place, bet_id, label, why, seen, cards, note)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        [
            (
                after.id,
                place,
                b.id,
                b.label.value,
                b.why and b.why.name,
                b.seen and b.seen.name,
                b.cards,
                b.note,
            )
            for place, b in after.bets.items()
            if before.bets.get(place) != b
        ],
    )


async def remove(tx: Tx, member_id: int, record_id: int) -> None:
    await tx.run("DELETE FROM bet_records WHERE member_id = ? AND id = ?", member_id, record_id)
