"""How much practice one member can store, and clearing away the spots that nothing refers to."""

from collections.abc import Sequence
from datetime import timedelta

from core.answers.rules import Posting
from core.db.database import Tx, marks
from core.errors import UserError

ANSWERS_A_DAY = 2_000
MOST_ANSWERS = 100_000
MOST_UNANSWERED = 100
MOST_OWN_SPOTS = 2_000
MOST_FLAGS = 1_000
SWEPT_AT_ONCE = 500

SPOT_USERS = ("postings", "flags", "review_cards", "queued_spots")
"""The tables that refer to a scenario."""
_UNUSED = "guild_id IS NULL AND member_id IS NULL AND " + " AND ".join(
    f"NOT EXISTS (SELECT 1 FROM {table} u WHERE u.scenario_id = scenarios.id)" for table in SPOT_USERS
)


async def admit_drill(tx: Tx, posting: Posting) -> None:
    """For one just stored. Refuses it at a limit, or drops the oldest of too many unanswered."""
    member_id, now = posting.member_id, posting.created_at
    answers = "SELECT COUNT(*) FROM attempts WHERE member_id = ?"
    row = await tx.one(
        f"""SELECT ({answers}), ({answers} AND answered_at > ?),
                   (SELECT COUNT(*) FROM postings WHERE member_id = ?)""",
        *(member_id, member_id, now - timedelta(days=1), member_id),
    )
    assert row is not None
    if row[0] >= MOST_ANSWERS:
        raise UserError(
            f"I keep {MOST_ANSWERS:,} answers for one member, and you are there. The daily still works. "
            "To drill again, save them with `/privacy export` and start afresh with `/privacy delete`."
        )
    if row[1] >= ANSWERS_A_DAY:
        raise UserError(f"That is {ANSWERS_A_DAY:,} answers in a day, which is my limit. Come back tomorrow.")
    if row[2] > MOST_UNANSWERED:
        await _drop_oldest_unanswered(tx, posting)


async def _drop_oldest_unanswered(tx: Tx, newest: Posting) -> None:
    unanswered = await tx.all(
        """SELECT p.id, p.scenario_id FROM postings p WHERE p.member_id = ? AND p.id <> ?
           AND NOT EXISTS (SELECT 1 FROM attempts a WHERE a.posting_id = p.id) ORDER BY p.created_at DESC""",
        newest.member_id,
        newest.id,
    )
    if surplus := unanswered[MOST_UNANSWERED - 1 :][-SWEPT_AT_ONCE:]:
        await tx.run(f"DELETE FROM postings WHERE id IN ({marks(surplus)})", *(row[0] for row in surplus))
        await delete_if_unused(tx, [row[1] for row in surplus])


async def require_room_for_own_spot(tx: Tx, member_id: int) -> None:
    if await tx.value("SELECT COUNT(*) FROM scenarios WHERE member_id = ?", member_id) >= MOST_OWN_SPOTS:
        raise UserError(
            f"That would take you past {MOST_OWN_SPOTS:,} spots from your own hands, which is my limit. "
            "Nothing was saved. `/privacy delete` clears them, with the rest of your data."
        )


async def require_room_for_flag(tx: Tx, member_id: int) -> None:
    if await tx.value("SELECT COUNT(*) FROM flags WHERE member_id = ?", member_id) >= MOST_FLAGS:
        raise UserError(
            f"You have raised {MOST_FLAGS:,} flags, which is all that I keep. Tell an admin instead."
        )


async def unused_after(tx: Tx, after: str) -> tuple[list[str], str | None]:
    """With the id that the next page comes after, if there is one."""
    sql = f"SELECT id, {_UNUSED} FROM scenarios WHERE id > ? ORDER BY id LIMIT ?"
    rows = await tx.all(sql, after, SWEPT_AT_ONCE)
    return [row[0] for row in rows if row[1]], rows[-1][0] if rows else None


async def delete_if_unused(tx: Tx, ids: Sequence[str]) -> None:
    await tx.run(f"DELETE FROM scenarios WHERE id IN ({marks(ids)}) AND {_UNUSED}", *ids)
