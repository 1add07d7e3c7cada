"""The jobs of a review: read each piece, describe every hand, judge the biggest pots first, and add up."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from core.errors import UserError
from core.histories.hand import Hand, Skipped
from core.histories.reading import FORMATS
from core.histories.survey import Survey, survey_hands
from core.histories.uploads import ELSEWHERE, MOST_HANDS, Packed, Piece, pack, read_piece
from core.poker.street import Street
from core.review.decisions import HandReview, describe_hand
from core.review.field import Field
from core.review.river_bets import RiverBet, river_bets
from core.review.summary import Summary, identity_of
from core.review.verdicts import Verdicts, hero_steps, judge_hand, ruled_out
from core.text import count, escape

EXPLAINED_IN_FULL = 3
"""The most hands in a review whose every decision is explained. It allows for a lone hand sent twice."""
_ADDED_AT_ONCE = 10_000


@dataclass(frozen=True)
class Batch:
    hands: Packed[tuple[Hand, ...]]
    size: int
    biggest_pot: float = 0


@dataclass(frozen=True)
class Described:
    reviews: Packed[list[HandReview]]
    size: int


Judged = Packed[list[tuple[Hand, Verdicts]]]


@dataclass
class Reading:
    """What the pieces read so far held."""

    survey: Survey
    to_describe: list[Batch] = field(default_factory=list)
    to_judge: list[Batch] = field(default_factory=list)
    river_bets: list[Packed[list[RiverBet]]] = field(default_factory=list)
    skipped: list[Packed[list[Skipped]]] = field(default_factory=list)
    skips: int = 0
    first_skip: Skipped | None = None

    def absorb(self, other: "Reading") -> None:
        self.survey.absorb(other.survey)
        self.to_describe += other.to_describe
        self.to_judge += other.to_judge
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


def read_stage(piece: Piece, hero: str | None) -> Reading:
    items = list(islice(read_piece(piece, hero), MOST_HANDS + 1))
    hands = [item for item in items if isinstance(item, Hand)]
    skipped = [item for item in items if isinstance(item, Skipped)]
    return Reading(
        survey_hands((item for item in items if not isinstance(item, Skipped)), hero),
        to_describe=[Batch(pack(batch), len(batch)) for batch in _batches(hands, _describing_cost)],
        to_judge=plan_judging(hands),
        river_bets=[pack(list(river_bets(hands)))],
        skipped=[pack(skipped)],
        skips=len(skipped),
        first_skip=next(iter(skipped), None),
    )


def describe_stage(batch: Batch) -> Described:
    return Described(pack(list(map(describe_hand, batch.hands.unpack()))), batch.size)


def judge_stage(batch: Batch, stakes: Field, explain_all: bool) -> Judged:
    return pack([(hand, judge_hand(hand, stakes, explain_all)) for hand in batch.hands.unpack()])


def add_up_stage(
    so_far: Packed[Summary], described: Sequence[Described], judged: Sequence[Judged] = ()
) -> Packed[Summary]:
    summary = so_far.unpack()
    for batch in described:
        for review in batch.reviews.unpack():
            summary.add(review)
    for verdicts in judged:
        for each in verdicts.unpack():
            summary.add_verdicts(*each)
    return pack(summary)


def groups_to_add(batches: Iterable[Described]) -> Iterator[list[Described]]:
    group: list[Described] = []
    hands = 0
    for described in batches:
        if hands >= _ADDED_AT_ONCE:
            yield group
            group, hands = [], 0
        group.append(described)
        hands += described.size
    yield group


# Rough shares of a batch, which takes a few seconds so that a worker is never held for long.
_AFTER_THE_FLOP = 1
_BEFORE_THE_FLOP = 1 / 5
_MULTIWAY_ALL_IN = 1 / 15
_ALL_IN = 1 / 200
_PLAIN = 1 / 2000


def pot_at_stake(hand: Hand) -> float:
    """In big blinds: the chips put in, from the first action up to hero's last."""
    last = max(hero_steps(hand), default=-1)
    return sum(action.paid for action in hand.actions[: last + 1]) / hand.heading.big_blind


def plan_judging(hands: Iterable[Hand]) -> list[Batch]:
    """The hands in which hero acts, once each, the biggest pots first."""
    distinct: dict[str, Hand] = {}
    for hand in filter(hero_steps, hands):
        distinct.setdefault(identity_of(hand), hand)
    ordered = sorted(distinct.values(), key=pot_at_stake, reverse=True)
    return [Batch(pack(each), len(each), pot_at_stake(each[0])) for each in _batches(ordered, _judging_cost)]


def _batches(hands: Iterable[Hand], cost_of: Callable[[Hand], float]) -> list[tuple[Hand, ...]]:
    batches: list[list[Hand]] = []
    room = 0.0
    for hand in hands:
        cost = cost_of(hand)
        if cost > room + 1e-9:
            batches.append([])
            room = 1
        batches[-1].append(hand)
        room -= cost
    return list(map(tuple, batches))


def _describing_cost(hand: Hand) -> float:
    if any(player.staked == player.stack for player in hand.players):
        return _MULTIWAY_ALL_IN if sum(not player.folded for player in hand.players) > 2 else _ALL_IN
    return _PLAIN


def _judging_cost(hand: Hand) -> float:
    later = [step for step in hero_steps(hand) if hand.actions[step].street is not Street.PREFLOP]
    return _AFTER_THE_FLOP if later and not ruled_out(hand, later[0]) else _BEFORE_THE_FLOP
