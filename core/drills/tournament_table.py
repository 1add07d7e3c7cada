"""A tournament table before the flop, as a figure and as a spot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from pydantic import JsonValue

from core.drills.building_blocks import ante_for, pick, round_to
from core.figures import Seat, TableFigure
from core.poker.hand_state import HandState, Move
from core.poker.table import LONG_NAMES, Blinds, Table, button_seat, seat_names
from core.poker.table_figure import figure_of
from core.text import number

USUAL_ANTES = (1, 1, 6)
"""For `deal_antes`: most tournaments use a big-blind ante."""


def deal_antes(rng: np.random.Generator, small: int, big: int, odds: tuple[int, int, int]) -> Blinds:
    """`odds` are of no ante, an ante each, and a big-blind ante."""
    forms = (Blinds(small, big), Blinds(small, big, ante_for(big)), Blinds(small, big, 0, big))
    return pick(rng, forms, odds)


def deal_stack(rng: np.random.Generator, big_blind: float, depths: Sequence[float]) -> int:
    """A stack between the two depths, which are in big blinds, in chips that suit the level."""
    chip = 10 if big_blind < 200 else 50 if big_blind < 1000 else 100
    shallowest, deepest = depths
    return round_to(rng.uniform(shallowest, deepest) * big_blind, chip)


@dataclass(frozen=True)
class TournamentTable:
    stacks: tuple[int, ...]
    """From first to act to the big blind, before posting."""
    hero: int
    blinds: Blinds

    @property
    def players(self) -> int:
        return len(self.stacks)

    @property
    def stack(self) -> int:
        return self.stacks[self.hero]

    @property
    def pot(self) -> float:
        return self.blinds.orbit_cost(self.players)

    @property
    def spot(self) -> dict[str, JsonValue]:
        return {
            "stack": self.stack,
            "blinds": self.blinds.text,
            "players": self.players,
            "stacks": list(self.stacks),
            "hero": self.hero,
        }

    @property
    def depths_text(self) -> str:
        depths = (f"{self._name(seat)} {self.depth(seat)}" for seat in range(self.players))
        return "Stacks in big blinds (bb), before posting: " + " · ".join(depths)

    def depth(self, seat: int) -> str:
        big_blinds = self.stacks[seat] / self.blinds.big
        return number(big_blinds, 1) + "bb"

    def place(self, seat: int) -> str:
        """`on the button` or `in the cutoff`."""
        position = seat_names(self.players)[seat]
        if position.startswith("UTG"):
            return LONG_NAMES[position]
        return {"BTN": "on the ", "MP": "in "}.get(position, "in the ") + LONG_NAMES[position]

    def blind_of(self, seat: int) -> float:
        return {self.players - 2: self.blinds.small, self.players - 1: self.blinds.big}.get(seat, 0)

    def between_hands(self, *captions: str, in_big_blinds: bool = False) -> TableFigure:
        button = button_seat(self.players)
        seats = tuple(
            Seat(
                name=self._name(seat),
                stack=self.depth(seat) if in_big_blinds else number(chips),
                hero=seat == self.hero,
                button=seat == button,
            )
            for seat, chips in enumerate(self.stacks)
        )
        return TableFigure(seats=seats, captions=(f"Blinds {self.blinds.text}", *captions))

    def in_play(
        self,
        *captions: str,
        cards: tuple[str, ...] = (),
        raises: Mapping[int, float] | None = None,
        in_big_blinds: bool = False,
    ) -> TableFigure:
        """Hero is to act. `raises` has what each raiser has put in; the others who have acted have folded."""
        raises = raises or {}
        first_to_come = self.players if self.hero in raises else self.hero
        state = HandState.start(Table(self.stacks, self.blinds))
        for seat in range(self.players):
            if seat in raises:
                paid = min(raises[seat] - state.bets[seat], state.stacks[seat])
                state = state.record(seat, Move.RAISE, paid)
            elif seat < first_to_come:
                state = state.record(seat, Move.FOLD)
        return figure_of(state, self.hero, cards, captions, before_posting=True, in_big_blinds=in_big_blinds)

    def _name(self, seat: int) -> str:
        position = seat_names(self.players)[seat]
        return f"You ({position})" if seat == self.hero else position
