"""Cards, ranges and blinds in a lesson file, written as a member would type them."""

from collections.abc import Callable
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from core.errors import UserError
from core.parsing.blinds import parse_blinds
from core.parsing.cards import parse_cards
from core.parsing.ranges import parse_range
from core.poker.cards import CLASS_NAMES, Card
from core.poker.table import Blinds


def _reading(parse: Callable[[str], object]) -> Callable[[str], object]:
    """Pydantic names the entry at fault only for a `ValueError`."""

    def read(text: str) -> object:
        try:
            return parse(text)
        except UserError as error:
            raise ValueError(str(error)) from None

    return read


def _is_a_starting_hand(hand: str) -> str:
    if hand not in CLASS_NAMES:
        raise ValueError("not a starting hand such as AKo")
    return hand


def _as_written(text: str) -> str:
    parse_range(text)
    return text


Cards = Annotated[tuple[Card, ...], BeforeValidator(_reading(parse_cards))]
StartingHand = Annotated[str, AfterValidator(_is_a_starting_hand)]
RangeText = Annotated[str, AfterValidator(_reading(_as_written))]
BlindLevel = Annotated[Blinds, BeforeValidator(_reading(lambda text: parse_blinds(text).value))]
