"""Payout structures. Calculators list them among their options, so this loads without numpy."""

# Common payout structures, in per cent of the prize pool from first place down.
PRESETS: dict[str, tuple[float, ...]] = {
    "winner-take-all": (100,),
    "top-2": (65, 35),
    "sng": (50, 30, 20),
    "mtt-27": (45, 27, 17, 11),
    "mtt-90": (26, 18, 13, 9, 7, 5, 4, 4, 4, 4, 3, 3),
}
