from io import BytesIO
from itertools import combinations

import numpy as np
from PIL import Image
from pydantic import TypeAdapter

from core.figures import Figure, GridAction, StrategyFigure
from core.pictures.figures import draw
from core.pictures.range_grid import cell_box
from core.pictures.strategy_grid import action_colours

# Viénot, Brettel and Mollon's projections of linear RGB, for protanopia and deuteranopia.
DICHROMATS = (
    [[0.11238, 0.88762, 0], [0.11238, 0.88762, 0], [0.00401, -0.00401, 1]],
    [[0.29275, 0.70725, 0], [0.29275, 0.70725, 0], [-0.02234, 0.02234, 1]],
)


def action(name, frequency=0.0):
    return GridAction(label=name.title(), action=name, share=frequency, frequencies=(frequency,) * 169)


FIGURE = StrategyFigure(
    title="BB facing a bet",
    actions=(action("fold", 0.25), action("call", 0.75)),
    weights=(1.0, 0.25) + (0.0,) * 167,
    marked=168,
)


def test_a_cell_is_split_by_action_and_filled_as_high_as_its_weight():
    image = Image.open(BytesIO(draw(FIGURE).png)).convert("RGB")
    fold, call = action_colours(FIGURE.actions)

    def is_painted(hand, across, up, colour):
        box = cell_box(hand)
        pixel = image.getpixel((box.left + across * box.width, box.bottom - up * box.height))
        return np.allclose(pixel, colour, atol=16)

    assert is_painted(0, 0.2, 0.95, fold) and is_painted(0, 0.3, 0.95, call)
    assert is_painted(1, 0.9, 0.1, call) and not is_painted(1, 0.9, 0.9, call)
    assert not is_painted(2, 0.9, 0.05, call)


def test_the_alt_text_gives_each_action_and_the_marked_hand():
    alt = draw(FIGURE).alt
    assert "Call: 75%, such as AA, AKs." in alt
    assert "22 is marked: it is outside the range" in alt


def test_the_colours_stay_apart_without_red_or_green_cones():
    colours = action_colours([action(name) for name in ("fold", "call", "raise", "raise", "all_in")])
    for projection in DICHROMATS:
        seen = ((np.array(colours) / 255) ** 2.2 @ np.transpose(projection)).clip(0) ** (1 / 2.2) * 255
        assert min(np.linalg.norm(one - other) for one, other in combinations(seen, 2)) > 50


def test_the_figure_is_stored_and_read_back():
    assert TypeAdapter(Figure).validate_json(FIGURE.model_dump_json()) == FIGURE
