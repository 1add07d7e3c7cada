"""Text in the packaged font (Inter: Latin, Greek and Cyrillic), made to fit."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from core.text import one_line

_LONGEST_LINE = 160
_NEVER_A_CHARACTER = "\uffff"
_SHRINK_LIMIT = 0.75
CAP_HEIGHT = 0.727
"""The height of Inter's capitals, as a share of its size."""


@cache
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    file = Path(__file__).parent / "fonts" / ("Inter-Bold.otf" if bold else "Inter-Medium.otf")
    # The basic engine needs no system library, so every machine draws the same picture.
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def stencil(text: str, size: int, bold: bool) -> tuple[Image.Image, int, int]:
    """The text as a mask, with the mask's offset from the start of the baseline."""
    font = _font(size, bold)
    left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, fill=255, font=font, anchor="ls")
    return mask, left, top


@lru_cache(maxsize=4096)
def text_width(text: str, size: int, bold: bool = False) -> float:
    return _font(size, bold).getlength(text)


@lru_cache(maxsize=4096)
def _in_font(character: str) -> bool:
    return stencil(character, 16, False) != stencil(_NEVER_A_CHARACTER, 16, False)


def _stand_in(character: str) -> str:
    if _in_font(character):
        return character
    plainer = unicodedata.normalize("NFKC", character)
    if all(map(_in_font, plainer)):
        return plainer
    return "?" if character.isalnum() else ""


def drawable(text: str) -> str:
    """One line that the font can draw: ornate letters made plain, other scripts as `?`, emoji left out."""
    line = one_line(unicodedata.normalize("NFC", text), _LONGEST_LINE)
    if line.isascii():
        return line
    # Marks that are still loose would stack up outside the line.
    kept = (_stand_in(each) for each in line if unicodedata.category(each)[0] not in "MC")
    return " ".join("".join(kept).split()) or "?"


def fit(text: str, width: float, size: int, bold: bool = False) -> tuple[str, int]:
    """The text and size to draw within `width`: up to a quarter smaller, then cut with an ellipsis."""
    line = drawable(text)
    smallest = round(size * _SHRINK_LIMIT)
    while size > smallest and text_width(line, size, bold) > width:
        size = max(smallest, min(size - 1, int(size * width / text_width(line, size, bold))))
    shown = line
    while line and (taken := text_width(shown, size, bold)) > width:
        line = line[: max(0, min(len(line) - 1, int(len(line) * width / taken) + 1))]
        shown = line.rstrip() + "…" if line else ""
    return shown, size
