"""An ICM deal beside a chip chop, each adding up to the prizes exactly."""

from core.calculators.icm.valuation import Valuation, to_the_cent
from core.messages.layout import fitted_table
from core.messages.report import TABLE_WIDTH, Section
from core.parsing.amounts import in_currency
from core.text import count


def deal_data(result: Valuation) -> dict[str, list[float]]:
    rounded = to_the_cent if result.counts_cents else list
    return {"icm": rounded(result.prize_equities), "chip_chop": rounded(result.chip_chop)}


def deal_section(result: Valuation) -> Section:
    icm, chop = deal_data(result).values()
    pool, players = result.table.prize_money, range(len(icm))
    what = count(round(pool), "seat") if result.payouts.seats else f"the {result.prize_text(pool)} left"
    columns = {"ICM": _cells(result, [*icm, pool])}
    if max(abs(one - other) for one, other in zip(icm, chop, strict=True)) < 1e-9 * pool:
        lines = [f"**An ICM deal and a chip chop split {what} the same way.**"]
    else:
        columns["Chop"] = _cells(result, [*chop, pool])
        lines = [
            f"**Two ways to split {what}.** ICM pays each stack what it is worth. A chip chop gives "
            "everyone the next payout and splits the rest by chips, which favours big stacks."
        ]
        if max(result.chip_chop) > result.table.payouts[0] * (1 + 1e-9):
            lines.append("Here a chip chop pays the leader **more than first prize**.")
    if result.table.bounties:
        lines.append("The bounties are not part of the deal.")
    labels = [*map(result.label, players), "Total"]
    return Section("Deal: ICM or chip chop", tuple(lines), fitted_table(labels, "Player", columns))


def _cells(result: Valuation, amounts: list[float]) -> list[str]:
    if not result.counts_cents:
        return result.prize_cells(amounts)
    unit = "%" if result.payouts.percentages else ""
    cells = [in_currency(f"{amount:,.2f}", result.payouts.currency) + unit for amount in amounts]
    # Two columns must fit side by side, and the sentence above them has the currency.
    return cells if max(map(len, cells)) < TABLE_WIDTH // 2 else [f"{amount:.2f}" for amount in amounts]
