"""The table that was solved, repeated back to the member."""

from core.parsing.amounts import money
from core.parsing.payouts import Payouts
from core.poker.table import MOST_SEATS, Table
from core.text import count, number, one_line


def table_in_words(table: Table, payouts: Payouts | None) -> tuple[str, ...]:
    stacks = one_line(" / ".join(map(number, table.stacks)), 160)
    lines = [f"Blinds {one_line(table.blinds.text, 80)}. Stacks before posting: {stacks}."]
    if payouts:
        lines.append(f"ICM with {len(table.prizes):,} left. Prizes: {_prizes(table, payouts)}.")
        if paid_out := len(table.payouts[len(table.prizes) :]):
            lines[-1] += f" Left out as already paid: the last {count(paid_out, 'prize')}."
    elif table.bounties:
        lines.append("Chip EV with bounties. Add `payouts` for ICM.")
    else:
        lines.append(
            "Chip EV. Add `payouts` to play for prizes"
            + (": until then the other tables change nothing." if table.others else ".")
        )
    if table.others:
        lines.append(
            f"Other tables: {count(len(table.others), 'player')} with {number(sum(table.others))} chips."
        )
    return tuple(lines)


def _prizes(table: Table, payouts: Payouts) -> str:
    paid = [prize for prize in table.prizes if prize]
    if payouts.seats:
        return count(len(paid), "seat")
    texts = [money(prize, payouts.currency) + "%" * payouts.percentages for prize in paid]
    if len(paid) > 1 and len(set(paid)) == 1:
        return f"{texts[0]} each for the top {len(paid):,}"
    if len(paid) > MOST_SEATS:
        return f"{' / '.join(texts[:3])} … {texts[-1]} ({len(paid):,} paid)"
    return " / ".join(texts)
