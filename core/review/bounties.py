"""What a played hand's bounties are worth: as the member gives them, as the file shows them, or assumed."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from core.errors import UserError
from core.histories.hand import Hand
from core.histories.tournament import BuyIn, Knockout
from core.parsing.amounts import Amount, parse_amount
from core.parsing.tournament import with_stakes
from core.poker.table import FEWEST_SEATS, MOST_SEATS, Blinds, Table
from core.text import bare, number, quote

ASSUMED_KNOCKOUT = Amount(25, "%")
"""Of an average stack, as when a progressive knockout begins with half of the buy-in on each head."""
NONE_AT_ALL = ("none", "no", "nobody", "0")

_MOST = {"%": 300, "bb": 500}
_FIELD = 100
"""In tables. With so many, what one knockout pays out leaves the worth of a chip as it was."""
_MOST_BOUNTY_SHARE = 0.8
_RELATIVE = re.compile(
    r"\s*([\d.,]+\s*(?:%|bbs?|big blinds?))(?:\s*of (?:an?|the)(?: average)? stack)?\s*", re.I
)
_HOW = "Give what a knockout pays, like `40%` of an average stack or `8bb`, or the bounty, like `$5`."


@dataclass(frozen=True)
class GivenBounties:
    knockout: Amount | None = None
    """What every knockout pays, in big blinds or as a percentage of an average stack."""
    money: str = ""
    """Or else the whole bounties as typed: one for everyone, or one for each seat."""


class Bounties(NamedTuple):
    table: Table
    note: str = ""
    plausible: tuple[Table, ...] = ()
    """The table with the least and the most that its bounties could be worth, if that is in doubt."""


def parse_bounties(text: str, payouts: str | None) -> GivenBounties:
    if bare(text) in NONE_AT_ALL:
        return GivenBounties(Amount(0, "%"))
    if relative := _RELATIVE.fullmatch(text):
        amount = parse_amount(relative[1], "knockout").value
        if amount.value > _MOST[amount.unit]:
            raise UserError(f"{quote(text)} is over the limit of {_MOST[amount.unit]}{amount.unit}. {_HOW}")
        return GivenBounties(amount)
    for seats in range(FEWEST_SEATS, MOST_SEATS + 1):
        try:
            with_stakes(Table((100,) * seats, Blinds(1, 2)), payouts=payouts, bounties=text)
        except UserError as error:
            # Only the count of a list depends on the seats.
            if "stacks." not in str(error):
                raise UserError(f"In `bounties`: {str(error).partition(' Give ')[0]} {_HOW}") from None
        else:
            return GivenBounties(money=text)
    raise UserError(f"`bounties` lists more than {MOST_SEATS} seats. {_HOW}")


def given_bounties(hand: Hand, table: Table, given: GivenBounties, payouts: str | None) -> Bounties | None:
    """None if they are listed for another number of seats."""
    if knockout := given.knockout:
        note = f"A knockout pays {_in_words(knockout)}, as given." if knockout.value else ""
        return Bounties(_paying(table, _each(table, knockout)), note)
    kind = "plain" if hand.heading.knockout is Knockout.PLAIN else "progressive"
    try:
        seated = with_stakes(table, payouts=payouts, bounties=given.money, knockout=kind).table
    except UserError:
        return None
    in_order = tuple(seated.bounties[player] for player in hand.order) if seated.bounties else ()
    pays = "all" if kind == "plain" else "half"
    note = f"The bounties are as given, and a knockout pays {pays} of one."
    if not seated.payouts:
        note += " The prizes left are taken to equal the bounties left."
    return Bounties(replace(seated, bounties=in_order), note)


def file_bounties(hand: Hand, table: Table, buy_in: BuyIn | None, prizes_are_money: bool) -> Bounties:
    """From whatever the file tells of a knockout's bounties."""
    progressive = hand.heading.knockout is not Knockout.PLAIN
    first = buy_in.bounty if buy_in else 0
    heads = tuple(hand.players[player].bounty or (0 if progressive else first) for player in hand.order)
    if not any(heads):
        note = (
            f"The file hides the bounties, so a knockout is taken to pay {_in_words(ASSUMED_KNOCKOUT)}. An "
            "error counts at its smallest, from no bounty to twice that. "
            "Correct it with `bounties`, like `40%` or `8bb`."
        )
        return _estimated(table, _each(table, ASSUMED_KNOCKOUT), 0, note)
    mean = sum(heads) / table.seats
    if table.payouts and prizes_are_money:
        known = replace(
            table, bounties=heads, other_bounties=mean * len(table.others), progressive=progressive
        )
        return Bounties(known, "The bounties are the file's.")
    # Each progressive knockout pays out half of a bounty, so the mean bounty grows as 1 / √(share still in).
    prizes_a_player = buy_in.prize * max(mean / first, 1) ** 2 if buy_in and first else mean
    chips_a_unit = sum(table.stacks) / table.seats / (prizes_a_player + mean)
    knockouts = [head * chips_a_unit / (2 if progressive else 1) for head in heads]
    least, words = (0.5, "half") if progressive else (0, "nothing")
    note = (
        "The bounties are the file's, and their worth in chips is estimated. "
        f"An error counts at its smallest, from {words} to twice that."
    )
    return _estimated(table, knockouts, least, note)


def _estimated(table: Table, knockouts: list[float], least: float, note: str) -> Bounties:
    scaled = (_paying(table, [scale * chips for chips in knockouts]) for scale in (least, 2))
    return Bounties(_paying(table, knockouts), note, tuple(scaled))


def _each(table: Table, knockout: Amount) -> list[float]:
    unit = table.blinds.big if knockout.unit == "bb" else sum(table.stacks) / table.seats / 100
    return [knockout.value * unit] * table.seats


def _in_words(knockout: Amount) -> str:
    return f"{number(knockout.value)}{knockout.unit}" + " of an average stack" * (knockout.unit == "%")


def _paying(table: Table, knockouts: list[float]) -> Table:
    """The table with the plain bounties that are worth these many chips.

    >>> table = _paying(Table((2000, 6000), Blinds(50, 100), payouts=(65, 35)), [500, 1000])
    >>> [round(table.in_big_blinds(paid), 6) for paid in table.knockouts]
    [5.0, 10.0]
    """
    if not any(knockouts):
        return table
    if table.payouts:
        elsewhere = sum(knockouts) / table.seats * len(table.others)
        share = min((sum(knockouts) + elsewhere) / table.chips_in_play, _MOST_BOUNTY_SHARE)
        a_chip = table.prize_money / table.chips_in_play / (1 - share)
    else:
        # Money is counted in big blinds. With no payouts, half of it is taken to be bounties.
        table = replace(table, others=(_FIELD * max(sum(table.stacks), sum(knockouts)),))
        elsewhere, a_chip = table.chips_in_play / 2 - sum(knockouts), 1 / table.blinds.big
    bounties = tuple(round(chips * a_chip, 9) for chips in knockouts)
    return replace(table, bounties=bounties, other_bounties=elsewhere * a_chip, progressive=False)
