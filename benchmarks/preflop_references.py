"""The preflop solver against published frequencies: `python -m benchmarks.preflop_references`.

The figures are totals of GTO Wizard's solutions, as quoted in public repositories. The antes and the cash
game's rake are inferred. Sizes are the solver's own defaults.
"""

from typing import NamedTuple

import bot  # noqa: F401  One BLAS thread, set before numpy loads.

# isort: split
import numpy as np

from core.poker.cards import CLASS_SIZES
from core.poker.hand_state import HandState
from core.poker.preflop_solver.choices import default_raise
from core.poker.preflop_solver.game import Game, Rake
from core.poker.preflop_solver.solver import solve
from core.poker.table import Blinds, Table

Frequencies = tuple[float, float, float]
"""Raise; call, limp or check; and shove, in percent of hands."""

_EIGHT_SEATS: dict[str, dict[int, Frequencies]] = {
    "UTG": {10: (4.4, 0, 12.5), 15: (15.5, 0, 0.1), 25: (18.4, 0, 0), 50: (17.3, 0, 0), 100: (16.9, 0, 0)},
    "HJ": {10: (1.5, 0, 25.7), 15: (16.4, 0, 7.4), 25: (27.6, 0, 0), 50: (28.4, 0, 0), 100: (28.5, 0, 0)},
    "CO": {10: (0.5, 0, 31.2), 15: (17.0, 0, 12.6), 25: (34.0, 0, 0), 50: (37.5, 0, 0), 100: (37.1, 0, 0)},
    "BTN": {10: (5.6, 0, 33.5), 15: (18.1, 0, 20.2), 25: (45.1, 0, 0), 50: (53.8, 0, 0), 100: (54.4, 0, 0)},
    "SB": {10: (1.6, 26.9, 48.9), 15: (11.4, 48.0, 23.9), 25: (24.4, 55.0, 5.4), 50: (18.6, 68.3, 0)},
    "BB v BTN": {10: (0.5, 25.1, 24.5), 15: (2.2, 59.7, 15.6), 25: (7.2, 69.0, 12.5), 50: (15.6, 73.0, 0)},
    "BB v UTG": {10: (0, 47.9, 9.1), 15: (0, 68.0, 8.0), 25: (5.4, 65.2, 1.9), 50: (4.8, 63.0, 0)},
    "SB v BTN": {10: (1.4, 0.5, 25.8), 15: (0.1, 0.3, 27.5), 25: (5.1, 5.9, 17.5), 50: (17.1, 16.3, 0)},
    "SB v UTG": {10: (0.1, 3.9, 10.9), 15: (0, 11.4, 9.5), 25: (5.2, 13.7, 3.4), 50: (7.0, 15.9, 0)},
    "BTN v UTG": {10: (0, 1.0, 10.3), 15: (0, 5.0, 7.9), 25: (4.4, 12.6, 1.9), 50: (6.7, 17.0, 0)},
}
_HEADS_UP: dict[str, dict[int, Frequencies]] = {
    "SB": {15: (19.6, 71.5, 4.1), 25: (42.1, 52.1, 0)},
    "BB v SB": {15: (7.6, 47.2, 22.1), 25: (16.4, 55.7, 9.0)},
    "BB v SB limp": {15: (26.3, 61.0, 12.7), 25: (30.5, 61.9, 7.6)},
}
_THREE_SEATS: dict[str, dict[int, Frequencies]] = {
    "BTN": {15: (25.0, 0, 7.5), 25: (38.6, 0, 0)},
    "BB v BTN": {15: (3.6, 51.3, 13.3), 25: (7.1, 59.1, 8.7)},
}
_CASH: dict[str, dict[int, Frequencies]] = {
    "UTG": {100: (17.7, 0, 0)},
    "HJ": {100: (21.8, 0, 0)},
    "CO": {100: (28.6, 0, 0)},
    "BTN": {100: (42.3, 0, 0)},
    "BB v UTG": {100: (6.0, 20.5, 0)},
    "BB v BTN": {100: (14.3, 29.0, 0)},
    "SB v BTN": {100: (14.1, 3.1, 0)},
    "BTN v UTG": {100: (7.2, 6.1, 0)},
}


class Reference(NamedTuple):
    table: str
    game: Game
    spot: str
    published: Frequencies

    @property
    def depth(self) -> float:
        return self.game.table.stacks[0]

    @property
    def line(self) -> HandState:
        """`BB v BTN` is the big blind's turn after the button's open."""
        seat, _, opener = self.spot.removesuffix(" limp").partition(" v ")
        state = HandState.start(self.game.table)
        while (name := state.table.names[state.actor]) != seat:
            if name != opener:
                state = state.fold()
            elif self.spot.endswith(" limp"):
                state = state.check_or_call()
            else:
                state = state.raise_to(default_raise(state) or state.all_in)
        return state

    def solved(self) -> Frequencies:
        shares = solve(self.game, self.line).at(self.line).frequencies
        return 100 * shares["raise"], 100 * shares["call"], 100 * shares["all_in"]

    def implied_error(self) -> float:
        """In big blinds: how wrong our EVs must be, if the published totals are right.

        Hands are ranked by what we say that playing gains over folding. At the published share of hands
        played, that gain should be 0. Likewise for raising or shoving over the rest, and for shoving.
        """
        decision = solve(self.game, self.line).at(self.line)
        kinds = [choice.kind for choice in decision.choices]
        raises, calls, shoves = self.published
        errors = []
        for passive, percent in (
            (("fold",), raises + calls + shoves),
            (("fold", "check", "call"), raises + shoves),
            (("fold", "check", "call", "raise"), shoves),
        ):
            below = np.isin(kinds, passive)
            if below.any() and not below.all():
                gains = decision.ev[~below].max(axis=0) - decision.ev[below].max(axis=0)
                ranked = np.sort(np.repeat(gains, CLASS_SIZES))[::-1]
                taken = round(percent / 100 * len(ranked))
                errors += [-ranked[:taken].min(initial=0), ranked[taken:].max(initial=0)]
        return float(max(errors))

    def errors(self, solved: Frequencies) -> dict[str, tuple[float, float]]:
        """{what: (the solver's error, the most that is aimed for)}, in points."""
        raises, calls, shoves = (ours - theirs for ours, theirs in zip(solved, self.published, strict=True))
        errors = {"shoves": (shoves, 6.0)}
        if " v " not in self.spot:
            return {"played": (raises + calls + shoves, 8.0 if self.spot == "SB" else 3.0), **errors}
        return {
            "played": (raises + calls + shoves, 7.0),
            "raises and shoves": (raises + shoves, 3.0),
            **errors,
        }


REFERENCES = tuple(
    Reference(name, Game(Table((depth,) * seats, Blinds(0.5, 1, ante)), rake), spot, published)
    for name, seats, ante, rake, spots in (
        ("8 seats", 8, 0.125, Rake(), _EIGHT_SEATS),
        ("Heads-up", 2, 0, Rake(), _HEADS_UP),
        ("3 seats", 3, 0, Rake(), _THREE_SEATS),
        ("Cash", 6, 0, Rake(0.05, 0.6), _CASH),
    )
    for spot, depths in spots.items()
    for depth, published in depths.items()
)


def main() -> None:
    print("| Table | Spot | bb | Solver | Published | Hands played | Raises and shoves | Shoves | In bb |")
    print("|---" * 9 + "|")
    for reference in REFERENCES:
        solved = reference.solved()
        errors = {
            what: f"**{error:+.1f}**" if abs(error) > target else f"{error:+.1f}"
            for what, (error, target) in reference.errors(solved).items()
        }
        figures = (" / ".join(f"{share:.1f}" for share in each) for each in (solved, reference.published))
        cells = (errors.get(what, "") for what in ("played", "raises and shoves", "shoves"))
        row = (reference.table, reference.spot, f"{reference.depth:g}", *figures, *cells)
        print("|", " | ".join(row), f"| {reference.implied_error():.2f} |")


if __name__ == "__main__":
    main()
