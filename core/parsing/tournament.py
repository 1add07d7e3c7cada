"""What a hand is played for: the prizes, the rest of the field and the bounties, as typed."""

from dataclasses import dataclass, replace

from core.errors import UserError
from core.parsing.amounts import (
    Amount,
    Understood,
    money,
    parse_amount,
    parse_amounts,
    parse_count,
    tidy,
    typed,
)
from core.parsing.lists import scan, separate
from core.parsing.payouts import Payouts, parse_payouts
from core.poker.table import MOST_PLAYERS, Table
from core.text import bare, count, number, quote

_PROGRESSIVE = {
    **dict.fromkeys(("", "progressive", "pko", "progressiveko", "progressiveknockout"), True),
    **dict.fromkeys(("plain", "ko", "regular", "standard", "normal", "fixed", "flat", "classic"), False),
}
_MOST_BOUNTY_PERCENT = 150
"""Beside percentage payouts, bounties that total more than this cannot be percentages too."""
_NEAR_THE_MONEY = 0.1
_EQUAL_ON_THE_BUBBLE = (
    "This near the money, short stacks elsewhere matter: if there are some, call tighter than shown, "
    "above all when short. Type the real stacks to count them."
)
_HOW = "Give one amount for each stack, in the same order, like `50 125 50`, or one for everyone."


@dataclass(frozen=True)
class Stakes:
    table: Table
    payouts: Payouts | None
    currency: str
    notes: tuple[str, ...]
    """What was doubtful or assumed. The reply must show these."""


def with_stakes(
    table: Table,
    *,
    payouts: str | None = None,
    bounties: str | None = None,
    knockout: str | None = None,
    left: str | int | None = None,
    average: str | None = None,
) -> Stakes:
    """Adds the typed options to a table that has its stacks, its blinds and any `others`."""
    paid = parse_payouts(payouts) if payouts else None
    field = _with_field(table, "" if left is None else str(left), average)
    stakes = Stakes(
        replace(field.value, payouts=paid.prizes if paid else ()),
        paid,
        paid.currency if paid else "",
        (*(paid.notes if paid else ()), *field.notes),
    )
    if (
        left
        and stakes.table.others
        and 0 < stakes.table.to_the_money <= _NEAR_THE_MONEY * len(stakes.table.prizes)
    ):
        stakes = replace(stakes, notes=(*stakes.notes, _EQUAL_ON_THE_BUBBLE))
    progressive = _PROGRESSIVE.get(bare(knockout or ""))
    if progressive is None:
        raise UserError(f"{quote(knockout or '')} is not a kind of knockout. Give `progressive` or `plain`.")
    if bounties:
        return _with_bounties(stakes, bounties, progressive)
    if knockout:
        return replace(stakes, notes=(*stakes.notes, "Without `bounties`, `knockout` changes nothing."))
    return stakes


def _with_field(table: Table, left: str, average: str | None) -> Understood[Table]:
    """The players who are not listed share the rest of the chips equally."""
    if table.others and (left or average):
        raise UserError("Give the other tables' stacks in `others`, or give `left` and `average`, not both.")
    if not left:
        if average:
            raise UserError("`average` needs `left`, the number of players still in the event, like `120`.")
        if table.seats + len(table.others) > MOST_PLAYERS:
            raise UserError(f"`stacks` and `others` together are over the limit of {MOST_PLAYERS:,} players.")
        return Understood(table)
    players = parse_count(left, "number of players left")
    if not table.seats <= players <= MOST_PLAYERS:
        raise UserError(
            f"`left` counts everyone still in the event, so it runs from the {table.seats:,} in `stacks` "
            f"to the limit of {MOST_PLAYERS:,}, and not {players:,}."
        )
    unlisted = players - table.seats
    if not unlisted:
        unused = ("Everyone left is in `stacks`, so `average` changes nothing.",)
        return Understood(table, unused if average else ())
    mean = _average(table, average) if average else Understood(sum(table.stacks) / table.seats)
    stack = (mean.value * players - sum(table.stacks)) / unlisted
    if stack <= 0:
        raise UserError(
            f"{players:,} players averaging {number(mean.value)} hold no more chips than `stacks` alone. "
            f"Give `average` in the same unit as the stacks: over `{typed(sum(table.stacks) / players)}`."
        )
    source = "to make that average" if average else "the average of `stacks`"
    note = (
        f"Assumed {number(stack, 0 if stack >= 1000 else 2)} for each of the other "
        f"{count(unlisted, 'stack')}, {source}."
    )
    return Understood(replace(table, others=(stack,) * unlisted), (*mean.notes, note))


def _average(table: Table, text: str) -> Understood[float]:
    read = parse_amount(text, "average stack")
    amount, big = read.value, table.blinds.big
    if amount.unit == "%":
        raise UserError("Give `average` in chips or big blinds, like `45k` or `30bb`.")
    if amount.unit == "bb":
        return Understood(amount.value * big, read.notes)
    if big > 1 and amount.value < big:
        return Understood(amount.value * big, (*read.notes, f"Read the average {quote(text)} as big blinds."))
    return Understood(amount.value, read.notes)


def _with_bounties(stakes: Stakes, text: str, progressive: bool) -> Stakes:
    table = stakes.table
    read = _bounties(text, table)
    amounts, notes = [amount.value for amount in read.value], [*stakes.notes, *read.notes]
    if not any(amounts):
        return stakes
    currencies = {stakes.currency, *(amount.currency for amount in read.value)} - {""}
    if len(currencies) > 1:
        raise UserError(f"The prizes and bounties mix {' and '.join(sorted(currencies))}. Use one currency.")
    currency = "".join(currencies)
    if len(amounts) == 1:
        amounts *= table.seats
        notes.append(f"Read {quote(text)} as every player's bounty.")
    here, elsewhere = amounts[: table.seats], sum(amounts[table.seats :])
    if table.others and len(amounts) == table.seats:
        mean = sum(here) / table.seats
        elsewhere = mean * len(table.others)
        notes.append(f"Assumed that the other players' bounties average {money(mean, currency)}, as here.")
    table = replace(table, bounties=tuple(here), other_bounties=elsewhere, progressive=progressive)
    paid = stakes.payouts
    in_percent = any(amount.unit == "%" for amount in read.value)
    if in_percent and not (paid and paid.percentages):
        raise UserError("The bounties are percentages but the payouts are not. Give both in money.")
    total = money(table.bounty_money, currency)
    if paid is None:
        notes.append(
            f"Assumed that the prizes left equal the {total} of bounties. "
            "To set them, give their total as `payouts`."
        )
    elif paid.seats:
        raise UserError("To weigh bounties against seats, say what one is worth: `10 seats worth $530`.")
    elif paid.percentages and not in_percent:
        if currency or table.bounty_money > _MOST_BOUNTY_PERCENT:
            scale = table.bounty_money / table.prize_money
            paid = Payouts(tuple(scale * prize for prize in paid.prizes), currency=currency)
            table = replace(table, payouts=paid.prizes)
            assumed = f"Assumed that the prizes left equal the {total} of bounties."
        else:
            assumed = "Read the bounties as percentages of the prize pool, like the payouts."
        notes.append(f"{assumed} To set the pool, end `payouts` with it, like `of $5,000`.")
    return Stakes(table, paid and replace(paid, currency=currency), currency, tuple(notes))


def _bounties(text: str, table: Table) -> Understood[tuple[Amount, ...]]:
    counts = (1, table.seats, table.seats + len(table.others))
    scanned = scan(tidy(text))
    for token in scanned.value:
        if token.kind not in ("amount", "gap"):
            raise UserError(f"{quote(token.text)} is not a bounty. {_HOW}")
    tokens = separate(scanned.value, lambda reading: len(reading) in counts)
    texts = [token.text for token in tokens.value if token.kind == "amount" for _ in range(token.times)]
    if len(texts) not in counts:
        found = count(len(texts), "bounty", "bounties")
        raise UserError(f"That is {found} for {count(table.seats, 'stack')}. {_HOW}")
    read = parse_amounts(texts, "bounty")
    if any(amount.unit == "bb" for amount in read.value):
        raise UserError(f"Bounties are money, like the payouts, and not big blinds. {_HOW}")
    return Understood(read.value, (*scanned.notes, *tokens.notes, *read.notes))
