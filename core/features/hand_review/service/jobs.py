"""A review's first and last jobs in the workers. Those between are in `core.review.stages`."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.features.hand_review.messages.file_report import review_report
from core.features.hand_review.rules import KeptSpot, Opponent, bets_as_json, spots_to_keep
from core.histories.hand import Skipped
from core.histories.uploads import Packed, Piece, Upload, cut_into_pieces
from core.messages.report import Report
from core.review.field import Field, ReviewOptions, parse_field
from core.review.river_bets import RiverBet, by_opponent
from core.review.summary import Summary


@dataclass(frozen=True)
class Conclusion:
    report: Report
    errors: int
    spots: list[KeptSpot]
    opponents: list[tuple[Opponent, str]]
    """Each with their river bets as JSON."""


def begin(upload: Upload, options: ReviewOptions) -> tuple[Field, list[Piece]]:
    return parse_field(options), cut_into_pieces(upload)


def conclude(
    added_up: Packed[Summary],
    skipped: Sequence[Packed[list[Skipped]]],
    river_bets: Sequence[Packed[list[RiverBet]]],
    notes: Sequence[str],
) -> Conclusion:
    summary = added_up.unpack()
    summary.skipped = [skip for packed in skipped for skip in packed.unpack()]
    opponents = by_opponent(bet for packed in river_bets for bet in packed.unpack())
    return Conclusion(
        review_report(summary, notes),
        summary.errors,
        spots_to_keep(summary),
        [(Opponent.of(place, bets), bets_as_json(bets)) for place, bets in enumerate(opponents)],
    )
