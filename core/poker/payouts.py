"""Payout structures. Calculators list them among their options, so this loads without numpy."""

# Common payout structures, in per cent of the prize pool from first place down.
PRESETS: dict[str, tuple[float, ...]] = {
    "winner-take-all": (100,),
    "top-2": (65, 35),
    "sng": (50, 30, 20),
    "mtt-27": (45, 27, 17, 11),
    "mtt-90": (26, 18, 13, 9, 7, 5, 4, 4, 4, 4, 3, 3),
}
SUGGESTED_PAYOUTS = (*PRESETS, "mtt-200", "mtt-1000", "10 seats")
MOST_ENTRANTS = 100_000

_PERCENT_PAID = 15
_LEAST_CASH = 1.6
"""In buy-ins."""
_STEEPNESS = 1.2


def tournament_payouts(entrants: int) -> tuple[float, ...]:
    """A typical ladder in per cent, which pays 15% of the field. A small field gets the nearest preset.

    Above the least cash, the prize for a place falls as (place + 1) ** −1.2. From 10th down, neighbouring
    places pay alike, in steps that widen.

    >>> ladder = tournament_payouts(200)
    >>> len(ladder), round(ladder[0]), round(sum(ladder), 9)
    (30, 21, 100.0)
    """
    paid = max((entrants * _PERCENT_PAID + 50) // 100, 1 + (entrants > 3) + (entrants > 6))
    for preset in PRESETS.values():
        if len(preset) == paid <= 4:
            return tuple(map(float, preset))
    least = 100 * _LEAST_CASH / entrants
    curve = [(place + 1) ** -_STEEPNESS - (paid + 1) ** -_STEEPNESS for place in range(1, paid + 1)]
    scale = (100 - least * paid) / sum(curve)
    prizes: list[float] = []
    while (done := len(prizes)) < paid:
        step = curve[done : done + (1 if done < 9 else 3 if done < 18 else 9 * max(1, done // 36))]
        prizes += [least + scale * sum(step) / len(step)] * len(step)
    return tuple(prizes)
