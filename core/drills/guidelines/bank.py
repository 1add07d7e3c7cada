"""The guideline questions, read from the TOML files beside this module."""

import tomllib
from functools import cache
from importlib import resources
from typing import Literal, Self

from pydantic import Field, model_validator

from core.drills.scenario import Level
from core.figures import Frozen
from core.parsing.ranges import parse_range
from core.poker.table import seat_names

Span = tuple[int, int]


class Stage(Frozen):
    text: str
    players: Span
    big_blinds: Span
    antes: bool
    payouts: tuple[int, ...] = ()
    """In per cent of the pool, where everyone left is at this table."""


class Choice(Frozen):
    label: str
    why: str
    mistake: str | None = None


class Rival(Frozen):
    seats: tuple[str, ...]
    depth: Span
    action: Literal["waits", "raises", "re-raises", "shoves"]


class Guideline(Frozen):
    """Depths are in big blinds."""

    levels: tuple[Level, ...] = Field(min_length=1)
    stage: Stage
    seats: tuple[str, ...] = ()
    """Where hero may sit. With none given, the question is asked between hands."""
    hands: str = ""
    depth: Span
    others: Span
    shortest: Span | None = None
    """One bystander's depth."""
    rival: Rival | None = None
    ask: str = "What do you do?"
    read: str = ""
    """What is known of the opponent. It decides the answer, so it is part of the question."""
    notes: tuple[str, ...] = ()
    """Terms explained, under Details."""
    rule: str
    choices: tuple[Choice, ...] = Field(min_length=2, max_length=4)
    """The right one first."""

    @model_validator(mode="after")
    def _can_be_dealt(self) -> Self:
        right, *wrong = self.choices
        if right.mistake or not all(choice.mistake for choice in wrong):
            raise ValueError("every choice but the first names a mistake")
        named = {*self.seats, *(self.rival.seats if self.rival else ())}
        if not named <= set(seat_names(self.stage.players[0])):
            raise ValueError("a seat is missing from this stage's smallest table")
        if self.rival and self.rival.action != "waits":
            order = seat_names(self.stage.players[0]).index
            rival_is_first = self.rival.action != "re-raises"
            if any(
                (order(rival) < order(hero)) != rival_is_first
                for rival in self.rival.seats
                for hero in self.seats
            ):
                raise ValueError("the rival would act out of turn")
        if self.hands:
            parse_range(self.hands)
        return self


def _read(name: str) -> str:
    return (resources.files(__package__) / f"{name}.toml").read_text(encoding="utf-8")


@cache
def guidelines(concept: str) -> tuple[Guideline, ...]:
    stages = tomllib.loads(_read("stages"))
    return tuple(
        Guideline.model_validate({**entry, "stage": stages[entry["stage"]]})
        for entry in tomllib.loads(_read(concept))["question"]
    )
