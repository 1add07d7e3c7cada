"""What the JSON formats share: one object decoded at a time, and checked against a model."""

import json
from decimal import Decimal
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from core.histories.tokens import MAX_AMOUNT, read_cards
from core.histories.unreadable import UnreadableHand
from core.poker.cards import Card
from core.text import one_line, quote

# Writers that count in floats leave dust such as 0.30000000000000004.
Amount = Annotated[
    Decimal,
    BeforeValidator(lambda value: value or 0),
    Field(ge=0, lt=MAX_AMOUNT),
    AfterValidator(lambda amount: round(amount, 6)),
]
Name = Annotated[
    str,
    BeforeValidator(lambda text: "" if text is None else text),
    Field(max_length=1000),
    AfterValidator(lambda text: one_line(text, 100)),
]
CardNames = Annotated[tuple[str | None, ...], BeforeValidator(lambda value: value or ()), Field(max_length=7)]
Seat = Annotated[int, Field(ge=0, lt=1000)]


class Model(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)


M = TypeVar("M", bound=Model)
_DECODER = json.JSONDecoder()


def decode(text: str, start: int = 0) -> tuple[object, int]:
    """The value that begins at `start`, and where it ends."""
    try:
        return _DECODER.raw_decode(text, start)
    except (ValueError, RecursionError):
        raise UnreadableHand("The JSON is damaged or cut off here.") from None


def validate(model: type[M], value: object) -> M:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        fault = error.errors()[0]
        field = quote(".".join(map(str, fault["loc"])) or "hand")
        problem = "is missing" if fault["type"] == "missing" else "has a value that it cannot take"
        raise UnreadableHand(f"The field {field} {problem}.") from None


def known_cards(names: tuple[str | None, ...]) -> tuple[Card, ...]:
    return read_cards(" ".join(name[:4] for name in names if name))
