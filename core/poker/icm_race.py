"""ICM for big fields, as an integral.

Harville's model is a race of exponential clocks whose rates are the stacks, and the first to ring wins:

    equity[i] = ∫ s[i] · exp(−s[i]·t) · E[prize[number of others rung by t]] dt

The number rung is a sum of independent coin flips, with generating function G(z) = Π (1 + p[j]·(z − 1)).
Dividing by one factor leaves a player out. The number stays close to its mean, so a few dozen points on
the unit circle give the expectation however many places are paid. See docs/maths/tournaments.md.
"""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# Anything less likely than exp(−_NEGLIGIBLE) is beneath a double's precision.
_NEGLIGIBLE = 37.0


def race_equities(stacks: Floats, prizes: Floats) -> Floats:
    """[player]: equities, for stacks above zero and one prize (or 0) for each player."""
    if not prizes.any():
        return np.zeros(len(stacks))
    rates = stacks / stacks.sum()
    # Everyone is sure of the smallest prize, so only the rest is raced for.
    assured = prizes.min()
    contested = np.trim_zeros(prizes - assured, "b")
    equities = np.full(len(stacks), assured)
    if len(contested):
        for time, weight in zip(*_nodes(rates, len(contested)), strict=True):
            rung = -np.expm1(-rates * time)
            equities += weight * rates * np.exp(-rates * time) * _expected_prize(rung, contested)
    return equities


def rung_counts(rung: Floats, alike: NDArray[np.intp]) -> tuple[int, Floats]:
    """The fewest clocks that can have rung, and the chance of each number from there up.

    `alike[j]` clocks have each rung with chance `rung[j]`.
    """
    fewest, most, variance = _likely_counts(np.append(np.repeat(rung, alike), 0))
    points = (most - fewest + 1) | 1
    angles = 2 * np.pi / points * np.arange(points // 2 + 1)
    angles = angles[variance * (1 - np.cos(angles)) < _NEGLIGIBLE]
    factors = 1 + np.multiply.outer(np.expm1(-1j * angles), rung)  # [point, clock]
    spectrum = (factors**alike if alike.max() > 1 else factors).prod(axis=1)
    return fewest, np.roll(np.fft.irfft(spectrum, points), -fewest)[: most - fewest + 1]


def _likely_counts(rung: Floats) -> tuple[int, int, float]:
    """The fewest and most other clocks that can have rung (by Bernstein's inequality), and the variance."""
    mean, variance = float(rung.sum()), float(rung @ (1 - rung))
    reach = _NEGLIGIBLE / 3 + math.sqrt(_NEGLIGIBLE**2 / 9 + 2 * _NEGLIGIBLE * variance)
    return max(0, math.floor(mean - 1 - reach)), min(len(rung) - 1, math.ceil(mean + reach)), variance


def _nodes(rates: Floats, paid: int) -> tuple[Floats, Floats]:
    """Times and weights for the trapezoid rule in u, where t = exp(u − exp(−u)).

    A scan finds when the last prize has surely gone, and how sharply the race changes until then: its
    Fisher information about log t is the inverse square of the integrand's narrowest width.
    """
    last, information = 0.0, 0.0
    while True:
        last += 0.25
        exposure = rates * math.exp(last - math.exp(-last))
        rung = -np.expm1(-exposure)
        information = max(information, float((exposure**2 * (1 - rung) / rung).sum()))
        if exposure.min() > _NEGLIGIBLE or _likely_counts(rung)[0] >= paid:
            break
    step = 1 / math.sqrt(36 + 2.5 * min(information, paid + 10))
    first = -math.log(_NEGLIGIBLE)
    u = first + step * np.arange(math.ceil((last - first) / step) + 1)
    times = np.exp(u - np.exp(-u))
    return times, step * times * (1 + np.exp(-u))


def _expected_prize(rung: Floats, prizes: Floats) -> Floats:
    """[player]: the prize to expect by ringing now, when each clock has already rung with chance `rung`."""
    fewest, most, variance = _likely_counts(rung)
    reachable = prizes[fewest : most + 1]
    if not len(reachable):
        return np.zeros(len(rung))
    # An odd number of points keeps z from −1, where a factor could vanish.
    points = (most - fewest + 1) | 1
    folded = np.zeros(points)
    folded[(fewest + np.arange(len(reachable))) % points] = reachable
    angles = 2 * np.pi / points * np.arange(points // 2 + 1)
    # |G| ≤ exp(−variance · (1 − cos angle)), and one player adds at most 1/4 to the variance.
    angles = angles[(variance - 0.25) * (1 - np.cos(angles)) < _NEGLIGIBLE]
    spectrum = np.fft.rfft(folded)[: len(angles)] / points
    spectrum[1:] *= 2  # for the conjugate points
    factors = np.multiply.outer(rung, np.expm1(1j * angles))  # [player, point]
    factors += 1
    spectrum *= factors.prod(axis=0)
    expected: Floats = (np.reciprocal(factors, out=factors) @ spectrum).real
    return expected
