"""A record of bets as one bar: the bluff share can lie anywhere along its unknown part."""

from core.figures import BoundsFigure
from core.pictures import theme
from core.pictures.box import Box
from core.pictures.canvas import Canvas
from core.pictures.lettering import text_width
from core.pictures.picture import Picture
from core.text import count, percent

BAR = Box(40, 140, theme.WIDTH - 80, 76)
_MOST_TICKS = 40


def draw_bounds_bar(figure: BoundsFigure) -> Picture:
    total = figure.bluffs + figure.unknown + figure.value
    parts = (
        (figure.bluffs, count(figure.bluffs, "bluff"), theme.ORANGE),
        (figure.unknown, f"{figure.unknown:,} unknown", theme.FAINT),
        (figure.value, f"{figure.value:,} value", theme.BLUE),
    )
    show_bounds = figure.show_bounds and total > 0
    bar = BAR if show_bounds else Box(BAR.left, 92, BAR.width, BAR.height)
    canvas = Canvas(bar.bottom + 84)
    title = _headline(figure, total) if show_bounds else f"A record of {count(total, 'bet')}"
    canvas.text(Box(bar.left, 22, bar.width, 48), title, theme.TITLE, bold=True)

    canvas.rectangle(bar, theme.PANEL)
    left = bar.left
    for (amount, label, colour), key in zip(parts, bar.columns(3, 8), strict=True):
        width = bar.width * amount / max(total, 1)
        canvas.rectangle(Box(left, bar.top, width, bar.height), colour)
        left += width
        label_width = min(text_width(label, theme.BODY), key.width - 32)
        start = key.centre[0] - label_width / 2 - 16
        canvas.rectangle(Box(start, bar.bottom + 31, 22, 22), colour, 5)
        canvas.text(Box(start + 32, bar.bottom + 42, label_width + 1, 0), label)
    if total <= _MOST_TICKS:
        for bet in range(1, total):
            x = bar.left + bar.width * bet / total
            canvas.rectangle(Box(x - 1, bar.top, 2, bar.height), theme.BACKGROUND)
    if show_bounds:
        _draw_bracket(canvas, figure.bluffs / total, (figure.bluffs + figure.unknown) / total)
    return canvas.finish(f"{title}. A bar of {parts[0][1]}, {parts[1][1]} and {parts[2][1]}.")


def _headline(figure: BoundsFigure, total: int) -> str:
    lower, upper = percent(figure.bluffs / total), percent((figure.bluffs + figure.unknown) / total)
    share = f"{lower} to {upper}" if figure.unknown else lower
    return f"Bluffs are {share} of {count(total, 'bet')}"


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
