"""Each member's current ratings."""

from collections.abc import Mapping

from core.store.database import Row, Tx, Value, moment_or_none
from core.study.coach.glicko import Glicko
from core.study.coach.ratings import Rating, Ratings

COLUMNS = ("rating", "deviation", "volatility", "answers", "rated_at")


def from_row(row: Row, prefix: str = "") -> Rating:
    rating, deviation, volatility, answers, rated_at = (row[prefix + column] for column in COLUMNS)
    return Rating(Glicko(rating, deviation, volatility), answers, moment_or_none(rated_at))


def values(rating: Rating) -> tuple[Value, ...]:
    """In the order of `COLUMNS`."""
    glicko = rating.glicko
    return glicko.rating, glicko.deviation, glicko.volatility, rating.answers, rating.rated_at


async def get(tx: Tx, member_id: int, topic: str | None = None) -> Ratings:
    """All of them, or only one topic's and the overall one."""
    sql = "SELECT * FROM ratings WHERE member_id = ?"
    if topic is None:
        rows = await tx.all(sql, member_id)
    else:
        rows = await tx.all(f"{sql} AND topic IN (?, 'overall')", member_id, topic)
    return Ratings({row["topic"]: from_row(row) for row in rows})


async def put(tx: Tx, member_id: int, by_topic: Mapping[str, Rating]) -> None:
    await tx.run_many(
        """INSERT INTO ratings (member_id, topic, rating, deviation, volatility, answers, rated_at)
           VALUES (?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (member_id, topic) DO UPDATE SET
               rating = excluded.rating, deviation = excluded.deviation, volatility = excluded.volatility,
               answers = excluded.answers, rated_at = excluded.rated_at""",
        [(member_id, topic, *values(rating)) for topic, rating in by_topic.items()],
    )


async def clear(tx: Tx, member_id: int) -> None:
    await tx.run("DELETE FROM ratings WHERE member_id = ?", member_id)
