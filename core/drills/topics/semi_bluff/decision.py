"""A semi-bluff spot with the value of each move, and what the rule of thumb says about it."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

from core.drills.drawing_hands import Cards
from core.drills.grading import grade_loss
from core.poker.semibluff.pricing import Call, Raise, Spot, price_call, price_raise
from core.poker.semibluff.runouts import Runouts

DEEP, SHORT = 40, 25
"""Big blinds: the rule raises an open-ended draw from the first, and calls under the second."""
_FOLD_FACTOR_DOUBT = 0.1


class Move(IntEnum):
    FOLD = 0
    CALL = 1
    RAISE = 2

    @property
    def doing(self) -> str:
        return ("folding", "calling", "raising")[self]


@dataclass(frozen=True)
class Decision:
    cards: Cards
    runouts: Runouts
    spot: Spot
    big_blind: int

    @cached_property
    def called(self) -> Call:
        return price_call(self.runouts, self.spot)

    @cached_property
    def raised(self) -> Raise:
        return price_raise(self.runouts, self.spot)

    @property
    def evs(self) -> tuple[float, float, float]:
        """By `Move`."""
        return 0.0, self.called.ev, self.raised.ev

    @property
    def best(self) -> Move:
        return max(Move, key=self.evs.__getitem__)

    def lead(self, move: Move) -> float:
        """How far the move is ahead of the best other one, as a share of the pot."""
        return (self.evs[move] - max(self.evs[other] for other in Move if other is not move)) / self.spot.pot

    @property
    def is_robust(self) -> bool:
        """Whether the best move stays the best if villain folds a little more or less than the model says."""
        opponent = self.spot.opponent
        nudged = (
            opponent.model_copy(update={"fold_factor": opponent.fold_factor + change})
            for change in (-_FOLD_FACTOR_DOUBT, _FOLD_FACTOR_DOUBT)
        )
        return all(
            replace(self, spot=replace(self.spot, opponent=other)).best is self.best for other in nudged
        )

    @property
    def depth(self) -> float:
        return self.spot.stack / self.big_blind

    @property
    def rule(self) -> Move | None:
        """The rule of thumb's move, where it has one."""
        match self.cards.draws.kind:
            case "combo":
                return Move.RAISE
            case "flush":
                return Move.CALL
            case "open-ended":
                return Move.RAISE if self.depth >= DEEP else Move.CALL if self.depth < SHORT else None
        return Move.FOLD

    @property
    def rule_fails(self) -> bool:
        return self.rule is not None and not grade_loss(-self.lead(self.rule)).is_right
