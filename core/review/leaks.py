"""How often a player folds, calls and raises in each kind of spot, beside the solver with the same cards."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from core.poker.hand_state import HandState
from core.pricing.priced import Priced
from core.pricing.situation import Situation, last_aggressor, situation_of

FEWEST_DECISIONS = 15
_LEAST_GAP = 0.1
_STANDARD_ERRORS = 2.5

_FOLD, _PASSIVE, _AGGRESSIVE = range(3)
_KINDS = {"fold": _FOLD, "check": _PASSIVE, "call": _PASSIVE}
_SEATS = {"BTN": "the button", "CO": "the cutoff", "SB": "the small blind", "BB": "the big blind"}


class Habit(NamedTuple):
    """One decision, as a fold, a check or call, or a bet or raise."""

    spots: tuple[str, ...]
    """The kinds of spot that it counts towards, the narrowest first, such as `first in from the button`."""
    verbs: tuple[str, str, str]
    taken: int
    expected: tuple[float, ...]
    """[kind]: the solver's frequency with the same cards."""


def habit_of(priced: Priced) -> Habit:
    assert priced.played is not None
    state, situation = priced.state, situation_of(priced.state)
    kinds = [_KINDS.get(option.action, _AGGRESSIVE) for option in priced.options]
    expected = [0.0] * 3
    for kind, option in zip(kinds, priced.options, strict=True):
        expected[kind] += option.frequency
    if situation is Situation.FACING_SHOVE:
        # Going all-in over an all-in is as good as calling it.
        expected = [expected[_FOLD], 1 - expected[_FOLD], 0]
        kinds = [min(kind, _PASSIVE) for kind in kinds]
    verbs = {
        Situation.OPEN: ("fold", "limp", "raise"),
        Situation.FACING_LIMP: ("fold", "limp or check", "raise"),
    }.get(situation, ("fold", "call", "raise") if state.to_call else ("fold", "check", "bet"))
    return Habit(_spots(state, situation), verbs, kinds[priced.played], tuple(expected))


def _spots(state: HandState, situation: Situation) -> tuple[str, ...]:
    names = state.table.names
    seat = names[state.actor]
    if situation is Situation.OPEN:
        return f"first in from {_SEATS.get(seat, 'before the cutoff')}", situation.value
    if situation is Situation.FACING_OPEN and (raised := last_aggressor(state)):
        if seat == "BB":
            against = _SEATS.get(names[raised.player], "an earlier seat")
            return f"in the big blind against {against}", "in the big blind against an open"
        where = "in the small blind" if seat == "SB" else "in position"
        return (f"{where} against an open",)
    return (situation.value,)


class Leak(NamedTuple):
    spot: str
    verb: str
    yours: float
    solvers: float
    decisions: int
    lost: float
    """In big blinds, over all the errors in this kind of spot."""


@dataclass
class Tally:
    """The decisions in one kind of spot. Lists are by kind of action."""

    habit: Habit
    """The first, for its words."""
    decisions: int = 0
    lost: float = 0.0
    taken: list[int] = field(default_factory=lambda: [0] * 3)
    expected: list[float] = field(default_factory=lambda: [0.0] * 3)
    squared_gaps: list[float] = field(default_factory=lambda: [0.0] * 3)

    def add(self, habit: Habit, lost: float) -> None:
        self.decisions += 1
        self.lost += lost
        self.taken[habit.taken] += 1
        for kind, expected in enumerate(habit.expected):
            self.expected[kind] += expected
            self.squared_gaps[kind] += ((kind == habit.taken) - expected) ** 2

    def leak(self, spot: str) -> Leak | None:
        """The action that is most overused, if that costs something and is too much to be chance.

        Each decision's gap is what was done (1 or 0) less the solver's frequency. If the player leans neither
        way, the gaps' sum has a standard error of about the root of their summed squares.
        """
        gaps = [taken - expected for taken, expected in zip(self.taken, self.expected, strict=True)]
        kind = gaps.index(max(gaps))
        least = max(_LEAST_GAP * self.decisions, _STANDARD_ERRORS * self.squared_gaps[kind] ** 0.5)
        if self.decisions < FEWEST_DECISIONS or not self.lost or gaps[kind] < least:
            return None
        yours, solvers = self.taken[kind] / self.decisions, self.expected[kind] / self.decisions
        return Leak(spot, self.habit.verbs[kind], yours, solvers, self.decisions, self.lost)


def find_leaks(tallies: Mapping[str, Tally]) -> list[Leak]:
    """The costliest first. A wider kind of spot is named only if no narrower part of it is."""
    leaks = {spot: leak for spot, tally in tallies.items() if (leak := tally.leak(spot))}
    covered = {wider for spot in leaks for wider in tallies[spot].habit.spots[1:] if wider != spot}
    return sorted((leak for spot, leak in leaks.items() if spot not in covered), key=lambda leak: -leak.lost)
