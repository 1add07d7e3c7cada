import numpy as np
import pytest

from core.figures import BoundsFigure, CardRow, CardsFigure, RangeFigure
from core.pictures import theme
from core.pictures.bounds_bar import BAR
from core.pictures.canvas import Box
from core.pictures.figures import draw
from core.pictures.playing_cards import FACE
from core.pictures.range_grid import IN_RANGE, cell_box
from core.poker.cards import CLASS_NAMES
from tests.support.pictures import coloured, pixels


def grid(marked=None, **weights):
    return RangeFigure(
        title="Shoves",
        weights=[weights.get(name, 0) for name in CLASS_NAMES],
        marked=marked and CLASS_NAMES.index(marked),
    )


def test_a_cell_is_filled_from_the_bottom_as_far_as_its_weight():
    weights = {"AA": 1, "AKs": 0.5, "AKo": 0.25}
    image = pixels(draw(grid(**weights)))
    for index, name in enumerate(CLASS_NAMES):
        box = cell_box(index)
        edge = coloured(image[round(box.top) : round(box.bottom), round(box.left)], IN_RANGE)
        assert edge.mean() == pytest.approx(weights.get(name, 0), abs=0.03)
        assert edge[-1] == (name in weights)


@pytest.mark.parametrize("hand", ["AA", "A2s", "T9o", "22"])
def test_only_the_marked_hand_is_ringed(hand):
    ys, xs = np.nonzero(coloured(pixels(draw(grid(hand))), theme.GOLD))
    box = cell_box(CLASS_NAMES.index(hand))
    assert (xs.mean(), ys.mean()) == pytest.approx(box.centre, abs=1)
    assert box.width < np.ptp(xs) < box.width + 14
    assert not coloured(pixels(draw(grid())), theme.GOLD).any()


def test_a_grids_alt_text_counts_combos_and_places_the_marked_hand():
    alt = draw(grid("AKo", AA=1, AKo=0.5)).alt
    assert "0.9% of them" in alt
    assert "AKo is marked, and is in it 50% of the time" in alt


@pytest.mark.parametrize("scale", [1, 100])
def test_the_bar_is_split_by_the_counts_and_bracketed_at_the_bounds(scale):
    picture = draw(BoundsFigure(bluffs=4 * scale, value=6 * scale, unknown=10 * scale))
    bar = pixels(picture, BAR)
    shares = [coloured(bar, colour).mean() for colour in (theme.ORANGE, theme.FAINT, theme.BLUE)]
    assert shares == pytest.approx([0.2, 0.5, 0.3], abs=0.03)
    bracket = coloured(pixels(picture, Box(BAR.left, BAR.top - 12, BAR.width, 4)), theme.GOLD)
    assert np.flatnonzero(bracket.any(axis=0))[[0, -1]] / BAR.width == pytest.approx([0.2, 0.7], abs=0.005)
    assert "20% to 70%" in picture.alt


def test_only_observed_labels_are_solid():
    figure = BoundsFigure(bluffs=800, value=800, unknown=400, supposed_bluffs=400, supposed_value=200)
    bar = pixels(draw(figure), BAR.inset(0, 10))
    shares = [coloured(bar, colour).mean() for colour in (theme.ORANGE, theme.FAINT, theme.BLUE)]
    assert shares == pytest.approx([0.2, 0.2, 0.3], abs=0.03)


def test_a_question_bar_does_not_give_the_bounds_away():
    picture = draw(BoundsFigure(bluffs=4, value=6, unknown=10, show_bounds=False))
    assert "%" not in picture.alt
    assert not coloured(pixels(picture), theme.GOLD).any()


@pytest.mark.parametrize(
    ("counts", "headline"),
    [
        ((0, 0, 7), "0% to 100% of 7 bets"),
        ((1, 0, 0), "are 100% of 1 bet."),
        ((0, 0, 0), "A record of 0 bets"),
    ],
)
def test_extreme_records_are_drawn(counts, headline):
    bluffs, value, unknown = counts
    assert headline in draw(BoundsFigure(bluffs=bluffs, value=value, unknown=unknown)).alt


def test_cards_that_do_not_play_are_dimmed():
    cards = ("As", "Ks", "Qs", "Js", "9s", "3s", "2s")
    full, part = (
        draw(CardsFigure(rows=[CardRow(label="Ana", cards=cards, playing=playing, note="Flush")]))
        for playing in ((), cards[:2])
    )
    assert coloured(pixels(part), FACE).sum() / coloured(pixels(full), FACE).sum() == pytest.approx(
        2 / 7, abs=0.04
    )
    assert coloured(pixels(full)[:, -theme.MARGIN :], FACE).sum() == 0
    assert part.alt.endswith("Playing: ace of spades, king of spades. Flush.")
