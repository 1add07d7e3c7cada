"""Every calculator, and what it can do. Importing this loads no engine."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from core.calculators.options import Option, options_of
from core.calculators.stages import Job, Progress, next_stage
from core.messages.report import OptionValue, Report
from core.parsing.range_names import may_hold_a_name

if TYPE_CHECKING:
    from core.drills.scenario import Scenario

Given = Mapping[str, OptionValue | bytes]


@dataclass(frozen=True)
class PasteForm:
    """Opens when a slash command leaves out the first field, because only a form takes line breaks."""

    id: str
    title: str
    labels: Mapping[str, str]
    """Each field's label, by the name of its option."""


@dataclass(frozen=True)
class Calculator:
    name: str
    """Of its commands and its package."""
    example: str
    """Options for `/help` to show."""
    heavy: bool = False
    """It may take seconds, so it runs in the workers' heavy lane."""
    staged: bool = False
    """Its `compute` module has `stages`, and only their solves run in the heavy lane."""
    shows_progress: bool = False
    """Its `compute` takes a `Progress` as an optional second argument."""
    question_needs: tuple[str, ...] | None = None
    """With these options given, its `question` module can turn a result into a daily. None if it has none."""
    can_be_poll: bool = False
    """Its `question` module can turn any result into a poll."""
    paste_form: PasteForm | None = None
    range_options: tuple[str, ...] = ()
    """Those that take a range, unless it is `heavy` anyway."""

    @property
    def summary(self) -> str:
        return (self.load().__doc__ or self.name).splitlines()[0]

    @property
    def options(self) -> dict[str, Option]:
        return options_of(self.load().Options)

    def load(self, module: str = "") -> ModuleType:
        return import_module(f"core.calculators.{self.name}.{module}".rstrip("."))

    def run(self, given: Given, *progress: Progress) -> Report:
        report: Report = self.load("compute").compute(self.load().Options(**given), *progress)
        return report

    def next_stage(self, given: Given, results: Sequence[object]) -> Job | Report:
        return next_stage(self.load("compute").stages(self.load().Options(**given)), results)

    def is_heavy(self, given: Given) -> bool:
        """Reading the name of a solved range takes a solve."""
        texts = (given.get(name) for name in self.range_options)
        return self.heavy or any(isinstance(text, str) and may_hold_a_name(text) for text in texts)

    def can_be_question(self, given: Given) -> bool:
        return self.question_needs is not None and all(map(given.get, self.question_needs))

    def question(self, given: Given) -> "Scenario":
        """A graded question with no id yet, from options that `run` has accepted."""
        scenario: Scenario = self.load("question").question(self.load().Options(**given))
        return scenario


_LOBBY = PasteForm(
    "icm-lobby",
    "Paste the lobby",
    {"stacks": "Stacks, one player a line", "payouts": "Payouts", "hero": "Your name"},
)
# `/help` and `railbird --help` list them in this order.
_ALL = (
    Calculator("spot", "hand:BTN 20bb AQo, CO opens 2.2", staged=True, can_be_poll=True),
    Calculator("icm", "payouts:50/30/20 stacks:5000 3000 2000", heavy=True, paste_form=_LOBBY),
    Calculator("mratio", "stack:8500 blinds:200/400/25"),
    Calculator("pushfold", "stacks:10 12 8 hand:K9s", heavy=True, question_needs=("hand",)),
    Calculator(
        "preflop",
        "stacks:25x8 blinds:0.5/1 BBA action:CO raises 2.2 hand:A5s",
        staged=True,
        question_needs=("hand",),
        range_options=("lock", "hand"),
    ),
    Calculator(
        "postflop",
        "board:K83r oop:30% ip:40% pot:5.5bb stack:38bb",
        staged=True,
        shows_progress=True,
        range_options=("oop", "ip"),
    ),
    Calculator("potodds", "pot:100 bet:70 outs:9", question_needs=(), range_options=("against",)),
    Calculator("bluffbounds", "bluffs:4 value:6 unknown:10"),
    Calculator("equity", "hands:AsKs vs QQ+,AK board:Js7s2d", heavy=True),
    Calculator("range", "hands:22+, A2s+, KTo+", range_options=("hands",)),
    Calculator("outs", "hand:8d7d board:9d6d2c against:AsAh", range_options=("against",)),
    Calculator("showdown", "hands:AsKd vs AhQc board:Ac7d4s9h2c"),
)
CALCULATORS = {calculator.name: calculator for calculator in _ALL}
