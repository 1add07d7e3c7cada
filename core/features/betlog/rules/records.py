"""A record: the context that makes its bets comparable, and the bets."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Self

from core.errors import UserError
from core.features.betlog.rules.bets import Bet, Label, bet_id, limited
from core.poker.bounds import BetRecord
from core.text import count, quote

MOST_RECORDS = 100
MOST_BETS = 2_000
MAX_FIELD = 80


@dataclass(frozen=True)
class Context:
    """Which bets belong in a record. It is declared first, so that results cannot sway what counts."""

    name: str
    bettor: str
    format: str
    positions: str
    stacks: str
    action: str
    """The board and the action up to the bet."""
    sizing: str
    period: str
    complete: bool
    """Whether every bet that fits is counted, seen or not."""

    @classmethod
    def declared(cls, texts: Mapping[str, str], complete: bool) -> Self:
        """The name defaults to the bettor's."""
        named = {**texts, "name": texts.get("name") or texts.get("bettor", "")}
        values = {field: _field_text(field, named.get(field, "")) for field in reversed(TEXT_FIELDS)}
        return cls(**values, complete=complete)

    def edited(self, texts: Mapping[str, str], complete: bool | None) -> Self:
        return self.declared({**self.texts, **texts}, self.complete if complete is None else complete)

    @property
    def texts(self) -> dict[str, str]:
        return {field: getattr(self, field) for field in TEXT_FIELDS}


TEXT_FIELDS = tuple(field.name for field in fields(Context) if field.type is str)


def _field_text(field: str, typed: str) -> str:
    if text := limited(typed, MAX_FIELD, field):
        return text
    raise UserError(f"A record declares its `{field}` first. Write `any` if it is not narrowed.")


def name_key(name: str) -> str:
    return " ".join(name.casefold().split())


@dataclass(frozen=True)
class OpponentRecord:
    id: int
    context: Context
    bets: Mapping[int, Bet]
    """By place, oldest first. The place of a removed bet is never used again."""
    places: int = 0

    @property
    def tally(self) -> BetRecord:
        labels = Counter(bet.label for bet in self.bets.values())
        return BetRecord(labels[Label.BLUFF], labels[Label.VALUE], labels[Label.UNKNOWN])

    def place_of(self, typed_id: str) -> int:
        wanted = bet_id(typed_id)
        for place, bet in self.bets.items():
            if bet.id == wanted:
                return place
        raise UserError(f"That record has no bet {quote('#' + wanted)}. Pick one from the list as you type.")

    def at(self, place: int) -> Bet:
        if place not in self.bets:
            raise UserError("That bet has been removed. `/betlog show` has the record as it is now.")
        return self.bets[place]

    def free_id(self) -> str:
        taken = {bet.id for bet in self.bets.values()}
        numbers = range(self.places + 1, self.places + len(taken) + 2)
        return next(str(number) for number in numbers if str(number) not in taken)

    def with_bet(self, place: int, bet: Bet) -> Self:
        return replace(self, bets={**self.bets, place: bet})

    def without(self, place: int) -> Self:
        return replace(self, bets={other: bet for other, bet in self.bets.items() if other != place})

    def with_new(self, bets: Iterable[Bet]) -> Self:
        """Adds the bets whose ids the record does not hold yet."""
        taken = {bet.id for bet in self.bets.values()}
        new = {bet.id: bet for bet in bets if bet.id not in taken}
        if len(taken) + len(new) > MOST_BETS:
            raise UserError(
                f"That would make {count(len(taken) + len(new), 'bet')}, and a record holds {MOST_BETS:,}. "
                "Nothing was changed. Split it by period."
            )
        added = dict(enumerate(new.values(), self.places + 1))
        return replace(self, bets={**self.bets, **added}, places=self.places + len(added))
