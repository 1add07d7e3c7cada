"""The jobs of a review in the workers: read each piece, grade each batch, and add the grades up."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from core.errors import UserError
from core.histories.hand import Hand, Skipped
from core.histories.reading import FORMATS
from core.histories.survey import Survey, survey_hands
from core.histories.uploads import ELSEWHERE, MOST_HANDS, Packed, Piece, pack, read_piece
from core.poker.street import Street
from core.review.decisions import HandReview, hero_moments, review_hand
from core.review.field import Field
from core.review.river_bets import RiverBet, river_bets
from core.review.short_stack import ShortStackSpot, find_spot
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
    return Graded(pack([review_hand(hand, stakes) for hand in batch.hands.unpack()]), batch.size)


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


# Rough shares of a batch, which takes a few seconds so that a worker is never held for long.
_SOLVE = 1 / 5
_MULTIWAY_ALL_IN = 1 / 15
_ALL_IN = 1 / 200
_PLAIN = 1 / 2000


def plan_batches(hands: Iterable[Hand], field: Field) -> list[tuple[Hand, ...]]:
    """Every hand once, in order. Nothing is solved, but a big file still makes this a job for a worker."""
    batches: list[list[Hand]] = []
    room = 0.0
    for hand in hands:
        cost = _cost(hand, field)
        if cost > room + 1e-9:
            batches.append([])
            room = 1
        batches[-1].append(hand)
        room -= cost
    return list(map(tuple, batches))


def _cost(hand: Hand, field: Field) -> float:
    preflop = (moment for moment in hero_moments(hand) if moment.action.street is Street.PREFLOP)
    if any(isinstance(find_spot(moment, field), ShortStackSpot) for moment in preflop):
        return _SOLVE
    if any(player.staked == player.stack for player in hand.players):
        return _MULTIWAY_ALL_IN if sum(not player.folded for player in hand.players) > 2 else _ALL_IN
    return _PLAIN
