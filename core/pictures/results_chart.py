"""Running results beside all-in EV: the gap between the two lines is luck."""

import math
from collections.abc import Sequence

import numpy as np

from core.pictures import theme
from core.pictures.canvas import Box, Canvas, Point
from core.pictures.picture import Picture
from core.text import count, number, signed

_PLOT = Box(124, 140, theme.WIDTH - 124 - 48, 300)
_MOST_POINTS = 600


def draw_results_chart(results: Sequence[float], expected: Sequence[float]) -> Picture:
    """Both are running totals in big blinds: 0, then one for each of at least one hand."""
    hands = len(results) - 1
    canvas = Canvas(_PLOT.bottom + 92)
    title = f"Big blinds won over {count(hands, 'hand')}"
    canvas.text(Box(theme.MARGIN, 20, theme.WIDTH - 2 * theme.MARGIN, 48), title, theme.TITLE, bold=True)

    ticks = _ticks(min(*results, *expected), max(*results, *expected))

    def place(hand: float, total: float) -> Point:
        share = (total - ticks[0]) / (ticks[-1] - ticks[0])
        return _PLOT.left + _PLOT.width * hand / hands, _PLOT.bottom - _PLOT.height * share

    for tick in ticks:
        y = place(0, tick)[1]
        canvas.rectangle(Box(_PLOT.left, y - 1, _PLOT.width, 2), theme.PANEL if tick else theme.FAINT)
        canvas.text(Box(8, y, _PLOT.left - 22, 0), signed(tick), theme.SMALL, theme.MUTED, align="right")
    for tick in _ticks(0, hands):
        if tick <= hands:
            label = Box.around(place(tick, 0)[0], _PLOT.bottom + 28, 96, 0)
            canvas.text(label, number(tick), theme.SMALL, theme.MUTED)
    canvas.text(Box(_PLOT.left, _PLOT.bottom + 64, _PLOT.width, 0), "Hands", theme.SMALL, theme.MUTED)

    drawn = np.linspace(0, hands, min(hands + 1, _MOST_POINTS)).round().astype(int).tolist()
    # All-in EV is the wider line, so that it still shows where the two coincide.
    series = (("All-in EV", expected, theme.GOLD, 7), ("Result", results, theme.BLUE, 3))
    keys = Box(60, 96, theme.WIDTH - 120, 0).columns(2, 16)[::-1]
    for (name, totals, colour, thickness), key in zip(series, keys, strict=True):
        canvas.line([place(hand, totals[hand]) for hand in drawn], colour, thickness)
        canvas.line([(key.left, key.top), (key.left + 32, key.top)], colour, 7)
        label = Box(key.left + 46, key.top, key.width - 46, 0)
        canvas.text(label, f"{name} {signed(totals[-1], 1)}", align="left")
    return canvas.finish(
        f"{title}. The result ends at {signed(results[-1], 1)}, and all-in EV at {signed(expected[-1], 1)}."
    )


def _ticks(low: float, high: float) -> list[float]:
    """Round whole numbers, at most seven, from at or under `low` to at or over `high`."""
    least_step = max(1, (high - low) / 5)
    scale = 10.0 ** math.floor(math.log10(least_step))
    step = next(scale * digit for digit in (1, 2, 5, 10) if scale * digit >= least_step)
    first = math.floor(low / step)
    return [step * index for index in range(first, max(math.ceil(high / step), first + 1) + 1)]
