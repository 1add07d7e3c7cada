"""A bet or raise wins in two ways: by a fold, or by playing on towards showdown."""

from typing import NamedTuple, Self

from core.explain.postflop.facts import HandFacts


class RaiseSplit(NamedTuple):
    ev: float
    folds: float
    """How often the opponent does."""
    prize: float
    """What a fold wins: the pot as it stands."""

    @classmethod
    def of(cls, facts: HandFacts, action: int) -> Self:
        folds = facts.response_to_raise(action).folds.share
        return cls(float(facts.evs[action]), folds, facts.decision.state.pot)

    @property
    def fold_equity(self) -> float:
        return self.folds * self.prize

    @property
    def played_on(self) -> float:
        """The rest of the EV, with the cost of the raise in it."""
        return self.ev - self.fold_equity

    def folds_needed(self, to_match: float = 0) -> float:
        """For the raise to be worth this much, if the hands that stay in stay the same."""
        each_time = self.played_on / max(1 - self.folds, 1e-9)
        return 0 if each_time >= to_match else float((to_match - each_time) / (self.prize - each_time))
