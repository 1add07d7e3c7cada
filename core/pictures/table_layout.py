"""Where everything on a table picture goes.

The picture is a stack of bands, each as tall as its contents need: captions, the top seats, their bets,
the pot, the board, the bottom seat's bet, and the bottom seats. Side seats are level with the bands just
above and below the board, so that their bets never meet it.
"""

from dataclasses import dataclass
from typing import Literal

from core.figures import FACE_DOWN, Seat, TableFigure
from core.pictures.canvas import Box
from core.pictures.lettering import drawable, fit, text_width
from core.pictures.theme import BODY, SMALL, WIDTH

PLATE_WIDTH, PLATE_HEIGHT = 152, 70
ACTION_HEIGHT = 30
BET_TEXT = SMALL + 2
CHIP_ROOM = 36
"""The part of a bet's box that its chip takes."""

_EDGE = 12
_GAP = 6
_CAPTION_HEIGHT = 36
_BET_HEIGHT, _WIDEST_BET = 36, 150
_POT_HEIGHT, _WIDEST_POT = 44, 330
_POT_BETWEEN_BETS = 190
_BUTTON = 36
_BOARD_CARD, _HERO_CARD, _SHOWN_CARD, _HIDDEN_CARD = (68, 96), (80, 110), (50, 70), (30, 38)
_ROOMY_BOARD_CARD = (92, 126)
_WIDEST_HERO_CARDS = 236
_MIDDLE = WIDTH / 2
_SIDE = _EDGE + PLATE_WIDTH / 2

Row = Literal["top", "upper", "level", "lower", "bottom"]

# The seats on the left, clockwise from the bottom one. The right mirrors them, and an even number of
# seats has one more at the top centre.
_LEFT_SEATS: dict[int, tuple[tuple[Row, float], ...]] = {
    2: (),
    3: (("top", 205),),
    4: (("level", _SIDE),),
    5: (("level", _SIDE), ("top", 270)),
    6: (("lower", _SIDE), ("upper", _SIDE)),
    7: (("lower", _SIDE), ("upper", _SIDE), ("top", 285)),
    8: (("bottom", 184), ("level", _SIDE), ("top", 184)),
    9: (("bottom", 184), ("lower", _SIDE), ("upper", _SIDE), ("top", 290)),
    10: (("bottom", 184), ("lower", _SIDE), ("upper", _SIDE), ("top", 184)),
}


@dataclass(frozen=True)
class SeatLayout:
    seat: Seat
    plate: Box
    """The name, the stack and, at its foot, the action."""
    cards: list[Box]
    bet: Box | None
    button: Box | None


@dataclass(frozen=True)
class TableLayout:
    height: float
    felt: Box
    captions: list[Box]
    seats: list[SeatLayout]
    board: list[Box]
    pot: Box | None


@dataclass(frozen=True)
class _Place:
    seat: Seat
    row: Row
    x: float

    @property
    def is_nearest(self) -> bool:
        return self.row == "bottom" and self.x == _MIDDLE

    @property
    def card_size(self) -> tuple[int, int]:
        if all(card == FACE_DOWN for card in self.seat.cards):
            return _HIDDEN_CARD
        return _HERO_CARD if self.is_nearest else _SHOWN_CARD

    @property
    def above(self) -> float:
        """How far the seat reaches above the centre of its name and stack."""
        return PLATE_HEIGHT / 2 + (self.card_size[1] + 4 if self.seat.cards else 0)

    @property
    def below(self) -> float:
        return PLATE_HEIGHT / 2 + (ACTION_HEIGHT if self.seat.action else 0)


def lay_out(figure: TableFigure) -> TableLayout:
    places = _places(figure)
    captions = [
        Box(_EDGE, _EDGE + line * _CAPTION_HEIGHT, WIDTH - 2 * _EDGE, _CAPTION_HEIGHT)
        for line in range(len(figure.captions))
    ]
    card = _BOARD_CARD if any(place.x == _SIDE for place in places) else _ROOMY_BOARD_CARD
    top = captions[-1].bottom + _EDGE if captions else 2 * _EDGE
    rows = _row_centres(places, top, card[1] if figure.board else 0)
    centre = (rows["upper"] + rows["lower"]) / 2
    beside_pot = any(
        place.seat.bet for place in places if place.row == ("upper" if figure.board else "level")
    )
    pot_room = _POT_BETWEEN_BETS if beside_pot else _WIDEST_POT
    pot_width = min(pot_room, text_width(drawable(pot_label(figure)), BODY, True) + 36)
    pot = Box.around(_MIDDLE, rows["upper"] if figure.board else centre, pot_width, _POT_HEIGHT)
    board_top = centre - card[1] / 2
    return TableLayout(
        height=rows["bottom"] + max(place.below for place in places if place.row == "bottom") + 2 * _EDGE,
        felt=Box(44, rows["top"] - 16, WIDTH - 88, rows["bottom"] - rows["top"] + 32),
        captions=captions,
        seats=[_seat_layout(place, rows) for place in places],
        board=_card_boxes(len(figure.board), _MIDDLE, board_top, card, 5 * card[0] + 20),
        pot=pot if figure.pot else None,
    )


def pot_label(figure: TableFigure) -> str:
    """With chips in front of a seat, the label says whether they are counted."""
    if not any(seat.bet for seat in figure.seats):
        return f"Pot {figure.pot}"
    return f"Total pot {figure.pot}" if figure.bets_in_pot else f"Pot {figure.pot} before bets"


def fitted_pot_label(figure: TableFigure, width: float) -> str:
    """Words give way before the amount does."""
    full = pot_label(figure)
    shorter = full.replace("Total pot", "Total").removesuffix(" before bets")
    return next(
        (label for label in (full, shorter) if not fit(label, width, BODY, True)[0].endswith("…")), figure.pot
    )


def _places(figure: TableFigure) -> list[_Place]:
    left = _LEFT_SEATS[len(figure.seats)]
    spots: list[tuple[Row, float]] = [("bottom", _MIDDLE), *left]
    if len(figure.seats) % 2 == 0:
        spots.append(("top", _MIDDLE))
    spots += [(row, WIDTH - x) for row, x in reversed(left)]
    first = next((index for index, seat in enumerate(figure.seats) if seat.hero), 0)
    seats = figure.seats[first:] + figure.seats[:first]
    # A lone side seat moves up to let the board through.
    return [
        _Place(seat, "upper" if row == "level" and figure.board else row, x)
        for seat, (row, x) in zip(seats, spots, strict=True)
    ]


def _row_centres(places: list[_Place], top: float, board_height: float) -> dict[Row, float]:
    def above(row: Row) -> float:
        return max((place.above for place in places if place.row == row), default=0)

    def below(row: Row) -> float:
        return max((place.below for place in places if place.row == row), default=0)

    bet_band = _BET_HEIGHT + 2 * _GAP
    top_row = top + above("top")
    upper = (
        top_row + below("top") + _GAP + max(bet_band + _POT_HEIGHT / 2, above("upper"), above("level") - 40)
    )
    middle = board_height + _POT_HEIGHT + 2 * _GAP + 4 if board_height else 100
    lower = upper + max(middle, below("upper") + above("lower") + 3 * _GAP)
    beside = max((place.above for place in places[1:] if place.row == "bottom"), default=0)
    bottom = lower + max(
        _BET_HEIGHT / 2 + 2 * _GAP + places[0].above,
        beside + bet_band + max(_BET_HEIGHT / 2, below("lower")) if beside else 0,
        below("lower") + PLATE_HEIGHT / 2,
    )
    return {"top": top_row, "upper": upper, "level": (upper + lower) / 2, "lower": lower, "bottom": bottom}


def _card_boxes(count: int, x: float, top: float, size: tuple[int, int], widest: float) -> list[Box]:
    gap = 5 if size[0] > _SHOWN_CARD[0] else 2
    width = min(widest, count * (size[0] + gap) - gap)
    return Box(x - width / 2, top, width, size[1]).columns(count, gap)


def _hole_cards(place: _Place, y: float) -> list[Box]:
    widest = _WIDEST_HERO_CARDS if place.is_nearest else PLATE_WIDTH
    return _card_boxes(len(place.seat.cards), place.x, y - place.above, place.card_size, widest)


def _seat_layout(place: _Place, rows: dict[Row, float]) -> SeatLayout:
    y = rows[place.row]
    plate = Box(place.x - PLATE_WIDTH / 2, y - PLATE_HEIGHT / 2, PLATE_WIDTH, PLATE_HEIGHT / 2 + place.below)
    return SeatLayout(
        seat=place.seat,
        plate=plate,
        cards=_hole_cards(place, y),
        bet=_bet_box(place, rows) if place.seat.bet else None,
        button=_button_box(place, y) if place.seat.button else None,
    )


def _bet_box(place: _Place, rows: dict[Row, float]) -> Box:
    """Worked out for the left half of the table, and mirrored for the right."""
    width = min(_WIDEST_BET, text_width(drawable(place.seat.bet), BET_TEXT, True) + CHIP_ROOM + 12)
    x, y = min(place.x, WIDTH - place.x), rows[place.row]
    inner_edge = _EDGE + PLATE_WIDTH + _GAP
    if place.is_nearest:
        y -= place.above + _GAP + _BET_HEIGHT / 2 + 2
    elif place.row == "top":
        y += place.below + _GAP + _BET_HEIGHT / 2
        x = max(x, inner_edge + width / 2)
    elif place.row == "bottom":
        y -= place.above + _GAP + _BET_HEIGHT / 2
    else:
        width = min(width, _MIDDLE - _POT_BETWEEN_BETS / 2 - 2 - inner_edge)
        x = inner_edge + width / 2
    return Box.around(x if place.x <= _MIDDLE else WIDTH - x, y, width, _BET_HEIGHT)


def _button_box(place: _Place, y: float) -> Box:
    # Along the top and bottom it goes on the outer side, so as not to sit between two seats.
    side = 1 if (place.x < _MIDDLE) == (place.row not in ("top", "bottom")) else -1
    # At the sides the bet is level with the seat, so the button steps towards the middle.
    step = {"top": 14, "bottom": -14, "upper": 42, "level": 42, "lower": -42}[place.row]
    return Box.around(place.x + side * (PLATE_WIDTH / 2 + 2 + _BUTTON / 2), y + step, _BUTTON, _BUTTON)
