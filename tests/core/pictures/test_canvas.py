import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.pictures import theme
from core.pictures.canvas import Box, Canvas
from core.pictures.lettering import drawable, fit, text_width
from tests.support.pictures import coloured, pixels


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("Zoë Łukasz Nguyễn", "Zoë Łukasz Nguyễn"),
        ("Ωμέγα Жанна", "Ωμέγα Жанна"),
        ("Zoe\u0308", "Zoë"),
        ("𝓕𝓪𝓷𝓬𝔂", "Fancy"),
        ("🔥 Bob 🔥", "Bob"),
        ("山田 Taro", "?? Taro"),
        ("🔥🔥", "?"),
        ("two\nlines\u202e", "two lines"),
        ("x" + "\u0316\u0301" * 20, "x"),
        ("−3 × 2 ÷ 1 · …", "−3 × 2 ÷ 1 · …"),
    ],
)
def test_characters_that_the_font_lacks_never_reach_it(typed, drawn):
    assert drawable(typed) == drawn


def test_text_shrinks_before_it_is_cut():
    width = text_width("Bartholomew", 28)
    assert fit("Bartholomew", width, 28) == ("Bartholomew", 28)
    line, size = fit("Bartholomew", 0.85 * width, 28)
    assert line == "Bartholomew" and 21 <= size < 28
    line, size = fit("Bartholomew", 0.5 * width, 28)
    assert line.startswith("Bart") and line.endswith("…") and size == 21


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text(max_size=300), st.integers(0, 200), st.sampled_from(["left", "centre", "right"]))
def test_any_text_stays_within_its_box(text, width, align):
    canvas = Canvas(80)
    canvas.text(Box(50, 20, width, 40), text, align=align)
    inked = np.flatnonzero(coloured(pixels(canvas.finish("")), theme.TEXT).any(axis=0))
    overhang = 4
    assert all(50 - overhang <= x <= 50 + width + overhang for x in inked)


@pytest.mark.parametrize(
    ("paint", "area"),
    [
        (lambda canvas: canvas.disc((50, 50), 30, theme.TEXT), np.pi * 30**2),
        (lambda canvas: canvas.polygon([(10, 10), (90, 20), (10, 90)], theme.TEXT), 80 * 80 / 2),
        (lambda canvas: canvas.line([(20, 10), (80, 90)], theme.TEXT, 10), 1000 + np.pi * 25),
    ],
)
def test_shapes_cover_their_area_with_smooth_edges(paint, area):
    canvas = Canvas(100)
    paint(canvas)
    cover = (pixels(canvas.finish(""))[..., 0] - theme.BACKGROUND[0]) / (theme.TEXT[0] - theme.BACKGROUND[0])
    assert cover.sum() == pytest.approx(area, rel=0.04)
    assert ((cover > 0.15) & (cover < 0.85)).sum() > 60


def test_alt_text_is_cut_to_discords_limit():
    assert len(Canvas(10).finish("word " * 500).alt) == 1024
