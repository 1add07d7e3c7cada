"""The exact value of calling and of raising, over every hand that villain bets and every card to come.

With pot P, bet B, raise R and stack S, and folding worth 0:

    call  = later(P + 2B, S - B) - B
    raise = folds × (P + B)
          + shoves × max(equity × (P + 2S) - S, -R)
          + calls × (later(P + 2R, S - R) - R)

`later(pot, stack)` is what hero takes from that pot, less what he adds to it, on the streets to come.
Arrays here are parts of `Runouts.deals`: [*holding, tally, turn, river], the earliest street's holding first.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.poker.semibluff.holdings import Holding
from core.poker.semibluff.model import Opponent, load_model
from core.poker.semibluff.runouts import DEALS, WINS, Runouts

Floats = NDArray[np.float64]

_FOLD_ORDER = [Holding.AIR, Holding.MEDIUM, Holding.DRAW, Holding.GOOD]
_ALL = np.ones(len(Holding))


@dataclass(frozen=True)
class Spot:
    """`pot` is before villain's bet, and `stack` is the most that either player can put in from there."""

    pot: float
    bet: float
    stack: float
    in_position: bool
    opponent: Opponent

    @property
    def raise_to(self) -> float:
        return min(load_model().raise_size * self.bet, self.stack)


@dataclass(frozen=True)
class Call:
    ev: float
    equity: float
    """Against the hands that villain bets, were both cards dealt free."""


@dataclass(frozen=True)
class Raise:
    folds: float
    shoves: float
    calls_shove: bool
    won_by_folds: float
    played_on: float
    """The part of the EV from the times that villain stays in, with the cost of the raise taken off."""

    @property
    def ev(self) -> float:
        return self.won_by_folds + self.played_on

    @property
    def when_played(self) -> float:
        """The raise's value, given that villain does not fold."""
        return self.played_on / (1 - self.folds)

    def folds_needed(self, prize: float, target: float = 0.0) -> float:
        """The fold rate at which the EV is `target`, were the hands that stay in no different.

        It solves f × prize + (1 - f) × when_played = target, where `prize` is the pot with the bet in it.
        """
        stayed = self.when_played
        return 0.0 if stayed >= target else min(1.0, (target - stayed) / max(prize - stayed, 1e-9))


def price_call(runouts: Runouts, spot: Spot) -> Call:
    deals = _keep(runouts.deals, _bettors(runouts, spot.opponent))
    later = _LaterStreets(runouts, spot).value(deals, spot.pot + 2 * spot.bet, spot.stack - spot.bet)
    return Call(ev=float(later.sum()) - spot.bet, equity=float(_tally(deals)[WINS].sum()))


def price_raise(runouts: Runouts, spot: Spot) -> Raise:
    model, pot, bet, size = load_model(), spot.pot, spot.bet, spot.raise_to
    bettors = _bettors(runouts, spot.opponent)
    # Weights are [*earlier holding, holding now], so a [holding] array applies to the present street.
    counts, wins = (runouts.totals[tally] * bettors for tally in (DEALS, WINS))
    counts, wins = (total.reshape(-1, len(Holding)).sum(axis=0) for total in (counts, wins))

    folding = _weakest(counts, spot.opponent.fold_factor * size / (size + pot + bet))
    behind = spot.stack - size
    eagerness = np.clip((pot + 2 * size) / behind, model.deep_shove_factor, 1) if behind else 0.0
    shoving = (1 - folding) * model.shoves.array * eagerness
    calling = 1 - folding - shoving

    folds, shoves = float(counts @ folding), float(counts @ shoving)
    all_in = float(wins @ shoving) * (pot + 2 * spot.stack) - shoves * spot.stack
    called = _LaterStreets(runouts, spot).value(
        _keep(runouts.deals, bettors * calling), pot + 2 * size, behind
    )
    return Raise(
        folds=folds,
        shoves=shoves,
        calls_shove=all_in >= -shoves * size,
        won_by_folds=folds * (pot + bet),
        played_on=max(all_in, -shoves * size) + float(called.sum() - size * counts @ calling),
    )


def _bettors(runouts: Runouts, opponent: Opponent) -> Floats:
    """[*holding so far]: each deal's probability, given that villain has bet every street until now."""
    rates = opponent.bets.array
    weights = rates if runouts.totals[DEALS].ndim == 1 else np.outer(rates, rates)
    return np.asarray(weights / (weights * runouts.totals[DEALS]).sum())


def _weakest(counts: Floats, share: float) -> Floats:
    """[holding]: how much of each must go to make up this share of the range, weakest first."""
    taken = np.zeros(len(Holding))
    for holding in _FOLD_ORDER:
        if counts[holding]:
            taken[holding] = np.clip(share / counts[holding], 0, 1)
            share -= counts[holding]
    return taken


def _keep(deals: Floats, weights: Floats) -> Floats:
    """Weigh the leading holding axes, and sum them away."""
    kept: Floats = weights.ravel() @ deals.reshape(weights.size, -1)
    return kept.reshape(deals.shape[weights.ndim :])


def _tally(deals: Floats) -> Floats:
    """[tally, turn, river], whatever villain holds."""
    return _keep(deals, np.ones(deals.shape[:-3]))


class _LaterStreets:
    """Hero bets only strong hands, and calls a bet when his equity against the bettors pays the price."""

    def __init__(self, runouts: Runouts, spot: Spot) -> None:
        self._runouts = runouts
        self._in_position = spot.in_position
        self._bets, self._folds = spot.opponent.bets.array, spot.opponent.folds.array

    def value(self, deals: Floats, pot: float, stack: float) -> Floats:
        """[turn, river]: hero's gain on each runout, weighted by its probability."""
        if deals.ndim == 3 or stack <= 0:
            return np.asarray(pot * _tally(deals)[WINS])
        on_turn = deals.ndim == 5
        bet = min(load_model().later_bet * pot, stack)

        def bet_called(rates: Floats) -> tuple[Floats, Floats]:
            callers = _keep(deals, rates)
            tally = _tally(callers)
            return self.value(callers, pot + 2 * bet, stack - bet) - bet * tally[DEALS], tally

        def hero_bets(rates: Floats) -> Floats:
            folded = _tally(_keep(deals, rates * self._folds))[DEALS]
            return np.asarray(pot * folded + bet_called(rates * (1 - self._folds))[0])

        if_called, bettors = bet_called(self._bets)
        surplus = (pot + 2 * bet) * bettors[WINS] - bet * bettors[DEALS]
        if on_turn:
            surplus = surplus.sum(axis=1, keepdims=True)
        facing_bet = np.where(surplus >= 0, if_called, 0.0)

        checks = 1 - self._bets
        weak = facing_bet + self.value(_keep(deals, checks), pot, stack)
        strong = facing_bet + hero_bets(checks) if self._in_position else hero_bets(_ALL)
        return np.where(
            self._runouts.strong_on_turn if on_turn else self._runouts.strong_on_river, strong, weak
        )
