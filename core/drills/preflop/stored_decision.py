"""One decision, cut out of its solution so that it can be explained without the solver.

Arrays are stored as bytes over the 169 classes: a weight in 255ths, and an EV or an equity as a 16-bit float.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from pydantic import ConfigDict

from core.figures import Frozen
from core.poker.cards import CLASS_SIZES
from core.poker.hand_state import HandState
from core.poker.preflop import Floats, class_matchups
from core.poker.preflop_solver.game import Choice

_WHOLE = 255
_CLASSES = len(CLASS_SIZES)


def pack_weights(weights: ArrayLike) -> bytes:
    return np.asarray(np.round(_WHOLE * np.asarray(weights)), dtype=np.uint8).tobytes()


def pack_values(values: ArrayLike) -> bytes:
    return np.asarray(values).astype("<f2").tobytes()


def unpack_weights(packed: bytes) -> Floats:
    """[row, class]"""
    return np.frombuffer(packed, np.uint8).reshape(-1, _CLASSES) / _WHOLE


def unpack_values(packed: bytes) -> Floats:
    """[row, class]"""
    return np.frombuffer(packed, "<f2").reshape(-1, _CLASSES).astype(np.float64)


class Packed(Frozen):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")


class PackedReply(Packed):
    """One way for a seat to be the first to continue."""

    seat: int
    choice: Choice
    hands: bytes
    folds: bytes | None = None
    """For a raise: which of our own hands then fold."""


class PackedDecision(Packed):
    choices: tuple[Choice, ...]
    margin: float
    reach: bytes
    strategy: bytes
    ev: bytes
    equity: bytes | None
    ranges: dict[int, bytes]
    """By live seat."""
    replies: dict[int, tuple[PackedReply, ...]]
    """By choice, for those that a question offers. A fold has none."""

    @property
    def offered(self) -> list[int]:
        return list(self.replies)


class Reply(NamedTuple):
    seat: int
    choice: Choice
    chance: float
    share: float
    hands: Floats
    equity: float


@dataclass(frozen=True)
class StoredDecision:
    """Reads as the solver's `Decision` does. `kept` are the stored choices that it has."""

    packed: PackedDecision
    state: HandState
    kept: list[int]

    def as_offered(self) -> "StoredDecision":
        return replace(self, kept=self.packed.offered)

    @property
    def seat(self) -> int:
        return self.state.actor

    @property
    def margin(self) -> float:
        return self.packed.margin

    @property
    def choices(self) -> tuple[Choice, ...]:
        return tuple(self.packed.choices[index] for index in self.kept)

    @property
    def reach(self) -> Floats:
        return unpack_weights(self.packed.reach).ravel()

    @cached_property
    def strategy(self) -> Floats:
        return unpack_weights(self.packed.strategy)[self.kept]

    @cached_property
    def ev(self) -> Floats:
        return unpack_values(self.packed.ev)[self.kept]

    @property
    def shares(self) -> Floats:
        return self.shares_under(self.strategy)

    def shares_under(self, strategy: Floats) -> Floats:
        combos = self.reach * CLASS_SIZES
        shares: Floats = strategy @ combos / combos.sum()
        return shares

    @cached_property
    def ranges(self) -> dict[int, Floats]:
        return {seat: unpack_weights(packed).ravel() for seat, packed in self.packed.ranges.items()}

    def equity(self, hand: int) -> float | None:
        return float(unpack_values(self.packed.equity)[0, hand]) if self.packed.equity else None

    def replies(self, choice: int, hand: int) -> tuple[float, tuple[Reply, ...]]:
        """The chance that all fold, and each reply, allowing for the cards that the hand blocks."""
        matchups = class_matchups()
        pairs, nobody, replies = matchups.pairs[hand], 1.0, []
        for seat, ways in groupby(self.packed.replies[self.kept[choice]], lambda reply: reply.seat):
            before, continues = self.ranges[seat], 0.0
            for way in ways:
                hands = unpack_weights(way.hands).ravel()
                chance = float(pairs @ hands / (pairs @ before))
                share = float(CLASS_SIZES @ hands / (CLASS_SIZES @ before))
                equity = float((pairs * matchups.equity[hand]) @ hands / (pairs @ hands))
                replies.append(Reply(seat, way.choice, nobody * chance, share, hands, equity))
                continues += chance
            nobody *= max(1 - continues, 0)
        return nobody, tuple(replies)

    def folds_to(self, choice: int, seat: int, reply: Choice) -> Floats | None:
        """[class]: 1 for the hands that fold when their choice meets this seat's raise."""
        ways = self.packed.replies[self.kept[choice]]
        folds = next(way.folds for way in ways if (way.seat, way.choice) == (seat, reply))
        return unpack_weights(folds).ravel() if folds else None
