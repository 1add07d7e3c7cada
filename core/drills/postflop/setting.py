"""What is solved on one street: the story, the sizes that may be bet, and any lock on the opponent.

Each is something that `/postflop` can be told, so that it builds the same tree.
"""

import math
from dataclasses import replace
from enum import StrEnum
from typing import Self

import numpy as np

from core.drills.postflop.story import Story
from core.figures import Frozen
from core.parsing.postflop_action import PLAYERS
from core.poker.cards import CLASS_NAMES, COMBO_CLASS, COMBOS, Card, card_names
from core.poker.postflop.spot import SUIT_SWAPS, Sizes, Spot, default_sizes
from core.poker.ranges import Range, without_cards
from core.text import percent

CHIP = 0.1
WEIGHT_STEPS = 20
"""A range's weights are multiples of one over this, so that it is short to write and to store."""
RAISE_SIZE = 2.5
COMMITTED = 0.5
"""A semi-bluff raise of more than this share of the stack is made all-in."""


class Raises(StrEnum):
    """As the calculator's `raises` option."""

    USUAL = ""
    SMALL = f"{RAISE_SIZE}x"
    ALL_IN = "all-in"


class Style(StrEnum):
    TIGHT = "tight"
    STATION = "station"


class Opponent(Frozen):
    """A player who keeps the equilibrium but for one habit."""

    style: Style
    habit: str
    """As in the calculator's `lock`: `folds 10% to a bet`."""
    player: int
    topic: str
    """The one topic that the habit is for."""

    @property
    def lock(self) -> str:
        return f"{PLAYERS[self.player]} {self.habit}"

    @property
    def described(self) -> str:
        return "a tight player" if self.style is Style.TIGHT else "a calling station"


class Setting(Frozen):
    story: Story
    bets: tuple[float, ...]
    """Shares of the pot."""
    raises: Raises = Raises.USUAL
    opponent: Opponent | None = None

    @property
    def sizes(self) -> tuple[Sizes, ...]:
        board = self.story.board
        if self.raises is Raises.ALL_IN:
            return tuple(replace(each, all_in=math.inf) for each in default_sizes(board, self.bets, ()))
        return default_sizes(board, self.bets, (RAISE_SIZE,) if self.raises is Raises.SMALL else None)

    def in_suits(self, swap: int) -> Self:
        """With the suits renamed by this row of `SUIT_SWAPS`."""
        board = SUIT_SWAPS[swap, self.story.board].tolist()
        return self.model_copy(update={"story": self.story.on_board(board)})

    def spot(self, oop: Range, ip: Range) -> Spot:
        story = self.story
        return Spot(story.board, (oop, ip), story.state.pot, story.stack, self.sizes, chip=CHIP)

    def arguments(self, spot: Spot) -> dict[str, str]:
        """The options of `/postflop` for the start of the street."""
        arguments = {
            "board": "".join(card_names(spot.board)),
            "oop": range_text(spot.ranges[0], spot.board),
            "ip": range_text(spot.ranges[1], spot.board),
            "pot": f"{spot.pot:g}bb",
            "stack": f"{spot.stack:g}bb",
            "bets": " ".join(percent(share, 0) for share in self.bets),
            "raises": self.raises.value,
            "lock": self.opponent.lock if self.opponent else "",
        }
        return {name: text for name, text in arguments.items() if text}


def in_steps(weights: Range) -> Range:
    """Scaled so that the heaviest hand weighs 1, and rounded."""
    stepped: Range = np.round(weights / weights.max() * WEIGHT_STEPS) / WEIGHT_STEPS
    return stepped


def range_text(weights: Range, seen: tuple[Card, ...]) -> str:
    """Class by class, or combo by combo where a class's differ. Far quicker than `range_notation`."""
    live = np.flatnonzero(without_cards(np.ones(len(COMBOS)), seen))
    by_class: dict[int, dict[int, float]] = {}
    for combo, index, weight in zip(
        live.tolist(), COMBO_CLASS[live].tolist(), weights[live].tolist(), strict=True
    ):
        by_class.setdefault(index, {})[combo] = weight
    terms: list[tuple[str, float]] = []
    for index, combos in sorted(by_class.items()):
        if len(shared := set(combos.values())) == 1:
            terms.append((CLASS_NAMES[index], shared.pop()))
        else:
            terms += [(_COMBO_NAMES[combo], weight) for combo, weight in combos.items()]
    return ",".join(name + f":{weight:g}" * (weight < 1) for name, weight in terms if weight)


_COMBO_NAMES = ["".join(card_names((high, low))) for low, high in COMBOS.tolist()]
