"""The players left in a tournament and the prizes that they are playing for."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from pydantic import JsonValue

from core.drills.building_blocks import between, pick, round_to, shuffled
from core.drills.scenario import Level, Option, Question
from core.figures import Seat, TableFigure
from core.poker.icm import icm_equities
from core.poker.payouts import PRESETS, tournament_payouts
from core.text import number

_NAMES = ("Ana", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hana", "Ivo", "Jo", "Kit", "Lena")
_SHAPES = {
    Level.BEGINNER: ((3, "sng"), (3, "top-2"), (4, "sng")),
    Level.INTERMEDIATE: ((4, "sng"), (5, "mtt-27"), (6, "sng"), (6, "mtt-27"), (6, "mtt-90")),
    Level.ADVANCED: ((5, "mtt-27"), (6, "mtt-27"), (6, "mtt-90"), (7, "mtt-90"), (8, "mtt-90")),
}
_ENTRANTS, _BUY_INS = (120, 160, 200, 300), (10, 20, 50)
_MODEL = (
    "ICM: your chance of the best place left is your share of the chips. Skill, "
    "position and blinds to come are ignored."
)


def money(amount: float) -> str:
    return "$" + number(amount, 0)


def large_field_prizes(rng: np.random.Generator) -> tuple[int, ...]:
    """In dollars, for an event that is still at several tables on its bubble."""
    entrants = pick(rng, _ENTRANTS)
    pool = entrants * pick(rng, _BUY_INS)
    return tuple(round(share * pool / 100) for share in tournament_payouts(entrants))


class Stakes(NamedTuple):
    """What hero's stack is worth after each outcome of an all-in."""

    fold: float
    win: float
    lose: float

    @property
    def risk(self) -> float:
        return self.fold - self.lose

    @property
    def gain(self) -> float:
        return self.win - self.fold

    @property
    def needed(self) -> float:
        """The chance of winning at which a call breaks even."""
        return self.risk / (self.win - self.lose)


@dataclass(frozen=True)
class Field:
    stacks: tuple[int, ...]
    payouts: tuple[int, ...]
    names: tuple[str, ...]
    hero: int
    others: tuple[int, ...] = ()
    """The stacks at other tables."""

    @property
    def everyone(self) -> tuple[int, ...]:
        return self.stacks + self.others

    @property
    def stack(self) -> int:
        return self.stacks[self.hero]

    @property
    def rivals(self) -> list[int]:
        return [seat for seat in range(len(self.stacks)) if seat != self.hero]

    @property
    def pool(self) -> int:
        return sum(self.payouts)

    @property
    def chip_share(self) -> float:
        return self.stack / sum(self.everyone)

    @property
    def equity(self) -> float:
        return float(icm_equities(self.everyone, self.payouts)[self.hero])

    @property
    def prizes_text(self) -> str:
        first, last = self.payouts[0], self.payouts[-1]
        if first == last and len(self.payouts) > 1:
            return f"{len(self.payouts)} seats worth {money(first)} each"
        return (
            f"{money(first)} down to {money(last)}" if self.others else " / ".join(map(money, self.payouts))
        )

    def name(self, seat: int) -> str:
        return "You" if seat == self.hero else self.names[seat]

    def after(self, changes: Mapping[int, int]) -> "Field":
        return replace(
            self, stacks=tuple(chips + changes.get(seat, 0) for seat, chips in enumerate(self.stacks))
        )

    def after_all_in(self, winner: int, loser: int) -> "Field":
        at_risk = min(self.stacks[winner], self.stacks[loser])
        return self.after({winner: at_risk, loser: -at_risk})

    def stakes(self, rival: int) -> Stakes:
        won, lost = self.after_all_in(self.hero, rival), self.after_all_in(rival, self.hero)
        return Stakes(self.equity, won.equity, lost.equity)

    def question(
        self,
        text: str,
        options: tuple[Option, ...],
        working: tuple[str, ...],
        notes: tuple[str, ...] = (),
        **facts: JsonValue,
    ) -> Question:
        seats = tuple(
            Seat(name=self.name(seat), stack=number(chips), hero=seat == self.hero)
            for seat, chips in enumerate(self.stacks)
        )
        left = f"{len(self.everyone)} players left, {len(self.payouts)} paid"
        captions = [left, self.prizes_text]
        if self.others:
            captions.append(f"{len(self.others)} at other tables, {number(self.others[0])} each")
            notes = (f"There are {captions[-1]}.", *notes)
            facts["others"] = list(self.others)
        return Question(
            text=f"{left}. {text}",
            assumptions=(
                f"Prizes: {self.prizes_text}. Stacks: "
                + " · ".join(f"{seat.name} {seat.stack}" for seat in seats),
                *notes,
                _MODEL,
            ),
            spot={"stacks": list(self.stacks), "payouts": list(self.payouts), "hero": self.hero, **facts},
            options=options,
            working=working,
            figure=TableFigure(seats=seats, captions=tuple(captions)),
        )


def deal_field(
    rng: np.random.Generator, level: Level, players: int | None = None, preset: str | None = None
) -> Field:
    """Stacks all differ, so that every player has a clear rank."""
    usual_players, usual_preset = pick(rng, _SHAPES[level])
    players = players or usual_players
    unit = pick(rng, (10, 20) if level is Level.BEGINNER else (10, 20, 30, 50, 90))
    payouts = tuple(round(share * unit) for share in PRESETS[preset or usual_preset][:players])
    chip = {Level.BEGINNER: 500, Level.INTERMEDIATE: 100, Level.ADVANCED: 500}[level]
    largest = 80_000 if level is Level.ADVANCED else 9000
    sizes = np.arange(round_to(largest / 9, chip), largest + 1, chip)
    odds = sizes**-0.5
    stacks = tuple(rng.choice(sizes, players, replace=False, p=odds / odds.sum()).tolist())
    return Field(stacks, payouts, tuple(shuffled(rng, _NAMES)[:players]), between(rng, 0, players - 1))


def deal_all_in_field(rng: np.random.Generator, level: Level) -> Field:
    """One of the usual fields, or the bubble of a satellite or of a large event."""
    kind = pick(rng, ("usual", "satellite", "large"), (4, 1, 1) if level is Level.BEGINNER else (2, 1, 1))
    if kind == "usual":
        return deal_field(rng, level)
    field = deal_field(rng, level, players=between(rng, 6, 8))
    if kind == "satellite":
        return replace(field, payouts=(pick(rng, (200, 500, 1000)),) * (len(field.stacks) - 1))
    payouts, average = large_field_prizes(rng), round_to(sum(field.stacks) / len(field.stacks), 100)
    # Whole dollars would hide the differences between a small event's outcomes.
    prizes = tuple(10 * prize for prize in payouts)
    return replace(field, payouts=prizes, others=(average,) * (len(payouts) + 1 - len(field.stacks)))
