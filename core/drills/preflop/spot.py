"""A solved spot: the `/preflop` question that defines it, what kind of spot it is, and its answer."""

from enum import StrEnum
from functools import cached_property

from core.drills.preflop.stored_decision import Packed, PackedDecision, StoredDecision
from core.drills.supply import Format, Supply
from core.parsing.preflop_action import fold_to, parse_preflop_action
from core.parsing.preflop_locks import parse_preflop_locks
from core.parsing.rake import parse_rake
from core.parsing.table import TypedTable, read_table
from core.poker.hand_state import HandState
from core.poker.preflop_solver.game import Game, Kind, Rake

_TABLE_OPTIONS = ("stacks", "blinds", "others", "payouts", "bounties", "knockout", "left", "average")


class Stage(StrEnum):
    CASH = "cash"
    EARLY = "early"
    MIDDLE = "middle"
    BUBBLE = "bubble"
    SATELLITE = "satellite"
    FINAL_TABLE = "final-table"
    HEADS_UP = "heads-up"
    BOUNTY = "bounty"
    BOUNTY_FINAL = "bounty-final"
    KNOWN_BLINDS = "known-blinds"
    """Mid-tournament, against blinds with a fixed habit."""


FOR_CHIPS = (Stage.CASH, Stage.EARLY, Stage.MIDDLE)
FOR_PRIZES = (Stage.BUBBLE, Stage.SATELLITE, Stage.FINAL_TABLE)


class Facing(StrEnum):
    NOBODY = "nobody"
    OPEN = "open"
    OPEN_AND_CALL = "open-and-call"
    SHOVE = "shove"
    THREE_BET = "3-bet"
    THREE_BET_SHOVE = "3-bet-shove"


def _table_of(arguments: dict[str, str]) -> TypedTable:
    return read_table(**{name: arguments[name] for name in _TABLE_OPTIONS if name in arguments})


def state_of(arguments: dict[str, str]) -> HandState:
    """The hand as the seat in these options of `/preflop` is to act."""
    table = _table_of(arguments).table
    line = parse_preflop_action(arguments.get("action", ""), HandState.start(table)).value
    return fold_to(line, table.names.index(arguments["seat"]))


def game_of(arguments: dict[str, str]) -> Game:
    state, rake, lock = state_of(arguments), arguments.get("rake"), arguments.get("lock")
    return Game(
        state.table,
        parse_rake(rake, state.table.blinds.big).value if rake else Rake(),
        parse_preflop_locks(lock, state, state, _table_of(arguments).players).value if lock else (),
    )


class SolvedSpot(Packed):
    """Amounts are in big blinds. The fields before `packed` let a topic choose without reading the table."""

    id: int
    arguments: dict[str, str]
    """The options of `/preflop`, but for the hand."""
    stage: Stage
    for_daily: bool
    facing: Facing
    depth: float
    """The effective stack against the last raiser, or else against the largest stack behind."""
    pot: float
    """Before the bet being faced."""
    behind: tuple[float, ...]
    """The stacks that have yet to act."""
    in_position: bool
    covers: bool
    """These two are against the last raiser, or else against the big blind."""
    packed: PackedDecision
    baseline: bytes | None
    """The strategy without the lock or the bounties, or else without the prizes, if there are any."""
    unsettled: tuple[int, ...] = ()
    """The classes whose EVs another solve does not confirm."""

    def __hash__(self) -> int:
        return self.id

    @property
    def position(self) -> str:
        return self.arguments["seat"]

    @property
    def is_cash(self) -> bool:
        return self.stage is Stage.CASH

    @property
    def format(self) -> Format:
        return Format.CASH if self.is_cash else Format.TOURNAMENT

    def offers(self, kind: Kind) -> bool:
        return any(self.packed.choices[index].kind is kind for index in self.packed.offered)

    def is_in(self, supply: Supply) -> bool:
        """`supply.allows` for its table."""
        return self.for_daily == supply.for_daily and supply.format in (None, self.format)

    @cached_property
    def decision(self) -> StoredDecision:
        return StoredDecision(self.packed, state_of(self.arguments), list(range(len(self.packed.choices))))
