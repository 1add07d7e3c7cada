"""What each starting hand does, on the 13×13 grid, coloured by action.

A fold is grey, a check or call blue, and bets run from yellow to dark red as they grow. No two differ by red
against green alone, and every cell keeps the legend's order, so the grid reads without full colour vision.
"""

from collections.abc import Sequence

import numpy as np

from core.figures import GridAction, StrategyFigure
from core.pictures import theme
from core.pictures.canvas import Box, Canvas
from core.pictures.picture import Picture
from core.pictures.playing_cards import draw_card, spoken_cards
from core.pictures.range_grid import cell_box
from core.pictures.theme import Colour, blend
from core.poker.cards import CLASS_NAMES, CLASS_SIZES
from core.text import percent

_FOLD: Colour = (98, 104, 118)
_CALL: Colour = (28, 120, 214)
_SMALLEST_RAISE: Colour = (226, 178, 44)
_LARGEST_RAISE: Colour = (216, 104, 20)
_ALL_IN: Colour = (164, 36, 28)

_CARD_WIDTH, _CARD_HEIGHT, _CARD_GAP = 54, 76, 6
_LINE_HEIGHT = 44
_LEGEND_COLUMNS = 3
_LEAST_FILL = 4
"""Pixels, so that a hand that is rarely here still shows."""
_ABSENT = 0.005
_EXAMPLES = 5


def action_colours(actions: Sequence[GridAction]) -> list[Colour]:
    sizes = [index for index, each in enumerate(actions) if each.action in ("bet", "raise")]
    fixed = {"fold": _FOLD, "check": _CALL, "call": _CALL, "all_in": _ALL_IN}

    def sized(index: int) -> Colour:
        along = sizes.index(index) / (len(sizes) - 1) if len(sizes) > 1 else 0.5
        return blend(_SMALLEST_RAISE, _LARGEST_RAISE, along)

    return [fixed.get(each.action) or sized(index) for index, each in enumerate(actions)]


def draw_strategy_grid(figure: StrategyFigure) -> Picture:
    top = _CARD_HEIGHT + 20 if figure.board else 68
    legend_top = cell_box(168, top).bottom + 12
    columns = 2 if len(figure.actions) == 4 else min(len(figure.actions), _LEGEND_COLUMNS)
    foot = legend_top + -(-len(figure.actions) // columns) * _LINE_HEIGHT
    canvas = Canvas(foot + (_LINE_HEIGHT if figure.caption else 0) + 8)
    colours = action_colours(figure.actions)
    _draw_heading(canvas, figure, top)
    for hand_class in range(len(CLASS_NAMES)):
        _draw_cell(canvas, cell_box(hand_class, top), figure, hand_class, colours)
    if figure.marked is not None:
        box = cell_box(figure.marked, top)
        canvas.rectangle(box.inset(-7), theme.TEXT, 10)
        canvas.rectangle(box.inset(-2), theme.BACKGROUND, 5)
        _draw_cell(canvas, box, figure, figure.marked, colours)
    for index, (action, colour) in enumerate(zip(figure.actions, colours, strict=True)):
        row, column = divmod(index, columns)
        line = Box(12, legend_top + row * _LINE_HEIGHT, theme.WIDTH - 24, _LINE_HEIGHT)
        _draw_key(canvas, line.columns(columns, 10)[column], action, colour)
    caption = Box(theme.MARGIN, foot, theme.WIDTH - 2 * theme.MARGIN, _LINE_HEIGHT)
    canvas.text(caption, figure.caption, theme.SMALL + 2, theme.MUTED)
    return canvas.finish(_describe(figure))


def _draw_heading(canvas: Canvas, figure: StrategyFigure, height: float) -> None:
    left = 12
    for name in figure.board:
        draw_card(canvas, Box(left, 10, _CARD_WIDTH, _CARD_HEIGHT), name)
        left += _CARD_WIDTH + _CARD_GAP
    box = Box(left + 12, 2, theme.WIDTH - left - 12 - theme.MARGIN, height - 4)
    canvas.text(box, figure.title, theme.TITLE - 2, bold=True, align="left" if figure.board else "centre")


def _draw_cell(canvas: Canvas, box: Box, figure: StrategyFigure, hand: int, colours: list[Colour]) -> None:
    name, weight = CLASS_NAMES[hand], figure.weights[hand]
    is_pair, size = len(name) == 2, theme.SMALL - 1
    canvas.rectangle(box, blend(theme.BACKGROUND, theme.PANEL, 1 if is_pair else 0.6))
    if weight < _ABSENT:
        canvas.text(box.inset(1), name, size, theme.TEXT if hand == figure.marked else theme.FAINT)
        return
    height = max(_LEAST_FILL, round(box.height * min(weight, 1)))
    left = box.left
    for action, colour in zip(figure.actions, colours, strict=True):
        width = box.width * action.frequencies[hand]
        canvas.rectangle(Box(left, box.bottom - height, width, height), colour)
        left += width
    # A dark edge keeps the name legible across any mix of colours.
    for across, down in ((-1, -1), (1, -1), (-1, 1), (1, 1), (0, 2)):
        edge = Box(box.left + across, box.top + down, box.width, box.height)
        canvas.text(edge.inset(1), name, size, theme.INK, bold=is_pair)
    canvas.text(box.inset(1), name, size, theme.TEXT, bold=is_pair)


def _draw_key(canvas: Canvas, box: Box, action: GridAction, colour: Colour) -> None:
    canvas.rectangle(Box(box.left, box.top + 7, 30, 30), colour, 6)
    text = Box(box.left + 38, box.top, box.width - 38, box.height)
    canvas.text(text, f"{action.label}: {percent(action.share, 0)}", theme.BODY, align="left")


def _describe(figure: StrategyFigure) -> str:
    sentences = [figure.title, f"The board is {spoken_cards(figure.board)}" if figure.board else ""]
    sentences.append("A grid of starting hands, coloured by action")
    for action in figure.actions:
        combos = np.multiply(figure.weights, action.frequencies) * CLASS_SIZES
        commonest = np.argsort(-combos, kind="stable")[:_EXAMPLES]
        examples = ", ".join(CLASS_NAMES[hand] for hand in commonest if combos[hand] >= 0.5)
        sentences.append(
            f"{action.label}: {percent(action.share, 0)}" + (examples and f", such as {examples}")
        )
    if (hand := figure.marked) is not None:
        taken = [(each.label, each.frequencies[hand]) for each in figure.actions]
        mix = ", ".join(f"{label} {percent(share, 0)}" for label, share in taken if share >= _ABSENT)
        here = figure.weights[hand] >= _ABSENT
        sentences.append(f"{CLASS_NAMES[hand]} is marked: {mix if here else 'it is outside the range'}")
    return ". ".join(part.rstrip(".") for part in (*sentences, figure.caption) if part) + "."
