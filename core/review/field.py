"""What a played hand is priced for: chips, prizes by ICM, bounties and rake, as far as they are known."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from core.errors import UserError
from core.histories.hand import Hand
from core.histories.survey import Survey
from core.histories.tournament import TournamentSummary
from core.parsing.payouts import Payouts, parse_payouts
from core.parsing.stacks import parse_stacks
from core.poker.preflop_solver.game import Rake
from core.poker.table import MOST_PLAYERS, MOST_SEATS, Table
from core.review.bounties import (
    NONE_AT_ALL,
    Bounties,
    GivenBounties,
    file_bounties,
    given_bounties,
    parse_bounties,
)

_IF_FINAL = "Give their stacks as `others`, or `none` if this is the final table."
_USUAL_RAKE, _RAKE_CAP = 0.05, 3
_RAKE_NOTE = "Cash, with rake taken as 5% up to 3bb before the flop. An error must hold without rake too."


@dataclass(frozen=True)
class ReviewOptions:
    """As typed."""

    payouts: str | None = None
    others: str | None = None
    hero: str | None = None
    bounties: str | None = None


class Stakes(NamedTuple):
    table: Table
    rake: Rake = Rake()


@dataclass(frozen=True)
class Pricing:
    stakes: Stakes
    notes: tuple[str, ...]
    """Which model was used and why, and what was assumed."""
    plausible: tuple[Stakes, ...] = ()
    """What the stakes might be instead. An error is claimed only if it is one under these too."""


@dataclass(frozen=True)
class Field:
    options: ReviewOptions = ReviewOptions()
    payouts: Payouts | None = None
    others: tuple[float, ...] | None = None
    """The stacks at other tables: empty if the member says that there are none, None if they do not say."""
    bounties: GivenBounties | None = None
    notes: tuple[str, ...] = ()
    """How anything doubtful in the options was read."""
    most_chips: Mapping[str, float] = field(default_factory=dict)
    summaries: Mapping[str, TournamentSummary] = field(default_factory=dict)

    def after(self, survey: Survey) -> "Field":
        return replace(self, most_chips=survey.most_chips, summaries=survey.summaries)

    def pricing(self, hand: Hand) -> Pricing:
        table = hand.state_before(0).table
        if hand.heading.tournament is None:
            rake = Rake(_USUAL_RAKE, _RAKE_CAP * table.blinds.big)
            return Pricing(Stakes(table, rake), (_RAKE_NOTE,), (Stakes(table),))
        summary = self.summaries.get(hand.heading.tournament)
        prizes = self.payouts.prizes if self.payouts else _single_table_prizes(summary)
        if reason := self._why_not_icm(hand, prizes):
            note = f"Chip EV, not ICM: {reason}"
        else:
            table = replace(table, payouts=prizes, others=(*(self.others or ()), *filter(None, hand.waiting)))
            left = "the stacks given for the other tables" if self.others else "this table as everyone left"
            note = f"ICM, taking {left}." if self.payouts else "ICM, with the prizes in the summary file."
        bounties = self._bounties(hand, table, summary)
        notes = (note, bounties.note) if bounties.note else (note,)
        return Pricing(Stakes(bounties.table), notes, tuple(map(Stakes, bounties.plausible)))

    def _bounties(self, hand: Hand, table: Table, summary: TournamentSummary | None) -> Bounties:
        payouts = self.options.payouts if table.payouts else None
        if self.bounties and (given := given_bounties(hand, table, self.bounties, payouts)):
            return given
        if not (hand.heading.bounties or self.bounties):
            return Bounties(table)
        buy_in = hand.heading.buy_in or (summary.buy_in if summary else None)
        in_money = self.payouts is None or not (self.payouts.percentages or self.payouts.seats)
        found = file_bounties(hand, table, buy_in, in_money)
        unfit = "`bounties` lists another number of seats. " if self.bounties else ""
        return found._replace(note=unfit + found.note)

    def _why_not_icm(self, hand: Hand, prizes: tuple[float, ...]) -> str | None:
        heading = hand.heading
        if not prizes:
            return "no `payouts` were given."
        if self.payouts and not self.others:
            if hand.table_chips < self.most_chips.get(heading.tournament or "", 0):
                return "this table held more chips in another hand, so other tables were still playing."
            if self.others is None and heading.table_number not in (None, 1):
                return f"this is not table 1, so there may be other tables. {_IF_FINAL}"
        left = len(hand.players) + len(hand.waiting) + len(self.others or ())
        if len(prizes) >= left and len(set(prizes[:left])) == 1:
            return "everyone known to be left would win the same prize."
        return None


def _single_table_prizes(summary: TournamentSummary | None) -> tuple[float, ...]:
    """In a larger event, a hand does not say how many are left."""
    return summary.prizes if summary and summary.entrants and summary.entrants <= MOST_SEATS else ()


def parse_field(options: ReviewOptions) -> Field:
    bounties = parse_bounties(options.bounties, options.payouts) if options.bounties else None
    if options.payouts is None:
        if options.others is not None:
            raise UserError("`others` matters only for ICM. Give `payouts` too, such as `50/30/20`.")
        return Field(options, bounties=bounties)
    payouts = parse_payouts(options.payouts)
    if options.others is None or options.others.strip().lower() in NONE_AT_ALL:
        return Field(options, payouts, None if options.others is None else (), bounties, payouts.notes)
    stacks = parse_stacks(options.others, fewest=1)
    if any(stacks.in_big_blinds):
        raise UserError(
            "The blinds change from hand to hand, so give `others` in chips, such as `12k 8,500`."
        )
    most = MOST_PLAYERS - MOST_SEATS
    if len(stacks.stacks) > most or min(stacks.stacks) <= 0:
        raise UserError(f"`others` takes up to {most:,} stacks above zero, such as `12k 8,500`.")
    return Field(options, payouts, stacks.stacks, bounties, payouts.notes + stacks.notes)
