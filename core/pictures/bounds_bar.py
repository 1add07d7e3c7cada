"""A record of bets as one bar: the bluff share can lie anywhere along its unknown part."""

from typing import NamedTuple

from core.figures import BoundsFigure
from core.pictures import theme
from core.pictures.canvas import Box, Canvas
from core.pictures.lettering import text_width
from core.pictures.picture import Picture
from core.text import count, listed, percent

BAR = Box(40, 140, theme.WIDTH - 80, 76)
_MOST_TICKS = 40
_KEY_ROW = 40
_OUTLINE = 4


class _Part(NamedTuple):
    bets: int
    label: str
    colour: theme.Colour
    supposed: bool = False


def draw_bounds_bar(figure: BoundsFigure) -> Picture:
    total = figure.bluffs + figure.unknown + figure.value
    bluffs, value = figure.bluffs - figure.supposed_bluffs, figure.value - figure.supposed_value
    parts = (
        _Part(bluffs, count(bluffs, "bluff"), theme.ORANGE),
        _Part(figure.supposed_bluffs, f"{figure.supposed_bluffs:,} supposed", theme.ORANGE, supposed=True),
        _Part(figure.unknown, f"{figure.unknown:,} unknown", theme.FAINT),
        _Part(figure.supposed_value, f"{figure.supposed_value:,} supposed", theme.BLUE, supposed=True),
        _Part(value, f"{value:,} value", theme.BLUE),
    )
    what_if = figure.supposed_bluffs + figure.supposed_value > 0
    show_bounds = figure.show_bounds and total > 0
    bar = BAR if show_bounds else Box(BAR.left, 92, BAR.width, BAR.height)
    canvas = Canvas(bar.bottom + 84 + _KEY_ROW * what_if)
    title = _headline(figure, total, what_if) if show_bounds else f"A record of {count(total, 'bet')}"
    canvas.text(Box(bar.left, 22, bar.width, 48), title, theme.TITLE, bold=True)

    canvas.rectangle(bar, theme.PANEL)
    left = bar.left
    keys = bar.columns(3, 8)
    for part, column in zip(parts, (0, 0, 1, 2, 2), strict=True):
        width = bar.width * part.bets / max(total, 1)
        _fill(canvas, Box(left, bar.top, width, bar.height), part)
        left += width
        if part.bets or not part.supposed:
            _draw_key(canvas, keys[column], part)
    if total <= _MOST_TICKS:
        for bet in range(1, total):
            x = bar.left + bar.width * bet / total
            canvas.rectangle(Box(x - 1, bar.top, 2, bar.height), theme.BACKGROUND)
    if show_bounds:
        _draw_bracket(canvas, figure.bluffs / total, (figure.bluffs + figure.unknown) / total)
    alt = f"{title}. A bar of {listed([part.label for part in parts if not part.supposed])}"
    if what_if:
        alt += (
            f", with {count(figure.supposed_bluffs, 'supposed bluff')} "
            f"and {figure.supposed_value:,} supposed value drawn hollow"
        )
    return canvas.finish(f"{alt}.")


def _fill(canvas: Canvas, box: Box, part: _Part, radius: int = 0) -> None:
    """Supposed labels are hollow, so that colour alone need not tell them from observed ones."""
    canvas.rectangle(box, part.colour, radius)
    if part.supposed and box.width > 3 * _OUTLINE:
        canvas.rectangle(box.inset(_OUTLINE), theme.blend(theme.BACKGROUND, part.colour, 0.25))


def _draw_key(canvas: Canvas, column: Box, part: _Part) -> None:
    middle = column.bottom + 42 + _KEY_ROW * part.supposed
    label_width = min(text_width(part.label, theme.BODY), column.width - 32)
    start = column.centre[0] - label_width / 2 - 16
    _fill(canvas, Box(start, middle - 11, 22, 22), part, 5)
    canvas.text(Box(start + 32, middle, label_width + 1, 0), part.label)


def _headline(figure: BoundsFigure, total: int, what_if: bool) -> str:
    lower, upper = percent(figure.bluffs / total), percent((figure.bluffs + figure.unknown) / total)
    share = f"{lower} to {upper}" if figure.unknown else lower
    return f"Bluffs {'would be' if what_if else 'are'} {share} of {count(total, 'bet')}"


def _draw_bracket(canvas: Canvas, lower: float, upper: float) -> None:
    start, end = (BAR.left + BAR.width * share for share in (lower, upper))
    top = BAR.top - 18
    canvas.line([(start, BAR.top - 4), (start, top), (end, top), (end, BAR.top - 4)], theme.GOLD, 4)
    room = 100
    if end - start >= 1.5 * room:
        labels = [(start, percent(lower), room), (end, percent(upper), room)]
    else:
        both = percent(lower) if lower == upper else f"{percent(lower)} to {percent(upper)}"
        labels = [((start + end) / 2, both, 3 * room)]
    for x, label, widest in labels:
        reach = text_width(label, theme.BODY, True) / 2 + 12
        centre = min(max(x, reach), theme.WIDTH - reach)
        canvas.text(Box.around(centre, top - 24, widest, 0), label, colour=theme.GOLD, bold=True)
