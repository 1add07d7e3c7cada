"""A range on the 13×13 grid of starting hands."""

import numpy as np

from core.figures import RangeFigure
from core.pictures import theme
from core.pictures.canvas import Box, Canvas
from core.pictures.picture import Picture
from core.pictures.theme import Colour, blend
from core.poker.cards import CLASS_NAMES, CLASS_SIZES
from core.text import percent

IN_RANGE: Colour = (24, 134, 92)
_CELL_WIDTH, _CELL_HEIGHT = 60, 46
_LEFT, _TOP = (theme.WIDTH - 13 * _CELL_WIDTH) / 2, 68
_LINE_HEIGHT = 44


def cell_box(hand_class: int, top: float = _TOP) -> Box:
    row, column = divmod(hand_class, 13)
    return Box(_LEFT + column * _CELL_WIDTH, top + row * _CELL_HEIGHT, _CELL_WIDTH, _CELL_HEIGHT).inset(1)


def draw_range_grid(figure: RangeFigure) -> Picture:
    foot = _TOP + 13 * _CELL_HEIGHT + 8
    canvas = Canvas(foot + (_LINE_HEIGHT + 6 if figure.caption else 4))
    width = theme.WIDTH - 2 * theme.MARGIN
    canvas.text(Box(theme.MARGIN, 4, width, _TOP - 4), figure.title, theme.TITLE - 2, bold=True)
    canvas.text(Box(theme.MARGIN, foot, width, _LINE_HEIGHT), figure.caption, theme.SMALL + 2, theme.MUTED)
    for hand_class, weight in enumerate(figure.weights):
        _draw_cell(canvas, hand_class, weight, marked=False)
    if figure.marked is not None:
        canvas.rectangle(cell_box(figure.marked).inset(-6), theme.GOLD, 10)
        canvas.rectangle(cell_box(figure.marked).inset(-1), theme.BACKGROUND, 5)
        _draw_cell(canvas, figure.marked, figure.weights[figure.marked], marked=True)
    return canvas.finish(_describe(figure))


def _draw_cell(canvas: Canvas, hand_class: int, weight: float, marked: bool) -> None:
    """A hand played part of the time is filled that far, from the bottom."""
    box = cell_box(hand_class)
    name = CLASS_NAMES[hand_class]
    is_pair = len(name) == 2
    filled = round(box.height * min(weight, 1))
    if filled < box.height:
        canvas.rectangle(box, blend(theme.PANEL, theme.LINE, 0.45 if is_pair else 0))
    canvas.rectangle(Box(box.left, box.bottom - filled, box.width, filled), IN_RANGE)
    colour = theme.TEXT if filled or marked else blend(theme.FAINT, theme.MUTED, 0.4)
    canvas.text(box.inset(1), name, theme.SMALL - 1, colour, bold=marked or is_pair)


def _describe(figure: RangeFigure) -> str:
    share = float(np.dot(figure.weights, CLASS_SIZES) / CLASS_SIZES.sum())
    sentences = [figure.title, f"A grid of starting hands with {percent(share)} of them in the range"]
    if figure.marked is not None:
        weight = round(figure.weights[figure.marked], 2)
        extremes: dict[float, str] = {0: "outside the range", 1: "in the range"}
        where = extremes.get(weight, f"in it {percent(weight)} of the time")
        sentences.append(f"{CLASS_NAMES[figure.marked]} is marked, and is {where}")
    return ". ".join(part.rstrip(".") for part in (*sentences, figure.caption) if part) + "."
