"""Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system"."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

START = 1500.0
START_DEVIATION = 350.0

_SCALE = 400 / math.log(10)
_TAU = 0.5
_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Glicko:
    rating: float = START
    deviation: float = START_DEVIATION
    volatility: float = 0.06

    def after_idling(self, periods: float) -> "Glicko":
        """φ² grows by σ² a period, but never past a newcomer's."""
        deviation = math.sqrt(self.deviation**2 + periods * (self.volatility * _SCALE) ** 2)
        return replace(self, deviation=min(deviation, START_DEVIATION))

    def after_games(self, games: Sequence[tuple["Glicko", float]]) -> "Glicko":
        """One rating period, of at least one (opponent, score from 0 to 1).

        1/v = Σ g²E(1 − E);  1/φ′² = 1/(φ² + σ′²) + 1/v;  μ′ = μ + φ′² Σ g(s − E).
        """
        information = surprise = 0.0
        for opponent, score in games:
            weight, expected = _weight(opponent), expected_score(self.rating, opponent)
            information += weight**2 * expected * (1 - expected)
            surprise += weight * (score - expected)
        phi = self.deviation / _SCALE
        volatility = _new_volatility(self.volatility, phi, 1 / information, surprise / information)
        variance = 1 / (1 / (phi**2 + volatility**2) + information)
        deviation = min(_SCALE * math.sqrt(variance), START_DEVIATION)
        return Glicko(self.rating + _SCALE * variance * surprise, deviation, volatility)


def expected_score(rating: float, opponent: Glicko) -> float:
    """E = 1 / (1 + exp(−g(μ − μⱼ)))."""
    return 1 / (1 + math.exp(-_weight(opponent) * (rating - opponent.rating) / _SCALE))


def _weight(opponent: Glicko) -> float:
    """g = 1 / √(1 + 3φⱼ²/π²)."""
    return 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)


def _new_volatility(volatility: float, phi: float, variance: float, delta: float) -> float:
    """σ′ = exp(x/2) at the root of f, found by the Illinois method."""
    start, spread = math.log(volatility**2), phi**2 + variance

    def f(x: float) -> float:
        power = math.exp(x)
        return power * (delta**2 - spread - power) / (2 * (spread + power) ** 2) - (x - start) / _TAU**2

    a = start
    if delta**2 > spread:
        b = math.log(delta**2 - spread)
    else:
        b = start - _TAU
        while f(b) < 0:
            b -= _TAU
    f_a, f_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return math.exp(a / 2)
