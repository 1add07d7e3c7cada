"""The surface that every picture is drawn on: smooth shapes, text that fits, and PNG encoding.

Each shape is pasted through its own small mask, drawn oversize and reduced. That is much cheaper than
drawing the whole picture oversize, and masks that recur are kept.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from typing import Literal

from PIL import Image, ImageDraw

from core.pictures import theme
from core.pictures.lettering import CAP_HEIGHT, fit, stencil, text_width
from core.pictures.picture import Picture
from core.pictures.theme import Colour
from core.text import one_line

Point = tuple[float, float]


@dataclass(frozen=True)
class Box:
    """A rectangle, in pixels from the top left corner of the picture."""

    left: float
    top: float
    width: float
    height: float

    @staticmethod
    def around(x: float, y: float, width: float, height: float) -> "Box":
        return Box(x - width / 2, y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    def inset(self, across: float, down: float | None = None) -> "Box":
        """Smaller by `across` at each side, and by `down` (or the same) at the top and bottom."""
        down = across if down is None else down
        return Box(self.left + across, self.top + down, self.width - 2 * across, self.height - 2 * down)

    def columns(self, count: int, gap: float) -> list["Box"]:
        width = (self.width - gap * (count - 1)) / max(count, 1)
        return [
            Box(self.left + index * (width + gap), self.top, width, self.height) for index in range(count)
        ]


Align = Literal["left", "centre", "right"]

_ALT_LIMIT = 1024
_OVERSIZE = 4
_SLACK_BEFORE: dict[Align, float] = {"left": 0, "centre": 0.5, "right": 1}


@lru_cache(maxsize=128)
def _corners(radius: int) -> tuple[Image.Image, ...]:
    """The quarters of a disc: top left, top right, bottom left, bottom right."""
    side = 2 * radius * _OVERSIZE
    disc = Image.new("L", (side, side))
    ImageDraw.Draw(disc).ellipse((0, 0, side - 1, side - 1), fill=255)
    disc = disc.reduce(_OVERSIZE)
    return tuple(disc.crop((x, y, x + radius, y + radius)) for y in (0, radius) for x in (0, radius))


class Canvas:
    def __init__(self, height: float) -> None:
        self._image = Image.new("RGB", (theme.WIDTH, round(height)), theme.BACKGROUND)

    def rectangle(self, box: Box, colour: Colour, radius: float = 0) -> None:
        left, top, right, bottom = round(box.left), round(box.top), round(box.right), round(box.bottom)
        if right <= left or bottom <= top:
            return
        corner = int(min(radius, (right - left) // 2, (bottom - top) // 2))
        self._image.paste(colour, (left, top + corner, right, bottom - corner))
        if corner:
            self._image.paste(colour, (left + corner, top, right - corner, top + corner))
            self._image.paste(colour, (left + corner, bottom - corner, right - corner, bottom))
            places = ((x, y) for y in (top, bottom - corner) for x in (left, right - corner))
            for place, mask in zip(places, _corners(corner), strict=True):
                self._image.paste(colour, place, mask)

    def panel(self, box: Box, fill: Colour, border: Colour, radius: float, thickness: int = 2) -> None:
        self.rectangle(box, border, radius)
        self.rectangle(box.inset(thickness), fill, max(0, radius - thickness))

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        x, y = map(round, centre)
        self.rectangle(Box.around(x, y, 2 * round(radius), 2 * round(radius)), colour, round(radius))

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        mask, corner, oversize_points = _oversize_mask(points, padding=1)
        ImageDraw.Draw(mask).polygon(oversize_points, fill=255)
        self.stamp(mask.reduce(_OVERSIZE), corner, colour)

    def line(self, points: Sequence[Point], colour: Colour, thickness: float = 3) -> None:
        """A line through the points, with round joints and ends."""
        mask, corner, oversize_points = _oversize_mask(points, padding=math.ceil(thickness))
        pen = ImageDraw.Draw(mask)
        pen.line(oversize_points, fill=255, width=round(thickness * _OVERSIZE))
        for point in oversize_points:
            pen.circle(point, thickness * _OVERSIZE / 2 - 0.5, fill=255)
        self.stamp(mask.reduce(_OVERSIZE), corner, colour)

    def stamp(self, mask: Image.Image, corner: Point, colour: Colour) -> None:
        """Paint through a greyscale mask whose top left corner is at `corner`."""
        self._image.paste(colour, (round(corner[0]), round(corner[1])), mask)

    def text(
        self,
        box: Box,
        text: str,
        size: int = theme.BODY,
        colour: Colour = theme.TEXT,
        *,
        bold: bool = False,
        align: Align = "centre",
    ) -> None:
        """One line, centred on the box's height and no wider than it. Any text is safe, a member's too."""
        line, size = fit(text, box.width, size, bold)
        if not line:
            return
        mask, left, top = stencil(line, size, bold)
        start = box.left + (box.width - text_width(line, size, bold)) * _SLACK_BEFORE[align]
        baseline = box.centre[1] + size * CAP_HEIGHT / 2
        self.stamp(mask, (start + left, baseline + top), colour)

    def finish(self, alt: str) -> Picture:
        png = BytesIO()
        # With a palette the file is a third of the size, and quicker to write. Colours shift a shade.
        self._image.quantize(256, Image.Quantize.FASTOCTREE).save(png, "PNG")
        return Picture(png.getvalue(), one_line(alt, _ALT_LIMIT))


def _oversize_mask(points: Sequence[Point], padding: int) -> tuple[Image.Image, Point, list[Point]]:
    """An empty mask around the points, its corner in the picture, and the points on the mask."""
    xs, ys = zip(*points, strict=True)
    left, top = math.floor(min(xs)) - padding, math.floor(min(ys)) - padding
    width, height = math.ceil(max(xs)) + padding - left, math.ceil(max(ys)) + padding - top
    mask = Image.new("L", (width * _OVERSIZE, height * _OVERSIZE))
    return mask, (left, top), [((x - left) * _OVERSIZE, (y - top) * _OVERSIZE) for x, y in points]
