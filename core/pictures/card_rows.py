"""Labelled rows of cards: a board and the hands shown down."""

from core.figures import CardRow, CardsFigure
from core.pictures import theme
from core.pictures.canvas import Box, Canvas
from core.pictures.picture import Picture
from core.pictures.playing_cards import draw_card, spoken_cards

_CARD_WIDTH, _CARD_HEIGHT, _GAP = 76, 104, 8
_LABEL_WIDTH = 160
_PADDING = 14
_LINE_HEIGHT = 40
_NARROWEST_NOTE = 270


def draw_card_rows(figure: CardsFigure) -> Picture:
    top = theme.MARGIN + (_LINE_HEIGHT + _GAP if figure.caption else 0)
    panels = []
    for row in figure.rows:
        note_below = row.note and _note_width(row) < _NARROWEST_NOTE
        height = _CARD_HEIGHT + 2 * _PADDING + (_LINE_HEIGHT if note_below else 0)
        panels.append(Box(_PADDING, top, theme.WIDTH - 2 * _PADDING, height))
        top += height + _GAP
    canvas = Canvas(top - _GAP + theme.MARGIN)
    heading = Box(theme.MARGIN, theme.MARGIN - 4, theme.WIDTH - 2 * theme.MARGIN, _LINE_HEIGHT)
    canvas.text(heading, figure.caption, bold=True)
    for panel, row in zip(panels, figure.rows, strict=True):
        _draw_row(canvas, panel, row)
    return canvas.finish(" ".join(filter(None, (figure.caption, *map(_describe, figure.rows)))))


def _cards_box(row: CardRow, top: float) -> Box:
    left = 2 * _PADDING + _LABEL_WIDTH + _GAP
    width = min(len(row.cards) * (_CARD_WIDTH + _GAP) - _GAP, theme.WIDTH - 2 * _PADDING - left)
    return Box(left, top, width, _CARD_HEIGHT)


def _note_width(row: CardRow) -> float:
    return theme.WIDTH - 3 * _PADDING - _cards_box(row, 0).right


def _draw_row(canvas: Canvas, panel: Box, row: CardRow) -> None:
    is_board = row.label.lower() in ("board", "flop", "turn", "river")
    canvas.rectangle(panel, theme.FELT if is_board else theme.PANEL, 16)
    cards = _cards_box(row, panel.top + _PADDING)
    label = Box(panel.left + _PADDING, cards.top, _LABEL_WIDTH, _CARD_HEIGHT)
    canvas.text(label, row.label, theme.BODY + 2, bold=True, align="left")
    for box, card in zip(cards.columns(len(row.cards), _GAP), row.cards, strict=True):
        draw_card(canvas, box, card, dimmed=bool(row.playing) and card not in row.playing)
    if _note_width(row) < _NARROWEST_NOTE:
        note = Box(cards.left, cards.bottom + 6, panel.right - _PADDING - cards.left, _LINE_HEIGHT)
    else:
        note = Box(cards.right + _PADDING, cards.top, _note_width(row), _CARD_HEIGHT)
    canvas.text(note, row.note, colour=theme.GOLD, align="left")


def _describe(row: CardRow) -> str:
    playing = [card for card in row.cards if card in row.playing]
    sentences = [f"{row.label}: {spoken_cards(row.cards)}"]
    if row.playing and len(playing) < len(row.cards):
        sentences.append(f"Playing: {spoken_cards(playing) or 'none of them'}")
    return ". ".join(filter(None, (*sentences, row.note))) + "."
