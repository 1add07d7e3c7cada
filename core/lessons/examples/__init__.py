"""Worked examples. A lesson file gives an example's inputs; its pages quote the fields and properties."""

from typing import Annotated

from pydantic import Field

from core.lessons.examples.cards import Betting, Ladder, Shown
from core.lessons.examples.postflop import BluffCatch, CountedBets, Draw, Hands, Price
from core.lessons.examples.preflop import Opens, Preflop
from core.lessons.examples.solved import Solved
from core.lessons.examples.tournaments import AllIn, Prizes, Stack, Steal

Example = Annotated[
    Ladder
    | Shown
    | Betting
    | Draw
    | Price
    | Solved
    | Hands
    | BluffCatch
    | CountedBets
    | Stack
    | Prizes
    | AllIn
    | Preflop
    | Opens
    | Steal,
    Field(discriminator="kind"),
]
