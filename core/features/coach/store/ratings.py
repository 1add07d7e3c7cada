"""Each member's current ratings."""

from collections.abc import Mapping

from core.db.database import Row, Tx, Value, all_for, moment_or_none
from core.features.coach.rules.glicko import Glicko
from core.features.coach.rules.ratings import OVERALL, Rating, Ratings

COLUMNS = ("rating", "deviation", "volatility", "answers", "rated_at")


def from_row(row: Row, prefix: str = "") -> Rating:
    rating, deviation, volatility, answers, rated_at = (row[prefix + column] for column in COLUMNS)
    return Rating(Glicko(rating, deviation, volatility), answers, moment_or_none(rated_at))


def values(rating: Rating) -> tuple[Value, ...]:
    """In the order of `COLUMNS`."""
    glicko = rating.glicko
    return glicko.rating, glicko.deviation, glicko.volatility, rating.answers, rating.rated_at


async def get(tx: Tx, member_id: int) -> Ratings:
    rows = await tx.all("SELECT * FROM ratings WHERE member_id = ?", member_id)
    return Ratings({row["topic"]: from_row(row) for row in rows})


async def in_topics(tx: Tx, topics: Mapping[int, str]) -> dict[int, Ratings]:
    """Takes a topic for each member, and returns their rating in it and their overall one."""
    found = {member_id: Ratings() for member_id in topics}
    sql = """SELECT r.* FROM wanted w CROSS JOIN ratings r
             WHERE r.member_id = w.member_id AND r.topic IN (w.topic, ?)"""
    for row in await all_for(tx, "member_id, topic", topics.items(), sql, OVERALL):
        found[row["member_id"]].held[row["topic"]] = from_row(row)
    return found


async def put(tx: Tx, by_member: Mapping[int, Ratings]) -> None:
    await tx.run_many(
        """INSERT INTO ratings (member_id, topic, rating, deviation, volatility, answers, rated_at)
           VALUES (?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (member_id, topic) DO UPDATE SET
               rating = excluded.rating, deviation = excluded.deviation, volatility = excluded.volatility,
               answers = excluded.answers, rated_at = excluded.rated_at""",
        [
            (member_id, topic, *values(rating))
            for member_id, rated in by_member.items()
            for topic, rating in rated.held.items()
        ],
    )


async def clear(tx: Tx, member_id: int) -> None:
    await tx.run("DELETE FROM ratings WHERE member_id = ?", member_id)
