"""The opponents' numbers, read from `model.toml` and validated."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, field_validator

from core.figures import Frozen
from core.poker.cards import CLASS_NAMES, COMBO_CLASS

Share = Annotated[float, Field(ge=0, le=1)]


class Rates(Frozen):
    """A frequency for each holding."""

    strong: Share
    good: Share
    medium: Share
    draw: Share
    air: Share

    @property
    def array(self) -> NDArray[np.float64]:
        """[holding], in the order of `Holding`."""
        return np.array([self.strong, self.good, self.medium, self.draw, self.air])


class Opponent(Frozen):
    described: str
    bets: Rates
    folds: Rates
    fold_factor: Share


class Model(Frozen):
    hands: tuple[str, ...] = Field(min_length=1)
    raise_size: float = Field(ge=2)
    later_bet: float = Field(gt=0)
    shoves: Rates
    deep_shove_factor: Share
    opponents: dict[str, Opponent] = Field(min_length=1)

    @field_validator("hands", mode="before")
    @classmethod
    def _split_into_classes(cls, text: str) -> list[str]:
        if unknown := set(text.split()) - set(CLASS_NAMES):
            raise ValueError(f"not starting hands: {', '.join(sorted(unknown))}")
        return text.split()

    @property
    def in_range(self) -> NDArray[np.bool_]:
        """[combo]: the hands that villain holds before the flop."""
        return np.isin(CLASS_NAMES, self.hands)[COMBO_CLASS]


@cache
def load_model() -> Model:
    text = files(__package__).joinpath("model.toml").read_text(encoding="utf-8")
    return Model.model_validate(tomllib.loads(text))
