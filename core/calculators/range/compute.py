"""Counts a Hold'em range, draws it and writes it in short notation."""

import numpy as np

from core.calculators.holdings import chance, combo_count
from core.calculators.range import Options
from core.figures import RangeFigure
from core.messages import amounts
from core.messages.report import Download, Report, Table
from core.parsing.ranges import parse_range, reading_notes, solved_title
from core.pictures.figures import draw
from core.poker.cards import CLASS_NAMES, CLASS_SIZES, COMBOS
from core.poker.preflop import equities_against
from core.poker.ranges import class_weights, range_notation, range_share
from core.text import number, one_line

_NOTATION_LIMIT = 1500
_KINDS = {"Pairs": 6, "Suited": 4, "Offsuit": 12}
"""How many combos one hand of each kind has, such as six for 77."""


def compute(options: Options) -> Report:
    weights = parse_range(options.hands)
    classes, notation = class_weights(weights), range_notation(weights)
    combos, share = float(weights.sum()), range_share(weights)
    equity = float(np.average(equities_against(np.ones(len(COMBOS))), weights=weights))
    size = f"{combo_count(combos)}, {chance(share)} of all hands"
    rows = []
    for kind, each in _KINDS.items():
        of_kind = classes[each == CLASS_SIZES]
        rows.append((kind, number(each * of_kind.sum()), number(each * len(of_kind))))
    too_long = len(notation) > _NOTATION_LIMIT
    title = solved_title(options.hands) or one_line(notation, 44)
    figure = RangeFigure(title=title, weights=tuple(classes.tolist()), caption=size)
    return Report(
        title="Range",
        lines=(
            f"**{size}.**",
            f"`{one_line(notation, _NOTATION_LIMIT)}`",
            f"Before the flop it has {chance(equity)} equity against a random hand.",
        ),
        table=Table(("", "Combos", "Out of"), tuple(rows)),
        sections=amounts.reading_notes(reading_notes(options.hands)),
        picture=draw(figure),
        picture_first=True,
        footer="A combo is one exact pair of cards, and there are 1,326. A pair has 6, a suited hand (s) 4 "
        "and an offsuit hand (o) 12.",
        download=Download("range.txt", notation.encode()) if too_long else None,
        data={
            "combos": combos,
            "share": share,
            "notation": notation,
            "classes": {
                name: weight for name, weight in zip(CLASS_NAMES, classes.tolist(), strict=True) if weight
            },
        },
    )
