"""What a scenario's pictures show. They are stored with it, and `core.pictures` draws each as a `Picture`.

Cards are names such as `Td`; `??` is a card face down. Amounts are text, already formatted.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

FACE_DOWN = "??"


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Seat(Frozen):
    name: str
    stack: str = ""
    bet: str = ""
    """Chips in front of the seat."""
    action: str = ""
    """A word or two, such as `bets` or `all-in`."""
    cards: tuple[str, ...] = ()
    hero: bool = False
    button: bool = False
    folded: bool = False


class TableFigure(Frozen):
    """Two to ten seats in clockwise order. Hero, if seated, is drawn at the bottom."""

    kind: Literal["table"] = "table"
    seats: tuple[Seat, ...] = Field(min_length=2, max_length=10)
    board: tuple[str, ...] = ()
    pot: str = ""
    bets_in_pot: bool = True
    """Whether `pot` counts the chips in front of the seats."""
    captions: tuple[str, ...] = ()
    """Up to three short lines, such as the blinds and the payouts."""


class CardRow(Frozen):
    label: str
    cards: tuple[str, ...]
    playing: tuple[str, ...] = ()
    """If given, the other cards of the row are dimmed."""
    note: str = ""


class CardsFigure(Frozen):
    """Labelled rows of up to seven cards: a board and the hands shown down."""

    kind: Literal["cards"] = "cards"
    rows: tuple[CardRow, ...]
    caption: str = ""


class RangeFigure(Frozen):
    """The 13×13 grid, with a weight from 0 to 1 for each class in `CLASS_NAMES` order."""

    kind: Literal["range"] = "range"
    title: str
    weights: tuple[float, ...] = Field(min_length=169, max_length=169)
    marked: int | None = None
    caption: str = ""


class GridAction(Frozen):
    label: str
    """For the legend, such as `Bet 330`."""
    action: Literal["fold", "check", "call", "bet", "raise", "all_in"]
    share: float
    """Of the hands that reach the decision."""
    frequencies: tuple[float, ...] = Field(min_length=169, max_length=169)
    """How often each class takes the action when it is here, in `CLASS_NAMES` order."""


class StrategyFigure(Frozen):
    """The 13×13 grid, each class split among the actions and filled as high as its weight, from 0 to 1."""

    kind: Literal["strategy"] = "strategy"
    title: str
    actions: tuple[GridAction, ...] = Field(min_length=1)
    """From the most passive to the largest raise."""
    weights: tuple[float, ...] = Field(min_length=169, max_length=169)
    marked: int | None = None
    board: tuple[str, ...] = ()
    caption: str = ""


class BoundsFigure(Frozen):
    """A record of bets as a bar of bluffs, unknowns and value."""

    kind: Literal["bounds"] = "bounds"
    bluffs: int
    value: int
    unknown: int
    show_bounds: bool = True
    supposed_bluffs: int = 0
    supposed_value: int = 0
    """How many of `bluffs` and of `value` are unknowns with a label only supposed."""


Figure = Annotated[
    TableFigure | CardsFigure | RangeFigure | StrategyFigure | BoundsFigure, Field(discriminator="kind")
]
