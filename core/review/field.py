"""What a tournament hand is played for, and whether enough is known to price it by ICM."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.errors import UserError
from core.histories.hand import Hand
from core.parsing.payouts import parse_payouts
from core.parsing.stacks import parse_stacks
from core.poker.table import MOST_PLAYERS, MOST_SEATS

_NOBODY = ("none", "no", "nobody", "0")
_IF_FINAL = "Give their stacks as `others`, or `none` if this is the final table."


@dataclass(frozen=True)
class Pricing:
    payouts: tuple[float, ...]
    """Empty for chip EV."""
    others: tuple[float, ...]
    note: str
    """Which model was used, and why."""


@dataclass(frozen=True)
class Field:
    payouts: tuple[float, ...] = ()
    others: tuple[float, ...] | None = None
    """The stacks at other tables: empty if the member says that there are none, None if they do not say."""
    notes: tuple[str, ...] = ()
    """How anything doubtful in the two lists was read."""
    most_chips: Mapping[str, float] = field(default_factory=dict)
    """From `core.histories.survey`."""

    def pricing(self, hand: Hand) -> Pricing:
        if reason := self._why_not_icm(hand):
            return Pricing((), (), f"Chip EV, not ICM: {reason}")
        others = (*(self.others or ()), *filter(None, hand.waiting))
        left = "the stacks given for the other tables" if self.others else "this table as everyone left"
        return Pricing(self.payouts, others, f"ICM, taking {left}.")

    def _why_not_icm(self, hand: Hand) -> str | None:
        heading = hand.heading
        if heading.tournament is None:
            return "this is a cash game. Rake is left out."
        if not self.payouts:
            return "no `payouts` were given."
        if not self.others and hand.table_chips < self.most_chips.get(heading.tournament, 0):
            return "this table held more chips in another hand, so other tables were still playing."
        if self.others is None and heading.table_number not in (None, 1):
            return f"this is table {heading.table_number}, so there may be other tables. {_IF_FINAL}"
        left = len(hand.players) + len(hand.waiting) + len(self.others or ())
        if len(self.payouts) >= left and len(set(self.payouts[:left])) == 1:
            return "everyone known to be left would win the same prize."
        return None


def parse_field(payouts: str | None, others: str | None) -> Field:
    if payouts is None:
        if others is not None:
            raise UserError("`others` matters only for ICM. Give `payouts` too, such as `50/30/20`.")
        return Field()
    prizes = parse_payouts(payouts)
    if others is None or others.strip().lower() in _NOBODY:
        return Field(prizes.prizes, None if others is None else (), prizes.notes)
    stacks = parse_stacks(others, fewest=1)
    if any(stacks.in_big_blinds):
        raise UserError(
            "The blinds change from hand to hand, so give `others` in chips, such as `12k 8,500`."
        )
    most = MOST_PLAYERS - MOST_SEATS
    if len(stacks.stacks) > most or min(stacks.stacks) <= 0:
        raise UserError(f"`others` takes up to {most:,} stacks above zero, such as `12k 8,500`.")
    return Field(prizes.prizes, stacks.stacks, prizes.notes + stacks.notes)
