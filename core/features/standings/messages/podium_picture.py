"""A season's podium. Those who tie stand on one step, and the places that they fill have none."""

from collections.abc import Sequence

from core.features.standings.rules.seasons import Step
from core.pictures import theme
from core.pictures.canvas import Box, Canvas
from core.pictures.picture import Picture
from core.text import count, ordinal

_COLOURS = {1: theme.GOLD, 2: (196, 205, 218), 3: (214, 142, 88)}
_HEIGHTS = {1: 220, 2: 170, 3: 130}
_LEFT_TO_RIGHT = (2, 1, 3)
_HEADING = 100
_NAME_HEIGHT = 42
_GAP = 14
_WIDEST_STEP = 360


def draw_podium(title: str, steps: Sequence[Step]) -> Picture:
    floor = _HEADING + max(_HEIGHTS[step.place] + _NAME_HEIGHT * len(_names(step)) for step in steps) + _GAP
    canvas = Canvas(floor + theme.MARGIN + 6)
    full = theme.WIDTH - 2 * theme.MARGIN
    canvas.text(Box(theme.MARGIN, 24, full, 48), title, 42, bold=True)

    width = min(full, _WIDEST_STEP * len(steps))
    columns = Box((theme.WIDTH - width) / 2, 0, width, 0).columns(len(steps), _GAP)
    standing = sorted(steps, key=lambda step: _LEFT_TO_RIGHT.index(step.place))
    for step, column in zip(standing, columns, strict=True):
        colour, top = _COLOURS[step.place], floor - _HEIGHTS[step.place]
        canvas.rectangle(Box(column.left, top, column.width, floor - top + 6), colour, 12)
        place = ("Joint " if step.size > 1 else "") + ordinal(step.place)
        canvas.text(Box(column.left + 8, top + 16, column.width - 16, 50), place, 46, theme.INK, bold=True)
        if step.points is not None:
            points = count(step.points, "point")
            canvas.text(Box(column.left + 8, top + 72, column.width - 16, 36), points, colour=theme.INK)
        for row, name in enumerate(reversed(_names(step)), 1):
            line = Box(column.left, top - 8 - row * _NAME_HEIGHT, column.width, _NAME_HEIGHT)
            canvas.text(line, name, 32, theme.TEXT if name in step.names else theme.MUTED, bold=True)
    canvas.rectangle(Box(theme.MARGIN - 8, floor - 6, full + 16, 12), theme.LINE, 6)
    told = "; ".join(f"{ordinal(step.place)}: {', '.join(_names(step))}" for step in steps)
    return canvas.finish(f"The podium of {title}. {told}.")


def _names(step: Step) -> list[str]:
    if not step.names:
        return ["No longer listed"]
    more = step.size - len(step.names)
    return [*step.names, f"and {more:,} more"] if more else list(step.names)
