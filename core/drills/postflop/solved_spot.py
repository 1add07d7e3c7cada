"""One solved street with the questions found in it, as a few tens of kilobytes.

The bytes are a line of JSON, which is enough to choose a question, and then compressed arrays, which are read
only to ask one.
"""

import io
import lzma
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from core.drills.postflop.setting import WEIGHT_STEPS, Setting
from core.drills.postflop.story import Story
from core.drills.scenario import Level
from core.drills.supply import Format
from core.explain.postflop.facts import Floats, HandFacts
from core.figures import Frozen
from core.poker.cards import COMBO_CLASS, COMBOS
from core.poker.hand_state import Move
from core.poker.postflop.matchups import Matchups
from core.poker.postflop.solution import Solution, SolvedNode
from core.poker.postflop.spot import SWAPPED_COMBOS, Line, Step
from core.poker.street import Street

VERSION = 1
"""Raise it when the format changes, or when spots made before should no longer be dealt."""

_FREQUENCY_STEPS, _EQUITY_STEPS, _EV_STEPS = 100, 200, 1000
_COARSE_EV = 10
"""In steps: the rounding of a flop's EVs for hands that are not asked about."""
_BY_CLASS = np.argsort(COMBO_CLASS, kind="stable")
"""Arrays are stored in this order, since a class's combos repeat each other's numbers."""


class Pick(NamedTuple):
    """Hands that make the same kind of question at one decision."""

    topic: str
    level: Level
    concept: str
    right: tuple[Move, ...]
    line: Line
    offered: tuple[int, ...]
    """The decision's actions that get a button."""
    usual: Move | None
    """Against a locked opponent, an error that would be right against the equilibrium."""
    combos: tuple[int, ...]


class _Header(Frozen):
    version: int
    seed: int
    number: int
    setting: Setting
    picks: tuple[Pick, ...]


class _Outline(NamedTuple):
    """A solution without its arrays."""

    ev: tuple[float, float]
    exploitability: float
    iterations: int
    nodes: list[tuple[Line, int, tuple[Step, ...]]]


_OUTLINE = TypeAdapter(_Outline)


@dataclass(frozen=True)
class SolvedSpot:
    seed: int
    """Shared by a flop and the turns and rivers that follow from it."""
    number: int
    setting: Setting
    picks: tuple[Pick, ...]
    packed: bytes

    @classmethod
    def of(
        cls, seed: int, number: int, setting: Setting, solution: Solution, picks: tuple[Pick, ...]
    ) -> Self:
        """Only a flop against the equilibrium keeps the EVs of hands that are not picked."""
        asked = np.isin(np.arange(len(COMBOS)), [combo for pick in picks for combo in pick.combos])
        keeps_all = solution.spot.street is Street.FLOP and setting.opponent is None
        decisions = [solution.at(line) for line in solution.lines]
        ev = np.vstack([each.ev for each in decisions]) / solution.spot.pot * _EV_STEPS
        nodes = [(each.line, each.player, each.steps) for each in decisions]
        outline = _Outline(solution.ev, solution.exploitability, solution.iterations, nodes)
        arrays: dict[str, Any] = {
            "outline": np.frombuffer(_OUTLINE.dump_json(outline), np.uint8),
            "ranges": _rounded(np.array(solution.spot.ranges) * WEIGHT_STEPS),
            "strategy": _rounded(np.vstack([each.strategy for each in decisions]) * _FREQUENCY_STEPS),
            "ev": _rounded(np.where(asked, ev, np.round(ev / _COARSE_EV) * _COARSE_EV * keeps_all), np.int16),
            "equities": _rounded(np.array(list(_equities(solution, picks))) * _EQUITY_STEPS),
        }
        file = io.BytesIO()
        np.savez(file, **arrays)
        return cls(seed, number, setting, picks, lzma.compress(file.getvalue(), preset=3))

    def to_bytes(self) -> bytes:
        fields = {name: getattr(self, name) for name in ("seed", "number", "setting", "picks")}
        return _Header(version=VERSION, **fields).model_dump_json().encode() + b"\n" + self.packed

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Raises ValueError for a spot of another version."""
        line, _, packed = data.partition(b"\n")
        header = _Header.model_validate_json(line)
        if header.version != VERSION:
            raise ValueError(f"the spot is of version {header.version}, not {VERSION}")
        return cls(header.seed, header.number, header.setting, header.picks, packed)

    @property
    def id(self) -> str:
        return f"{self.seed}-{self.number}"

    @property
    def story(self) -> Story:
        return self.setting.story

    @property
    def street(self) -> Street:
        return Street.of_board(len(self.story.board))

    @property
    def format(self) -> Format:
        return self.story.format

    @property
    def topics(self) -> frozenset[str]:
        return frozenset(pick.topic for pick in self.picks)

    @property
    def solution(self) -> Solution:
        """Unpacked on each use, so that a stock takes little memory."""
        return self._solution(self._arrays(), 0)

    def facts(self, pick: Pick, combo: int, swap: int = 0) -> HandFacts:
        """For one of the hands picked, with the suits renamed as in `Setting.in_suits`."""
        arrays = self._arrays()
        solution = self._solution(arrays, swap)
        rows = arrays["equities"][:, _columns(swap)]
        equities = {
            key.what: row / _EQUITY_STEPS
            for key, row in zip(_equity_keys(solution, self.picks), rows, strict=True)
            if key.line == pick.line and key.combo in (combo, None)
        }
        return _StoredFacts(solution, pick, SWAPPED_COMBOS[swap, combo], equities)

    def _arrays(self) -> dict[str, NDArray[np.integer]]:
        return dict(np.load(io.BytesIO(lzma.decompress(self.packed))))

    def _solution(self, arrays: Mapping[str, NDArray[np.integer]], swap: int) -> Solution:
        outline = _OUTLINE.validate_json(arrays["outline"].tobytes())
        spot = self.setting.in_suits(swap).spot(*arrays["ranges"][:, _columns(swap)] / WEIGHT_STEPS)
        columns = [_columns(swap)[hands] for hands in spot.hands]
        nodes, row = {}, 0
        for line, player, steps in outline.nodes:
            strategy, ev = (
                arrays[name][row : row + len(steps), columns[player]] for name in ("strategy", "ev")
            )
            nodes[line] = SolvedNode(
                player, steps, strategy / np.float16(_FREQUENCY_STEPS), (ev / _EV_STEPS).astype(np.float16)
            )
            row += len(steps)
        return Solution(spot, outline.ev, outline.exploitability, outline.iterations, (1, 1), nodes)


def _columns(swap: int) -> NDArray[np.intp]:
    """[combo]: where it is in the stored arrays."""
    return np.argsort(SWAPPED_COMBOS[swap, _BY_CLASS])


def _rounded(table: NDArray[np.floating], kind: type[np.integer] = np.uint8) -> NDArray[np.integer]:
    return np.ascontiguousarray(table.reshape(-1, len(COMBOS)).round()[:, _BY_CLASS], kind)


class _EquityKey(NamedTuple):
    line: Line
    combo: int | None
    what: int | str
    """`hand`, `range`, or the bet or raise that the range has made."""


def _equity_keys(solution: Solution, picks: tuple[Pick, ...]) -> Iterator[_EquityKey]:
    """The rows of the stored equities, in order."""
    for line in dict.fromkeys(pick.line for pick in picks):
        yield _EquityKey(line, None, "range")
        if solution.spot.street is not Street.RIVER:
            steps = solution.nodes[line].steps
            yield from (_EquityKey(line, None, action) for action, step in enumerate(steps) if step.to)
        combos = dict.fromkeys(combo for pick in picks if pick.line == line for combo in pick.combos)
        yield from (_EquityKey(line, combo, "hand") for combo in combos)


def _equities(solution: Solution, picks: tuple[Pick, ...]) -> Iterator[Floats]:
    matchups = Matchups(solution.spot) if picks else None
    any_hand = {pick.line: pick.combos[0] for pick in picks}
    for line, combo, what in _equity_keys(solution, picks):
        facts = HandFacts(
            solution, line, COMBOS[any_hand[line] if combo is None else combo].tolist(), matchups
        )
        if isinstance(what, int):
            yield facts.range_equities_when_called(what)
        else:
            yield facts.range_equities if what == "range" else facts.equity_by_combo


class _StoredFacts(HandFacts):
    """With the equities looked up, since counting them takes most of a second on a flop."""

    def __init__(
        self, solution: Solution, pick: Pick, combo: int, equities: Mapping[int | str, Floats]
    ) -> None:
        super().__init__(solution, pick.line, COMBOS[combo, ::-1].tolist())
        self._stored, self._offered = equities, pick.offered

    @property
    def raises(self) -> list[int]:
        """Only those with a button, so that no reason speaks of a size that was not offered."""
        return [action for action in super().raises if action in self._offered]

    @cached_property
    def equity_by_combo(self) -> Floats:
        return self._stored["hand"]

    @cached_property
    def range_equities(self) -> Floats:
        return self._stored["range"]

    def range_equities_when_called(self, action: int) -> Floats:
        return self._stored[action]
