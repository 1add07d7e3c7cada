"""The short-lived spots and river bets behind a review's buttons."""

from collections.abc import Sequence
from datetime import datetime

from core.db.database import Row, Tx
from core.features.hand_review.rules import KEPT_FOR, MOST_KEPT, KeptReview, KeptSpot, Opponent


async def add(
    tx: Tx,
    member_id: int,
    review: KeptReview,
    spots: Sequence[KeptSpot],
    opponents: Sequence[tuple[Opponent, str]],
    now: datetime,
) -> None:
    """Stores a review, and each opponent's bets as JSON. It may push out the member's oldest review."""
    await tx.run(
        """DELETE FROM hand_reviews WHERE member_id = ? AND id NOT IN
           (SELECT id FROM hand_reviews WHERE member_id = ? ORDER BY created_at DESC LIMIT ?)""",
        member_id,
        member_id,
        MOST_KEPT - 1,
    )
    await tx.run(
        "INSERT INTO hand_reviews (id, member_id, errors, complete, created_at) VALUES (?, ?, ?, ?, ?)",
        review.id,
        member_id,
        review.errors,
        review.complete,
        now,
    )
    await tx.run_many(
        "INSERT INTO hand_review_spots (review_id, place, title, is_mistake, body) VALUES (?, ?, ?, ?, ?)",
        [(review.id, place, spot.title, spot.is_mistake, spot.body) for place, spot in enumerate(spots)],
    )
    await tx.run_many(
        """INSERT INTO hand_review_opponents (review_id, place, name, site, bets, body)
           VALUES (?, ?, ?, ?, ?, ?)""",
        [(review.id, each.place, each.name, each.site, each.bets, body) for each, body in opponents],
    )


async def get(tx: Tx, review_id: int, member_id: int, since: datetime) -> KeptReview | None:
    row = await tx.one(
        "SELECT * FROM hand_reviews WHERE id = ? AND member_id = ? AND created_at > ?",
        review_id,
        member_id,
        since,
    )
    return None if row is None else KeptReview(row["id"], row["errors"], bool(row["complete"]))


async def mistakes(tx: Tx, review_id: int) -> list[str]:
    sql = "SELECT body FROM hand_review_spots WHERE review_id = ? AND is_mistake = 1 ORDER BY place"
    return [row[0] for row in await tx.all(sql, review_id)]


async def spot(tx: Tx, review_id: int, place: int) -> str | None:
    """The spot's JSON."""
    sql = "SELECT body FROM hand_review_spots WHERE review_id = ? AND place = ?"
    body: str | None = await tx.value(sql, review_id, place)
    return body


def _opponent(row: Row) -> Opponent:
    return Opponent(row["place"], row["name"], row["site"], row["bets"])


async def opponents(tx: Tx, review_id: int) -> list[Opponent]:
    sql = "SELECT place, name, site, bets FROM hand_review_opponents WHERE review_id = ? ORDER BY place"
    return list(map(_opponent, await tx.all(sql, review_id)))


async def opponent(tx: Tx, review_id: int, place: int) -> tuple[Opponent, str] | None:
    row = await tx.one(
        "SELECT * FROM hand_review_opponents WHERE review_id = ? AND place = ?", review_id, place
    )
    return None if row is None else (_opponent(row), row["body"])


async def forget(tx: Tx, review_id: int) -> None:
    await tx.run("DELETE FROM hand_reviews WHERE id = ?", review_id)


async def forget_old(tx: Tx, now: datetime) -> None:
    await tx.run("DELETE FROM hand_reviews WHERE created_at <= ?", now - KEPT_FOR)
