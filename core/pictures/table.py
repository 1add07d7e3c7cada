"""The poker table: seats, cards, bets, the button, the board and the pot."""

import math

from core.figures import FACE_DOWN, Seat, TableFigure
from core.pictures import theme
from core.pictures.canvas import Box, Canvas, Point
from core.pictures.lettering import fit
from core.pictures.picture import Picture
from core.pictures.playing_cards import draw_card, spoken_cards
from core.pictures.table_layout import (
    ACTION_HEIGHT,
    BET_TEXT,
    CHIP_ROOM,
    PLATE_HEIGHT,
    SeatLayout,
    fitted_pot_label,
    lay_out,
    pot_label,
)
from core.pictures.theme import Colour, blend
from core.text import one_line

_RAIL: Colour = (48, 54, 68)
_SHADOW = blend(theme.FELT, theme.INK, 0.62)
_CHIP: Colour = (226, 84, 66)
_AGGRESSIVE = ("all", "bet", "rais", "shov", "open", "3-bet", "4-bet", "re-rais")


def draw_table(figure: TableFigure) -> Picture:
    layout = lay_out(figure)
    canvas = Canvas(layout.height)
    _draw_felt(canvas, layout.felt)
    for line, (box, caption) in enumerate(zip(layout.captions, figure.captions, strict=True)):
        if line == 0:
            canvas.text(box, caption, theme.BODY, bold=True)
        else:
            canvas.text(box, caption, theme.SMALL + 2, theme.MUTED)
    for box, card in zip(layout.board, figure.board, strict=True):
        draw_card(canvas, box, card)
    if layout.pot:
        canvas.rectangle(layout.pot, _SHADOW, layout.pot.height)
        room = layout.pot.inset(12)
        canvas.text(room, fitted_pot_label(figure, room.width), bold=True)
    for seat in layout.seats:
        _draw_seat(canvas, seat)
    return canvas.finish(_describe(figure))


def _draw_felt(canvas: Canvas, box: Box) -> None:
    radius = min(box.height / 2, 230)
    rings = (
        (0, blend(_RAIL, theme.TEXT, 0.12)),
        (2, _RAIL),
        (18, _SHADOW),
        (21, blend(theme.FELT, theme.INK, 0.16)),
        (46, blend(theme.FELT, theme.TEXT, 0.1)),
        (48, theme.FELT),
    )
    for inset, colour in rings:
        canvas.rectangle(box.inset(inset), colour, radius - inset)


def _draw_seat(canvas: Canvas, layout: SeatLayout) -> None:
    seat = layout.seat
    for box, card in zip(layout.cards, seat.cards, strict=True):
        draw_card(canvas, box, card, dimmed=seat.folded)
    _draw_plate(canvas, layout.plate, seat)
    if bet := layout.bet:
        _draw_bet(canvas, bet, seat.bet)
    if button := layout.button:
        canvas.panel(button, theme.TEXT, theme.INK, button.width / 2)
        canvas.text(button, "D", theme.SMALL - 2, theme.INK, bold=True)


def _draw_plate(canvas: Canvas, plate: Box, seat: Seat) -> None:
    accent = _accent(seat)
    fill = blend(theme.PANEL, theme.BACKGROUND, 0.7) if seat.folded else theme.PANEL
    canvas.rectangle(plate, accent, 13)
    face = Box(plate.left, plate.top, plate.width, PLATE_HEIGHT).inset(3 if seat.hero else 2)
    canvas.rectangle(face, fill, 11)

    x, y = face.centre
    name_colour = theme.FAINT if seat.folded else theme.GOLD if seat.hero else theme.MUTED
    width = plate.width - 14
    if seat.stack:
        canvas.text(Box.around(x, y - 16, width, 0), seat.name, theme.SMALL, name_colour, bold=seat.hero)
        stack_colour = theme.FAINT if seat.folded else theme.TEXT
        canvas.text(Box.around(x, y + 15, width, 0), seat.stack, theme.BODY, stack_colour, bold=True)
    else:
        canvas.text(Box.around(x, y, width, 0), seat.name, theme.BODY, name_colour, bold=True)
    if seat.action:
        foot = Box.around(x, plate.bottom - ACTION_HEIGHT / 2 - 3, width, 0)
        ink = theme.FAINT if seat.folded else theme.TEXT if accent == theme.LINE else theme.INK
        canvas.text(foot, seat.action, theme.SMALL, ink, bold=True)


def _accent(seat: Seat) -> Colour:
    if seat.folded:
        return theme.PANEL
    if seat.hero:
        return theme.GOLD
    return theme.ORANGE if seat.action.lower().startswith(_AGGRESSIVE) else theme.LINE


def _draw_bet(canvas: Canvas, box: Box, amount: str) -> None:
    """Where room is short, the chip gives way before a digit does."""
    canvas.rectangle(box, _SHADOW, box.height)
    beside_chip = Box(box.left + CHIP_ROOM, box.top, box.width - CHIP_ROOM - 8, box.height)
    if fit(amount, beside_chip.width, BET_TEXT, bold=True)[0].endswith("…"):
        canvas.text(box.inset(5), amount, BET_TEXT, bold=True)
    else:
        _draw_chip(canvas, (box.left + box.height / 2, box.centre[1]))
        canvas.text(beside_chip, amount, BET_TEXT, bold=True)


def _draw_chip(canvas: Canvas, centre: Point) -> None:
    canvas.disc(centre, 13, _CHIP)
    for angle in map(math.radians, range(0, 360, 60)):
        notch = [
            (centre[0] + reach * math.cos(angle), centre[1] + reach * math.sin(angle)) for reach in (9, 11)
        ]
        canvas.line(notch, theme.TEXT, 4)
    canvas.disc(centre, 7, blend(_CHIP, theme.INK, 0.25))


def _describe(figure: TableFigure) -> str:
    """Hero and the board come first, so that they survive if ten seats overrun the limit."""
    parts = [f"A poker table with {len(figure.seats)} seats", *figure.captions]
    if figure.board:
        parts.append(f"Board: {spoken_cards(figure.board)}")
    if figure.pot:
        parts.append(pot_label(figure))
    parts += map(_describe_seat, sorted(figure.seats, key=lambda seat: not seat.hero))
    return ". ".join(part.rstrip(".") for part in parts) + "."


def _describe_seat(seat: Seat) -> str:
    shown = [card for card in seat.cards if card != FACE_DOWN]
    facts = (
        "on the button" if seat.button else "",
        f"stack {seat.stack}" if seat.stack else "",
        f"holding {spoken_cards(shown)}" if shown else "",
        "folded" if seat.folded else seat.action,
        f"{seat.bet} in front" if seat.bet else "",
    )
    return ", ".join(filter(None, (one_line(seat.name, 24), *facts)))
