"""A stored figure as a picture."""

from core.figures import BoundsFigure, CardsFigure, Figure, RangeFigure, StrategyFigure, TableFigure
from core.pictures.bounds_bar import draw_bounds_bar
from core.pictures.card_rows import draw_card_rows
from core.pictures.picture import Picture
from core.pictures.range_grid import draw_range_grid
from core.pictures.strategy_grid import draw_strategy_grid
from core.pictures.table import draw_table


def draw(figure: Figure) -> Picture:
    match figure:
        case TableFigure():
            return draw_table(figure)
        case CardsFigure():
            return draw_card_rows(figure)
        case RangeFigure():
            return draw_range_grid(figure)
        case StrategyFigure():
            return draw_strategy_grid(figure)
        case BoundsFigure():
            return draw_bounds_bar(figure)
