"""Examples that the postflop solver answers. scripts/build_lesson_solves.py solves them beforehand."""

from functools import cache
from importlib.resources import files
from typing import Literal

from pydantic import TypeAdapter

from core.drills import drawing_hands
from core.drills.heads_up import facing_bet
from core.drills.postflop.setting import Raises
from core.figures import Frozen, StrategyFigure, TableFigure
from core.lessons.examples.notation import Cards

RESULTS_FILE = files(__package__) / "solved.json"


class Play(Frozen):
    """An action is `fold`, `check`, `call`, `bet`, `raise` or `all_in`; two bets are `small` and `big`."""

    pot: float
    """At the start of the street."""
    bet: float
    """The one being faced."""
    to: dict[str, float]
    ev: dict[str, float]
    plays: dict[str, float]
    """How often the hand takes each action."""
    range_plays: dict[str, float]
    equity: float
    range_equity: float
    needs: float
    """The equity that a call needs."""
    folds: float
    """To the smallest bet or raise, as are the next four."""
    when_called: float
    fold_equity: float
    played_on: float
    folds_needed: float
    grid: StrategyFigure | None
    """Kept only if a page shows it."""

    @property
    def gain(self) -> float:
        """Of the one bet over a check."""
        return self.ev["bet"] - self.ev["check"]

    @property
    def range_bets(self) -> float:
        """Or raises."""
        return sum(share for name, share in self.range_plays.items() if self.to[name] > self.bet)


RESULTS = TypeAdapter(dict[str, Play])


class Solved(Frozen):
    kind: Literal["solved"]
    players: str
    """Who raises before the flop, in turn, and then who calls: `BTN BB`, or `BTN SB BTN` for a 3-bet."""
    depth: int = 100
    """In big blinds: a six-handed cash game at 100, and otherwise an eight-handed tournament."""
    board: Cards
    earlier: tuple[str, ...] = ()
    """Each finished street's action, as typed in `/postflop`."""
    action: str = ""
    hand: Cards
    bets: tuple[float, ...] = (0.33, 0.75)
    raises: Raises = Raises.USUAL
    lock: str = ""
    """The opponent's habit."""
    chips: tuple[int, int] | None = None
    """A pot and a stack to play these ranges for, in place of those that the action leads to."""

    @property
    def key(self) -> str:
        return self.model_dump_json(exclude_defaults=True, exclude={"kind"})

    @property
    def play(self) -> Play:
        return _results()[self.key]

    @property
    def figure(self) -> StrategyFigure | TableFigure | None:
        """The table for an example in chips, and otherwise the range's play."""
        if self.chips is None:
            return self.play.grid
        cards, (pot, stack) = drawing_hands.Cards(self.hand, self.board), self.chips
        return facing_bet(cards, pot, self.play.bet, stack, in_position=not self.action.startswith("check"))


@cache
def _results() -> dict[str, Play]:
    return RESULTS.validate_json(RESULTS_FILE.read_bytes())
