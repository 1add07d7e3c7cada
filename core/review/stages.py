"""The jobs of a review in the workers: read each piece, grade each batch, and add the grades up."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Self

from core.errors import UserError
from core.histories.hand import Hand, Skipped
from core.histories.packed import Packed, pack
from core.histories.reading import FORMATS
from core.histories.survey import Survey, survey_hands
from core.histories.uploads import ELSEWHERE, MOST_HANDS, Piece, read_piece
from core.review.batches import plan_batches, review_batch
from core.review.decisions import HandReview
from core.review.field import Field
from core.review.river_bets import RiverBet, river_bets
from core.review.summary import Summary
from core.text import count, escape

_ADDED_AT_ONCE = 10_000


@dataclass(frozen=True)
class Batch:
    hands: Packed[tuple[Hand, ...]]
    size: int
    first_id: str


@dataclass(frozen=True)
class Graded:
    reviews: Packed[list[HandReview]]
    size: int


@dataclass
class Reading:
    """What the pieces read so far held."""

    survey: Survey
    batches: list[Batch] = field(default_factory=list)
    river_bets: list[Packed[list[RiverBet]]] = field(default_factory=list)
    skipped: list[Packed[list[Skipped]]] = field(default_factory=list)
    skips: int = 0
    first_skip: Skipped | None = None

    @classmethod
    def of(cls, hero: str | None) -> Self:
        return cls(Survey(hero))

    def absorb(self, other: "Reading") -> None:
        self.survey.absorb(other.survey)
        self.batches += other.batches
        self.river_bets += other.river_bets
        self.skipped += other.skipped
        self.skips += other.skips
        self.first_skip = self.first_skip or other.first_skip
        if self.survey.hands + self.skips > MOST_HANDS:
            raise UserError(f"That file holds more than the limit of {MOST_HANDS:,} hands. {ELSEWHERE}")

    def check(self) -> None:
        """Once every piece is in: raises unless there is something to review."""
        self.survey.check_player()
        if self.survey.hands:
            return
        if (first := self.first_skip) is None:
            raise UserError(f"No hand was found. Send {FORMATS}.")
        if self.skips == 1:
            raise UserError(f"That hand cannot be reviewed. {first.reason}" if first.line else first.reason)
        raise UserError(
            f"No hand could be read, and {count(self.skips, 'was', 'were')} skipped. "
            f"The first is {escape(first.place)}: {first.reason}"
        )


def read_stage(piece: Piece, stakes: Field, hero: str | None) -> Reading:
    items = list(islice(read_piece(piece, hero), MOST_HANDS + 1))
    hands = [item for item in items if isinstance(item, Hand)]
    skipped = [item for item in items if isinstance(item, Skipped)]
    return Reading(
        survey_hands(hands, hero),
        batches=[Batch(pack(batch), len(batch), batch[0].id) for batch in plan_batches(hands, stakes)],
        river_bets=[pack(list(river_bets(hands)))],
        skipped=[pack(skipped)],
        skips=len(skipped),
        first_skip=next(iter(skipped), None),
    )


def grade_stage(batch: Batch, stakes: Field) -> Graded:
    return Graded(pack(review_batch(batch.hands.unpack(), stakes)), batch.size)


def add_up_stage(so_far: Packed[Summary], batches: Sequence[Graded]) -> Packed[Summary]:
    summary = so_far.unpack()
    for graded in batches:
        for review in graded.reviews.unpack():
            summary.add(review)
    return pack(summary)


def groups_to_add(batches: Iterable[Graded]) -> Iterator[list[Graded]]:
    group: list[Graded] = []
    hands = 0
    for graded in batches:
        if hands >= _ADDED_AT_ONCE:
            yield group
            group, hands = [], 0
        group.append(graded)
        hands += graded.size
    yield group
