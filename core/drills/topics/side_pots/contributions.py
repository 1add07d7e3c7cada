"""What each player put into a hand, and a question about where those chips go."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from pydantic import JsonValue

from core.drills.building_blocks import WrongAmount, amount_options, between, pick, shuffled
from core.drills.scenario import Level, Question
from core.figures import Seat, TableFigure
from core.poker.pots import Pot, build_pots, pot_name, uncalled_bets
from core.poker.showdown_wording import players_named
from core.text import number

_RULE = (
    "A player can win from each opponent only as much as they put in themselves. "
    "Chips above that form side pots."
)


@dataclass(frozen=True)
class Contributions:
    """What each player put in over a whole hand."""

    bets: tuple[int, ...]
    folded: tuple[int, ...]

    @cached_property
    def pots(self) -> tuple[Pot[int], ...]:
        return build_pots(self.bets, self.folded)

    @cached_property
    def live(self) -> list[int]:
        """Shortest first."""
        return sorted(
            set(range(len(self.bets))) - set(self.folded), key=lambda player: (self.bets[player], player)
        )

    @property
    def returned(self) -> int:
        return sum(uncalled_bets(self.bets))

    @property
    def dead(self) -> int:
        return sum(self.bets[player] for player in self.folded)

    def dead_in(self, index: int) -> int:
        return sum(self.pots[index].paid[player] for player in self.folded)

    def pot_name(self, index: int) -> str:
        name = pot_name(index, len(self.pots))
        return name if name[-1].isdigit() else f"the {name}"

    def sum_of(self, index: int) -> str:
        """`3 × 400 + 150 = 1,350`."""
        pot = self.pots[index]
        layer = max(pot.paid)
        terms = [
            f"{pot.paid.count(layer)} × {number(layer)}",
            *(number(chips) for chips in pot.paid if 0 < chips < layer),
        ]
        return f"{' + '.join(terms)} = {number(pot.amount)}"

    def action(self, player: int) -> str:
        if player in self.folded:
            return "folded"
        return "all-in" if self.bets[player] < max(self.bets) or self.returned else ""

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(
            Seat(
                name=players_named([player]),
                bet=number(bet),
                action=self.action(player),
                folded=player in self.folded,
            )
            for player, bet in enumerate(self.bets)
        )

    def question(
        self,
        rng: np.random.Generator,
        asked: str,
        right: int,
        reason: str,
        slips: list[WrongAmount],
        mistake: str,
        cards: tuple[str, ...] = (),
        **facts: JsonValue,
    ) -> Question:
        """`cards` are a showdown's, as text. `facts` go into the spot."""
        put_in = " · ".join(
            f"{seat.name} {seat.bet}" + (f" ({seat.action})" if seat.action else "") for seat in self.seats
        )
        scene = "A Hold'em showdown" if cards else "The betting is over"
        working = [
            f"{pot_name(index, len(self.pots)).capitalize()}: {self.sum_of(index)}, "
            f"for {players_named(pot.contenders)}."
            for index, pot in enumerate(self.pots)
        ]
        if self.returned:
            working.append(f"Uncalled: {number(self.returned)} goes back to {players_named(self.live[-1:])}.")
        return Question(
            text=f"{scene}. In front of each player is all that they have put in.\n**{asked}**",
            spot={"bets": list(self.bets), "folded": list(self.folded), **facts},
            options=amount_options(rng, right, reason, slips, mistake),
            assumptions=(f"Put in, with blinds and antes: {put_in}.", *cards),
            working=(_RULE, *working),
            figure=TableFigure(seats=self.seats),
        )


def deal_contributions(rng: np.random.Generator, level: Level, uncalled: bool) -> Contributions:
    chip = pick(rng, (100, 1000) if level is Level.BEGINNER else (25, 50, 100))
    sizes = 3 if level is Level.ADVANCED else 2
    steps = sorted(shuffled(rng, range(3, 16 if level is Level.BEGINNER else 41))[:sizes])
    live = [*steps, steps[-1] + (between(rng, 1, 12) if uncalled else 0)]
    folders = {Level.BEGINNER: 0, Level.INTERMEDIATE: 1, Level.ADVANCED: between(rng, 1, 2)}[level]
    # An advanced spot's first folder has chips in a side pot too.
    spans = [(steps[0] + 1, steps[-1] - 1), (1, steps[0] - 1)][level is not Level.ADVANCED :][:folders]
    seats = shuffled(rng, [*((bet, False) for bet in live), *((between(rng, *span), True) for span in spans)])
    return Contributions(
        tuple(chip * bet for bet, _ in seats), tuple(seat for seat, (_, out) in enumerate(seats) if out)
    )
