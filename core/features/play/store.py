"""The turns of members' hands."""

from core.answers.store import postings
from core.db.database import Row, Tx
from core.drills.tracks import Track
from core.drills.whole_hand.hand import WholeHand
from core.features.play.rules import HANDS_KEPT, Turn

_TURNS = f"""SELECT t.hand, t.turn, t.track, t.body AS hand_body, a.choice, {postings.COLUMNS}
             FROM play_turns t JOIN postings p ON p.id = t.posting_id JOIN scenarios s ON s.id = p.scenario_id
             LEFT JOIN attempts a ON a.posting_id = t.posting_id AND a.member_id = t.member_id"""


def _turn(row: Row) -> Turn:
    hand = WholeHand.model_validate_json(row["hand_body"])
    return Turn(postings.from_row(row), row["hand"], row["turn"], Track(row["track"]), hand, row["choice"])


async def add(tx: Tx, turn: Turn) -> None:
    posting = turn.posting
    await postings.add(tx, posting)
    await tx.run(
        """INSERT INTO play_turns (posting_id, member_id, hand, turn, track, body, created_at)
           VALUES (?, ?, ?, ?, ?, ?, ?)""",
        *(posting.id, posting.member_id, turn.first_posting_id, turn.number, turn.track),
        *(turn.hand.model_dump_json(), posting.created_at),
    )


async def turns_of_hand(tx: Tx, posting_id: int, member_id: int) -> list[Turn]:
    """Every turn of the member's hand that has this posting, in order. Empty if there is none."""
    sql = f"""{_TURNS} WHERE t.member_id = ? AND t.hand = (SELECT hand FROM play_turns WHERE posting_id = ?)
              ORDER BY t.turn"""
    return list(map(_turn, await tx.all(sql, member_id, posting_id)))


async def make_room_for_a_hand(tx: Tx, member_id: int) -> None:
    await tx.run(
        """DELETE FROM play_turns WHERE member_id = ? AND hand NOT IN (
               SELECT hand FROM play_turns WHERE member_id = ? GROUP BY hand
               ORDER BY MAX(created_at) DESC LIMIT ?)""",
        *(member_id, member_id, HANDS_KEPT - 1),
    )
