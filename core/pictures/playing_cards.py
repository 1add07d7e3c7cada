"""Four-colour playing cards, with the suits drawn as shapes."""

import math
from collections.abc import Iterable
from functools import lru_cache

from PIL import Image, ImageDraw

from core.figures import FACE_DOWN
from core.pictures import theme
from core.pictures.canvas import Box, Canvas, Point
from core.pictures.theme import Colour, blend
from core.poker.cards import RANKS, SUITS

SUIT_COLOURS: dict[str, Colour] = {"c": (14, 134, 62), "d": (20, 98, 222), "h": (214, 34, 48), "s": theme.INK}
FACE: Colour = (252, 252, 250)
_BACK: Colour = (150, 52, 66)
_DIMMING = 0.62

_RANK_WORDS = dict(zip(RANKS, [*map(str, range(2, 11)), "jack", "queen", "king", "ace"], strict=True))
_SUIT_WORDS = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))

# Suits are drawn once on a square of this side, and reduced to the size wanted.
_SIDE = 240


def _heart() -> list[Point]:
    """Two round lobes that sweep down to a point, on the unit square."""
    lobe = [
        (0.745 + 0.255 * math.cos(angle), 0.3 - 0.255 * math.sin(angle))
        for angle in map(math.radians, range(165, -41, -5))
    ]
    half = [*lobe, (0.82, 0.6), (0.7, 0.73), (0.59, 0.86), (0.5, 0.98)]
    return half + [(1 - x, y) for x, y in reversed(half)]


@lru_cache(maxsize=128)
def _suit_mask(suit: str, side: int) -> Image.Image:
    stem = [(0.47, 0.5), (0.46, 0.76), (0.41, 0.9), (0.32, 1.0)]
    stem += [(1 - x, y) for x, y in reversed(stem)]
    outlines = {
        "c": [stem],
        "d": [[(0.5, 0.0), (0.92, 0.5), (0.5, 1.0), (0.08, 0.5)]],
        "h": [_heart()],
        "s": [[(0.04 + 0.92 * x, 0.84 - 0.857 * y) for x, y in _heart()], stem],
    }
    mask = Image.new("L", (_SIDE, _SIDE))
    pen = ImageDraw.Draw(mask)
    for outline in outlines[suit]:
        pen.polygon([(x * _SIDE, y * _SIDE) for x, y in outline], fill=255)
    if suit == "c":
        for x, y, radius in ((0.5, 0.23, 0.23), (0.23, 0.59, 0.23), (0.77, 0.59, 0.23), (0.5, 0.52, 0.12)):
            pen.circle((x * _SIDE, y * _SIDE), radius * _SIDE, fill=255)
    return mask.resize((side, side), Image.Resampling.LANCZOS)


def draw_card(canvas: Canvas, box: Box, name: str, dimmed: bool = False) -> None:
    """`name` is a card such as `Td`, or `FACE_DOWN`."""

    def shade(colour: Colour) -> Colour:
        return blend(colour, theme.BACKGROUND, _DIMMING if dimmed else 0)

    radius = max(4, box.width / 8)
    if name == FACE_DOWN:
        canvas.panel(box, shade(_BACK), shade(blend(FACE, _BACK, 0.15)), radius)
        x, y = box.centre
        reach = min(box.width, box.height) / 4
        lozenge = [(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)]
        canvas.polygon(lozenge, shade(blend(_BACK, FACE, 0.3)))
        return

    rank, suit = name[0], name[1]
    colour = shade(SUIT_COLOURS[suit])
    scale = min(box.height, box.width * 1.55)
    x, y = box.centre
    canvas.rectangle(box, shade(FACE), radius)
    rank_box = Box.around(x, y - 0.22 * scale, box.width - 4, 0)
    canvas.text(rank_box, "10" if rank == "T" else rank, round(scale * 0.5), colour, bold=True)
    side = round(scale * 0.38)
    canvas.stamp(_suit_mask(suit, side), (x - side / 2, y + 0.23 * scale - side / 2), colour)


def spoken_cards(names: Iterable[str]) -> str:
    """`ace of spades, 10 of diamonds`, for alt text."""
    return ", ".join(
        "a card face down" if name == FACE_DOWN else f"{_RANK_WORDS[name[0]]} of {_SUIT_WORDS[name[1]]}"
        for name in names
    )
