"""The deck as a grid: whom each next card helps most, and by how much."""

from collections.abc import Sequence

from core.pictures import theme
from core.pictures.canvas import Box, Canvas
from core.pictures.picture import Picture
from core.pictures.playing_cards import draw_card
from core.pictures.theme import Colour, blend
from core.poker.cards import DECK, Card, card_name, card_names, rank_of, suit_of
from core.poker.equity import Equity
from core.text import count, percent

_COLOURS: tuple[Colour, ...] = (
    *(theme.BLUE, theme.ORANGE, theme.GREEN, (196, 144, 250), (250, 226, 96)),
    *(theme.RED, (96, 222, 230), (250, 160, 208), (178, 214, 92), (206, 184, 160)),
)
_CELL_WIDTH, _CELL_HEIGHT = 60, 124
_LEFT, _TOP = (theme.WIDTH - 13 * _CELL_WIDTH) / 2, 108
_LINE_HEIGHT = 42
_TEXT_WIDTH = theme.WIDTH - 2 * theme.MARGIN
_BIG_GAIN = 0.1


def draw_next_cards(street: str, names: Sequence[str], tags: Sequence[str], equity: Equity) -> Picture:
    """`street` is the card to come. A player's tag, of three letters at most, marks their cards."""
    gains = equity.biggest_gains()
    foot = _TOP + 4 * _CELL_HEIGHT + 12
    canvas = Canvas(foot + len(names) * _LINE_HEIGHT + 12)
    title = f"Whom each {street} card helps most"
    canvas.text(Box(theme.MARGIN, 10, _TEXT_WIDTH, 52), title, theme.TITLE - 2, bold=True)
    key = "Numbers are points of equity gained. Bright is 10 or more."
    canvas.text(Box(theme.MARGIN, 60, _TEXT_WIDTH, 36), key, theme.SMALL, theme.MUTED)
    for card in DECK:
        box = card_box(card)
        if card in gains:
            seat, gain = gains[card]
            _draw_gain(canvas, box, tags[seat], gain, _COLOURS[seat])
        elif card in equity.next_cards:
            _draw_gain(canvas, box, "", 0, theme.LINE)
        face = Box(box.left + 5, box.top + 5, box.width - 10, 58)
        draw_card(canvas, face, card_name(card), dimmed=card not in equity.next_cards)

    sentences = [title]
    for seat, (name, tag) in enumerate(zip(names, tags, strict=True)):
        cards = sorted((card for card in gains if gains[card][0] == seat), key=lambda card: -gains[card][1])
        top = foot + seat * _LINE_HEIGHT
        swatch = Box(theme.MARGIN, top + 4, 62, _LINE_HEIGHT - 8)
        canvas.rectangle(swatch, _COLOURS[seat], 6)
        canvas.text(swatch, tag, theme.SMALL, theme.INK, bold=True)
        canvas.text(Box(swatch.right + 12, top, 380, _LINE_HEIGHT), name, theme.SMALL + 2, align="left")
        summary = f"{percent(equity.equities[seat])} now, {count(len(cards), 'card')}"
        summary_box = Box(theme.WIDTH - theme.MARGIN - 290, top, 290, _LINE_HEIGHT)
        canvas.text(summary_box, summary, theme.SMALL + 2, theme.MUTED, align="right")
        sentences.append(f"{name}: {' '.join(card_names(cards)) or 'none'}")
    return canvas.finish(". ".join(sentences) + ".")


def card_box(card: Card) -> Box:
    column, row = 12 - rank_of(card), 3 - suit_of(card)
    return Box(_LEFT + column * _CELL_WIDTH, _TOP + row * _CELL_HEIGHT, _CELL_WIDTH, _CELL_HEIGHT).inset(1, 2)


def _draw_gain(canvas: Canvas, box: Box, tag: str, gain: float, colour: Colour) -> None:
    big = round(gain, 2) >= _BIG_GAIN
    canvas.rectangle(box, colour if big else blend(theme.BACKGROUND, colour, 0.3), 8)
    ink = theme.INK if big else theme.TEXT
    canvas.text(Box(box.left, box.top + 66, box.width, 26), tag, theme.SMALL - 2, ink)
    points = f"+{100 * gain:.0f}" if gain else "0"
    canvas.text(Box(box.left, box.top + 91, box.width, 26), points, theme.SMALL - 1, ink, bold=True)
